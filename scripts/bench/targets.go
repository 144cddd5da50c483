package main

import (
	"fmt"
	"math"
)

var targetHeading = []string{"Row", "Work", "Ours", "Against", "Figure", "Target", "Met"}

// target is a bound on the ratio of our figure to another.
type target struct {
	name, work string
	unit       string
	against    string // empty if the bound is on our figure itself
	bound      bound
	measure    func(*bench) (ours, theirs float64)
}

// bound is "at least so many times as fast" or, by default, "at most so many times as much".
type bound struct {
	limit  float64
	faster bool
}

func atMost(limit float64) bound      { return bound{limit, false} }
func timesAsFast(limit float64) bound { return bound{limit, true} }

const (
	extraction = "featurize -m train.joint | decode -m train.joint | graph2a2 -m train.joint"
	constrain  = "constrain --alpha 0.3 --beta 2 --noc"
)

func training(corpus string) string {
	return "a2graph " + corpus + " | featurize | pa-train --passes 20 -o trained"
}

var targets = []target{
	{"ge", "`evpipe` on gene-dense abstracts", "s", "spaCy", timesAsFast(10), func(b *bench) (float64, float64) {
		return b.cpu(b.evpipe("ge", "genes.jsonl")), b.spacy("genes.jsonl")
	}},
	{"cg", "`evpipe -m cg` on cancer abstracts", "s", "spaCy", timesAsFast(5), func(b *bench) (float64, float64) {
		return b.cpu(b.evpipe("cg", "cancer.jsonl")), b.spacy("cancer.jsonl")
	}},
	{"parse", "`dep-parse` on every sentence", "s", "spaCy", timesAsFast(10), func(b *bench) (float64, float64) {
		return b.cpu("dep-parse genes.jsonl"), b.spacy("genes.jsonl")
	}},
	{"pipe", "the pipe of separate filters", "s", "`evpipe`", atMost(1.6), func(b *bench) (float64, float64) {
		return b.cpu("ingest genes.jsonl | " + filters), b.cpu(b.evpipe("ge", "genes.jsonl"))
	}},
	{"train", "ge09 from standoff to a 20-pass model", "s", "spaCy", atMost(1), func(b *bench) (float64, float64) {
		return b.cpu(training("train.standoff")), b.spacy("train.jsonl")
	}},
	{"em", "one EM iteration through the pipe", "s", "a pass of `pa-train`", atMost(3), func(b *bench) (float64, float64) {
		return b.cpu("em-step train.checkpoint | " + constrain + " | pa-train --passes 1 --checkpoint"),
			(b.cpu("pa-train --checkpoint --passes 20 train.examples") - b.cpu("pa-train --checkpoint --passes 5 train.examples")) / 15
	}},
	{"xml", "`ingest` of gzipped PubMed XML", "s", "`evpipe` on its output", atMost(0.25), func(b *bench) (float64, float64) {
		return b.cpu("ingest pubmed.xml.gz"), b.cpu(b.evpipe("ge", "pubmed.ingested"))
	}},
	{"jobs", "`evpipe -j 2`, wall time", "s", "`-j 1`", timesAsFast(1.8), func(b *bench) (float64, float64) {
		pipe := b.evpipe("ge", "genes.jsonl")
		return b.best(job{pipe, 2}).wall.Seconds(), b.best(job{pipe, 1}).wall.Seconds()
	}},
	{"start", "`evpipe` on one sentence, start to exit", "s", "spaCy", atMost(0.2), func(b *bench) (float64, float64) {
		return b.cpu(b.evpipe("ge", "sentence.jsonl")), b.spacyStart()
	}},
	{"start-bare", "the slower of `ingest` and `emit` on one sentence", "s", "spaCy", atMost(0.01), func(b *bench) (float64, float64) {
		return max(b.cpu("ingest sentence.jsonl"), b.cpu("emit --to tsv sentence.events")), b.spacyStart()
	}},
	{"memory", "peak memory of `evpipe -j 2`", "MB", "", atMost(200), func(b *bench) (float64, float64) {
		return b.peak("genes.jsonl"), 1
	}},
	// The collector's timing moves a peak by a few percent, so "no higher" allows for that.
	{"memory-10x", "the same on ten times the input", "MB", "once the input", atMost(1.05), func(b *bench) (float64, float64) {
		return b.peak("tenfold.jsonl"), b.peak("genes.jsonl")
	}},
	{"devel", "the pipe on ge09 devel, entities given, with a 20-pass model", "s", "spaCy", atMost(0.5), func(b *bench) (float64, float64) {
		return b.cpu("a2graph devel.standoff | " + extraction), b.spacy("devel.jsonl")
	}},
	{"train-memory", "training on ge09: the sum of the tools' peaks", "MB", "", atMost(1000), func(b *bench) (float64, float64) {
		return b.best(job{training("train.standoff"), 1}).megabytes, 1
	}},
	// "In proportion" allows for the larger tables missing the cache more often.
	{"train-10x", "training on 9,000 model-labelled abstracts", "s", "on 900", atMost(12), func(b *bench) (float64, float64) {
		return b.cpu(training("large.a2")), b.cpu(training("small.a2"))
	}},
	{"train-memory-10x", "the sum of the peaks in that", "MB", "on 900", atMost(10), func(b *bench) (float64, float64) {
		return b.best(job{training("large.a2"), 1}).megabytes, b.best(job{training("small.a2"), 1}).megabytes
	}},
}

func (b *bench) peak(input string) float64 { return b.best(job{b.evpipe("ge", input), 2}).megabytes }

func (t target) String() string { return t.name }

func (t target) cells(b *bench) []string {
	ours, theirs := t.measure(b)
	amount := func(x float64) string { return round(x) + " " + t.unit }
	figure, met := ours/theirs, ours/theirs <= t.bound.limit
	relation, unit := "≤ ", "×"
	if t.bound.faster {
		figure, met = theirs/ours, theirs/ours >= t.bound.limit
		relation, unit = "≥ ", "× as fast"
	}
	against := t.against + ": " + amount(theirs)
	if t.against == "" {
		against, unit = "", " "+t.unit
	}
	goal := relation + fmt.Sprint(t.bound.limit) + unit
	if theirs <= 0 { // there is no peer, or a difference of times is lost in noise
		return []string{t.work, amount(ours), t.against + ": not measured", "", goal, ""}
	}
	return []string{t.work, amount(ours), against, round(figure) + unit, goal, map[bool]string{true: "yes", false: "**no**"}[met]}
}

// round keeps three digits, and groups thousands.
func round(x float64) string {
	if x <= 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return fmt.Sprint(x)
	}
	decimals := 2 - int(math.Floor(math.Log10(x)))
	if decimals > 0 {
		return fmt.Sprintf("%.*f", decimals, x)
	}
	step := math.Pow10(-decimals)
	digits := fmt.Sprintf("%.0f", math.Round(x/step)*step)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
