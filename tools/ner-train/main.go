// Ner-train trains the mention tagger.
package main

import (
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type nerTrain struct {
	cli.Common
	cli.Files
	cli.Models
	train.Mentions
	Checkpoint bool `help:"Write the documents after the model, for the next stretch of a training pipe."`
}

func main() {
	cli.Main("ner-train", "Learn to find mentions of the entity classes in the input.", &nerTrain{})
}

func (*nerTrain) Help() string {
	return `It reads standoff or brat folders, or a stream. Word vectors from vec-train, given with -m, go into the tagger. The other records of -m and of the input's head are kept.

    ingest train/ | ner-train -m words.model -o mentions.model
    a2graph train/ | featurize | ner-train --checkpoint | pa-train -o ge.model`
}

func (t *nerTrain) Run(env *cli.Env) error {
	corpus, err := train.OpenMentions(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	words, err := corpus.Words()
	if err != nil {
		return err
	}
	if err := corpus.Mentions(t.Mentions, words); err != nil {
		return err
	}
	if !t.Checkpoint {
		corpus.Remove(words) // the tagger has its own copy
	}
	return corpus.Write(t.Checkpoint)
}
