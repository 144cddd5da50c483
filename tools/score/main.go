// Score measures predicted events against annotated ones.
package main

import (
	"github.com/evpipe/evpipe/lib/eval"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

type tool struct {
	Answers   []string   `arg:"" optional:"" name:"answer" help:"The answers of one run: streams with events, or folders of .a2 files. Stdin if there is no run otherwise."`
	Gold      string     `required:"" placeholder:"PATH" help:"A standoff or brat folder, or a stream with gold."`
	Rules     eval.Rules `enum:"auto,ge,cg,pc" default:"auto" help:"Whose evaluator to follow: ge, cg or pc. By default the gold's event types decide."`
	Mode      eval.Mode  `enum:"primary,strict,task2,task3" default:"primary" help:"primary or strict; under the ge rules also task2 (all arguments) or task3 (modifications)."`
	Entities  string     `enum:"given,span" default:"given" help:"With span, the answers' entities are predicted: match them by type and span, and report mention F."`
	Partial   bool       `help:"Score the documents that were answered, and pass over repeated and unknown ones."`
	Runs      []string   `name:"run" placeholder:"PATH" sep:"none" help:"A further run of the same system, such as another seed. May repeat."`
	Against   []string   `placeholder:"PATH" sep:"none" help:"Compare with another system by a paired bootstrap over documents. Repeat it for each of its runs."`
	Analyse   bool       `aliases:"analyze" help:"Add F for triggers and for simple and complex events, the errors by cause, and the calibration of the scores."`
	Intervals bool       `help:"Add the 95% interval of each F, by a bootstrap over documents."`
	List      bool       `help:"List the misses and false alarms with their sentences."`
	JSON      bool       `name:"json" help:"Write one JSON object in place of the table."`
	cli.Common
	cli.Report
}

func (*tool) Help() string {
	return `It counts exactly as the evaluators of the BioNLP shared tasks do.

    a2graph devel/ | featurize -m m | decode -m m | graph2a2 -m m | score --gold devel/
    score --gold devel/ new1.jsonl --run new2.jsonl --against old1.jsonl --against old2.jsonl`
}

func (t *tool) Run(env *cli.Env) error {
	r, err := t.evaluate(env)
	if err != nil {
		return err
	}
	if t.JSON {
		return r.writeJSON(env.Out)
	}
	return r.writeText(env.Out)
}

func main() { cli.Main("score", "Measure predicted events against annotated ones.", &tool{}) }
