// Command dep-parse adds sentences to documents: tokens, lemmas, tags and dependencies.
package main

import (
	"fmt"
	"io"
	"iter"

	"github.com/evpipe/evpipe/formats/conllu"
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/builtin"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/syntax"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

type tool struct {
	cli.Common
	cli.Files
	Model    string `short:"m" placeholder:"FILE" help:"A model from dep-train, in place of the built-in one."`
	CoNLLU   bool   `name:"conllu" xor:"mode" help:"Read and write CoNLL-U, keeping the given tokens."`
	Evaluate bool   `xor:"mode" help:"Parse the tokens of a treebank in CoNLL-U, and report the accuracy."`
}

func (*tool) Help() string {
	return `A document that already has sentences passes through unchanged.

  ingest paper.txt | dep-parse | emit --to conllu
  dep-parse --conllu tokens.conllu > parsed.conllu
  dep-parse --evaluate dev.conllu`
}

func (t *tool) Run(env *cli.Env) error {
	m, open := &syntax.Model{}, cli.OpenStream
	if t.CoNLLU || t.Evaluate {
		env.NotAStream()
		open = cli.OpenAs(conllu.Read)
	}
	if t.CoNLLU {
		open = cli.OpenAs(reparsed(m))
	}
	in, err := env.OpenWith(open, t.Files.Files)
	if err != nil {
		return err
	}
	if err := t.load(env, in, m); err != nil {
		return err
	}
	switch {
	case t.Evaluate:
		return evaluate(env, in, m)
	case t.CoNLLU:
		return env.Render(in, doc.Stage{}, func(buf []byte, d *doc.Document) ([]byte, error) { return append(buf, d.Text...), nil })
	}
	return env.Filter(in, m.Stage(nil))
}

// load takes the model from -m, else from the head of the input, else the built-in one.
func (t *tool) load(env *cli.Env, in *cli.Input, m *syntax.Model) (err error) {
	var model *stream.Model
	switch {
	case t.Model != "":
		model, err = env.Model([]string{t.Model}, nil)
	case in.Head != nil && in.Head.Has(m):
		model = in.Head
	default:
		model, err = cli.EmbeddedModel("the built-in syntax model", builtin.Syntax)
	}
	if err != nil {
		return err
	}
	return model.Load(m)
}

// reparsed gives each sentence as a document whose text is its lines, parsed anew.
func reparsed(m *syntax.Model) cli.Reader {
	return func(r io.Reader, name string) iter.Seq2[*doc.Document, error] {
		return func(yield func(*doc.Document, error) bool) {
			for b, err := range conllu.Blocks(r, name) {
				var d *doc.Document
				if err == nil {
					b.SetParse(m.Parse(b.Words()))
					d = &doc.Document{Text: string(b.Append(nil))}
				}
				if !yield(d, err) {
					return
				}
			}
		}
	}
}

func evaluate(env *cli.Env, in *cli.Input, m *syntax.Model) error {
	var accuracy syntax.Accuracy
	err := cli.Map(env, in, doc.Stage{}, syntax.Trees, func(trees []syntax.Tree) error {
		for _, tree := range trees {
			accuracy.Add(m, tree)
		}
		return nil
	})
	if err == nil {
		_, err = fmt.Fprintln(env.Out, accuracy)
	}
	return err
}

func main() {
	cli.Main("dep-parse", "Add sentences to documents: tokens, lemmas, tags and dependencies.", &tool{})
}
