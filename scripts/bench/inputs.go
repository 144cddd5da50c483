package main

import (
	"os"
	"strings"
)

// recipes make the file TEXT.SUFFIX, by its suffix. % stands for the text's name.
var recipes = map[string]string{
	"model": "evpipe models % -o %.model",

	// The stages of extraction.
	"jsonl":    "ingest %.standoff -o %.jsonl",
	"ingested": "ingest %.xml.gz -o %.ingested",
	"tagged":   "ner-tag -m ge.model %.jsonl -o %.tagged",
	"graphs":   "a2graph -m ge.model %.tagged -o %.graphs",
	"features": "featurize -m ge.model %.graphs -o %.features",
	"decoded":  "decode -m ge.model %.features -o %.decoded",
	"events":   "graph2a2 -m ge.model %.decoded -o %.events",
	"parsed":   "dep-parse %.jsonl -o %.parsed",

	// The stages of training.
	"gold":       "a2graph %.standoff -o %.gold",
	"examples":   "featurize %.gold -o %.examples",
	"joint":      "pa-train --passes 20 %.examples -o %.joint",
	"checkpoint": "pa-train --passes 5 --checkpoint %.examples -o %.checkpoint",
	"folds":      "pa-train --passes 2 --folds 2 --checkpoint %.examples -o %.folds",
	"proposals":  "em-step %.checkpoint -o %.proposals",

	// The formats that we both write and read.
	"zst":           "ingest %.jsonl -o %.zst",
	"a2":            "emit --to a2 %.events --dir %.a2",
	"brat":          "emit --to brat %.events --dir %.brat",
	"bioc":          "emit --to bioc %.events -o %.bioc",
	"pubannotation": "emit --to pubannotation %.events -o %.pubannotation",
	"conllu":        "emit --to conllu %.parsed -o %.conllu",
}

// provide makes the files that a command names, so that a row pays only for what it needs.
func (b *bench) provide(command string) {
	for name := range strings.FieldsSeq(command) {
		stem, suffix, _ := strings.Cut(name, ".")
		if _, err := os.Stat(b.path(name)); err == nil || recipes[suffix] == "" {
			continue
		}
		recipe := strings.ReplaceAll(recipes[suffix], "%", stem)
		b.provide(strings.TrimSuffix(recipe, name))
		b.once(job{recipe, 1})
	}
}
