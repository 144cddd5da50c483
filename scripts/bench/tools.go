package main

import "strings"

var toolHeading = []string{"Row", "One sentence, ms", "Abstracts, words/s", "Full papers, words/s"}

// tool is a command, in which % stands for the name of a text.
type tool struct {
	name, command string
	texts         texts
}

// texts names the input of each column. An empty one is not measured.
type texts struct{ sentence, abstracts, papers string }

const filters = "ner-tag -m ge.model | a2graph -m ge.model | featurize -m ge.model | decode -m ge.model | graph2a2 -m ge.model | emit --to jsonl"

var (
	everyText = texts{"sentence", "genes", "papers"}
	annotated = texts{abstracts: "tenth"}
)

var tools = []tool{
	{"spacy", "spacy %.jsonl", everyText},
	{"evpipe", "evpipe ge %.jsonl", everyText},
	{"evpipe-cg", "evpipe cg %.jsonl", texts{"sentence", "cancer", "papers"}},
	{"evpipe-pubmed", "evpipe ge %", texts{abstracts: "pubmed.xml.gz"}},
	{"filters", "ingest %.jsonl | " + filters, everyText},
	{"ner-tag", "ner-tag -m ge.model %.jsonl", everyText},
	{"dep-parse", "dep-parse %.jsonl", everyText},
	{"a2graph", "a2graph -m ge.model %.tagged", everyText},
	{"featurize", "featurize -m ge.model %.graphs", everyText},
	{"decode", "decode -m ge.model %.features", everyText},
	{"graph2a2", "graph2a2 -m ge.model %.decoded", everyText},
	{"earley", "earley -m ge.model %.decoded", everyText},
	{"score", "score --gold %.standoff %.events", texts{abstracts: "devel"}},

	{"pa-train", "pa-train --passes 20 %.examples", texts{abstracts: "train"}},
	{"em-step", "em-step %.checkpoint", annotated},
	{"constrain", constrain + " %.proposals", annotated},
	{"lr-train", "lr-train %.examples", annotated},
	{"nn-train-pass", "nn-train --passes 1 --words words.model %.folds", annotated},
	{"ner-train-pass", "ner-train --passes 1 -m words.model %.standoff", annotated},
	{"dep-train-pass", "dep-train --passes 1 --words words.model %.conllu", annotated},
	{"vec-train-pass", "vec-train --passes 1 %.jsonl", texts{abstracts: "train"}},

	{"from-jsonl", "ingest %.jsonl", everyText},
	{"from-zstd", "ingest %.zst", everyText},
	{"from-text", "ingest --from text %.a2", everyText},
	{"from-standoff", "ingest %.a2", everyText},
	{"from-brat", "ingest %.brat", everyText},
	{"from-bioc", "ingest --from bioc %.bioc", everyText},
	{"from-pubannotation", "ingest --from pubannotation %.pubannotation", everyText},
	{"from-conllu", "ingest %.conllu", everyText},
	{"from-pubmed", "ingest %", texts{abstracts: "pubmed.xml.gz"}},
	{"from-pubtator", "ingest %", texts{abstracts: "data/formats/pubtator"}},
	{"from-bioc-json", "ingest %", texts{papers: "data/formats/bioc-json/craft-fulltext.json"}},
	{"from-jats", "ingest %", texts{papers: "data/formats/pmc-jats"}},

	{"to-jsonl", "emit --to jsonl %.events", everyText},
	{"to-zstd", "emit --to jsonl -z %.events", everyText},
	{"to-text", "emit --to text %.events", everyText},
	{"to-tsv", "emit --to tsv %.events", everyText},
	{"to-network", "emit --to network %.events", everyText},
	{"to-html", "emit --to html %.events", everyText},
	{"to-a2", "emit --to a2 --dir %-a2 %.events", everyText},
	{"to-brat", "emit --to brat --dir %-brat %.events", everyText},
	{"to-bioc", "emit --to bioc %.events", everyText},
	{"to-pubannotation", "emit --to pubannotation %.events", everyText},
	{"to-conllu", "emit --to conllu %.parsed", everyText},
}

func (t tool) String() string { return t.name }

func (t tool) cells(b *bench) []string {
	cells := make([]string, 3)
	for i, text := range []string{t.texts.sentence, t.texts.abstracts, t.texts.papers} {
		if text == "" {
			continue
		}
		switch seconds := t.seconds(b, text); {
		case seconds <= 0:
			cells[i] = "not measured"
		case i == 0:
			cells[i] = round(1000 * seconds)
		case strings.Contains(t.command, "%."):
			cells[i] = round(b.words(text+".jsonl") / seconds)
		default:
			cells[i] = round(b.words(text) / seconds)
		}
	}
	return cells
}

func (t tool) seconds(b *bench, text string) float64 {
	command := strings.ReplaceAll(t.command, "%", text)
	switch words := strings.Fields(command); {
	case words[0] == "spacy" && text == t.texts.sentence:
		return b.spacyStart()
	case words[0] == "spacy":
		return b.spacy(words[1])
	case words[0] == "evpipe":
		return b.cpu(b.evpipe(words[1], words[2]))
	}
	return b.cpu(command)
}
