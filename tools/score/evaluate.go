package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/eval"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// evaluation pairs the documents of each run with those of the gold.
type evaluation struct {
	*tool
	env       *cli.Env
	scorer    *eval.Scorer
	annotated []*doc.Document
	byID      map[string]*doc.Document // also those that were never annotated
	oracle    doc.Source               // of the runs read so far
}

func (t *tool) evaluate(env *cli.Env) (*result, error) {
	var inputs [][]string
	if len(t.Answers) > 0 || len(t.Runs) == 0 {
		inputs = append(inputs, t.Answers)
	}
	own := len(inputs) + len(t.Runs)
	inputs = slices.AppendSeq(inputs, slices.Chunk(slices.Concat(t.Runs, t.Against), 1))

	e := &evaluation{tool: t, env: env, byID: map[string]*doc.Document{}}
	if err := e.readGold(); err != nil {
		return nil, err
	}
	r := &result{}
	runs := make([]map[string]*eval.Comparison, len(inputs))
	for i, paths := range inputs {
		var err error
		if runs[i], err = e.readRun(paths); err != nil {
			return nil, err
		}
		if i < own {
			r.Oracle = e.oracle
		}
	}
	aligned, err := e.align(runs)
	if err != nil {
		return nil, err
	}
	r.Report = e.scorer.Report(aligned[:own]...)
	if len(t.Against) > 0 {
		r.Against = new(eval.Bootstrap(aligned[:own], aligned[own:]))
	}
	if t.Intervals {
		r.Intervals = e.scorer.Intervals(aligned[:own]...)
	}
	if t.Analyse {
		r.Analysis = e.scorer.Analyse(aligned[:own]...)
	}
	if t.List {
		r.Errors = e.scorer.Errors(aligned[:own]...)
	}
	return r, nil
}

func (e *evaluation) readGold() error {
	in, err := e.env.OpenWith(cli.OpenCorpus, []string{e.Gold})
	if err != nil {
		return err
	}
	docs, err := e.env.Collect(in, doc.Stage{Uses: doc.GoldLayer})
	if err != nil {
		return err
	}
	for _, d := range docs {
		if first := e.byID[d.ID]; first != nil {
			return fmt.Errorf("%s: the gold has the id %q twice, first at %s", d.Origin, d.ID, first.Origin)
		}
		if e.byID[d.ID] = d; d.Gold != nil {
			e.annotated = append(e.annotated, d)
		}
	}
	if len(e.annotated) == 0 {
		return fmt.Errorf(`%s: no document is annotated: gold is an .a2 file, an .ann file or a "gold" field`, e.Gold)
	}
	if n := len(docs) - len(e.annotated); n > 0 {
		e.env.Warnf("%s: documents left out because they were never annotated: %d", e.Gold, n)
	}
	criterion := eval.PrimaryFor(e.annotated)
	if e.Rules != "auto" {
		criterion.Rules = e.Rules
	}
	criterion.Mode, criterion.PredictedEntities = e.Mode, e.Entities == "span"
	if err := criterion.Check(); err != nil {
		return cli.Usagef("%w", err)
	}
	e.scorer = criterion.For(e.annotated)
	return nil
}

// openAnswers is the Opener of answers.
func (e *evaluation) openAnswers(path string) (*cli.Input, error) {
	if !cli.IsStandoff(path) {
		return cli.OpenStream(path)
	}
	list, err := standoff.List(path)
	return &cli.Input{Items: cli.Documents(func(yield func(*doc.Document, error) bool) {
		for _, files := range list {
			if (files.A2 != "" || files.Ann != "") && !yield(e.readAnswer(files)) {
				return
			}
		}
	})}, err
}

func (e *evaluation) readAnswer(files standoff.Files) (*doc.Document, error) {
	gold := e.byID[files.ID()]
	switch {
	case gold == nil:
		return &doc.Document{ID: files.ID(), Origin: files.A2 + files.Ann, Events: []doc.Event{}}, nil
	case e.scorer.PredictedEntities:
		gold = &doc.Document{ID: gold.ID, Text: gold.Text}
	}
	return files.ReadAnswer(gold)
}

// answer is a document of a run. It has no comparison if it has no gold.
type answer struct {
	id, origin string
	oracle     doc.Source
	comparison *eval.Comparison
}

func (e *evaluation) compare(d *doc.Document) (a answer, err error) {
	a = answer{id: d.ID, origin: d.Origin, oracle: d.Oracle}
	if d.Raw != nil { // from a stream, where numbers are optional
		d.Events = eval.NumberRoles(d.Events)
	}
	if gold := e.byID[d.ID]; gold != nil && gold.Gold != nil {
		a.comparison, err = e.scorer.Compare(gold, d)
	}
	return a, err
}

// readRun returns the comparisons of one run by the documents' ids.
func (e *evaluation) readRun(paths []string) (map[string]*eval.Comparison, error) {
	in, err := e.env.OpenWith(e.openAnswers, paths)
	if err != nil {
		return nil, err
	}
	run, passedOver, oracle := map[string]*eval.Comparison{}, 0, doc.Source("")
	err = cli.Map(e.env, in, doc.Stage{Needs: doc.EventsLayer, Uses: doc.OracleLayer}, e.compare, func(a answer) error {
		if _, repeated := run[a.id]; !repeated && e.byID[a.id] != nil {
			run[a.id], oracle = a.comparison, max(oracle, a.oracle)
		} else if passedOver++; repeated && !e.Partial {
			return fmt.Errorf("%s: document %q is answered twice (--partial keeps the first; --run adds another run)", a.origin, a.id)
		} else if !e.Partial {
			return fmt.Errorf("%s: document %q is not in the gold, %s (--partial passes over it)", a.origin, a.id, e.Gold)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	name := cli.Stdin
	if len(paths) > 0 && paths[0] != "-" {
		name = paths[0]
	}
	if passedOver > 0 {
		e.env.Warnf("%s: repeated or unknown documents passed over: %d", name, passedOver)
	}
	if oracle != "" {
		e.oracle = oracle
		e.env.Warnf("%s: these events were composed from %s, so this is no end-to-end score", name, oracle)
	}
	return run, cli.Blame(name, e.checkComplete(run))
}

func (e *evaluation) checkComplete(run map[string]*eval.Comparison) error {
	missing := slices.DeleteFunc(slices.Clone(e.annotated), func(d *doc.Document) bool { return run[d.ID] != nil })
	switch {
	case len(missing) == len(e.annotated):
		return fmt.Errorf("no answers to the documents of %s", e.Gold)
	case len(missing) > 0 && !e.Partial:
		return fmt.Errorf("no answer to %d of the %d gold documents, such as %q (--partial scores the others)", len(missing), len(e.annotated), missing[0].ID)
	}
	return nil
}

// align puts the documents that every run has answered in the order of the gold.
func (e *evaluation) align(runs []map[string]*eval.Comparison) ([]eval.Run, error) {
	aligned := make([]eval.Run, len(runs))
	for _, d := range e.annotated {
		if !slices.ContainsFunc(runs, func(run map[string]*eval.Comparison) bool { return run[d.ID] == nil }) {
			for i, run := range runs {
				aligned[i] = append(aligned[i], run[d.ID])
			}
		}
	}
	if n := len(aligned[0]); n == 0 {
		return nil, errors.New("the runs have no document in common")
	} else if n < len(e.annotated) {
		e.env.Warnf("scoring only %d of the %d gold documents", n, len(e.annotated))
	}
	return aligned, nil
}
