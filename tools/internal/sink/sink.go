// Package sink writes results in any format that evpipe writes.
package sink

import (
	"cmp"
	"io"
	"os"

	"github.com/evpipe/evpipe/formats/network"
	"github.com/evpipe/evpipe/formats/outline"
	"github.com/evpipe/evpipe/formats/page"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Sink is the flags of a tool that writes any format.
type Sink struct {
	To       string  `placeholder:"FORMAT" default:"auto" enum:"auto, text, tsv, network, html, jsonl, a2, brat, pubannotation, bioc, conllu" help:"One of ${enum}. The default goes by the name after -o, and is otherwise text on a terminal and jsonl into a pipe."`
	Dir      string  `placeholder:"FOLDER" help:"Write each document to files of its own here."`
	MinScore float32 `placeholder:"P" help:"Leave out what has a lower score, and the events that contain it."`
	Gold     string  `placeholder:"PATH" help:"With html, mark hits, misses and false alarms against this standoff or brat folder, or stream."`
}

// Prepare checks the flags, and returns the inner layers that the format needs,
// which the caller's stages must add and keep. Call it before opening the input,
// so that a failure there puts no error record into another format.
func (s *Sink) Prepare(env *cli.Env) (needs doc.Layer, err error) {
	if extension := record.Extension(env.Output); s.To == "auto" {
		if extension == ".csv" || extension == ".xls" || extension == ".xlsx" {
			return 0, cli.Usagef("%s: for a table that a spreadsheet opens, end the name in .tsv", env.Output)
		}
		s.To = cmp.Or(byExtension[extension], "jsonl")
		if s.Gold != "" {
			s.To = "html"
		} else if env.Out.IsTerminal() && s.Dir == "" {
			s.To = "text"
		}
	}
	if s.To != "jsonl" || s.Dir != "" {
		env.NotAStream()
	}
	switch {
	case !(s.MinScore >= 0 && s.MinScore <= 1):
		err = cli.Usagef("--min-score is a probability, from 0 to 1")
	case s.Gold != "" && s.To != "html":
		err = cli.Usagef("--gold works with --to html: score gives the figures")
	case s.To == "brat" && s.Dir == "":
		err = cli.Usagef("--to brat writes a folder: name it with --dir")
	case s.To == "network" && s.Dir != "":
		err = cli.Usagef("--to network sums up all documents in one table: use -o in place of --dir")
	}
	return formats[s.To].needs, err
}

// Write applies a stage to each document, and writes the results.
func (s *Sink) Write(env *cli.Env, in *cli.Input, stage doc.Stage) error {
	needs, err := s.Prepare(env)
	if err != nil {
		return err
	}
	in.ReportRepeats()
	stage = doc.Chain(stage, atLeast(s.MinScore))
	if s.To == "jsonl" && s.Dir == "" {
		return env.Filter(in, stage)
	}
	if s.Gold != "" {
		needs |= doc.EventsLayer
	}
	stage = doc.Chain(stage, doc.Stage{Needs: needs, Uses: ^doc.InnerLayers})
	f := formats[s.To]
	if f.findsEvents {
		stage = doc.Chain(stage, noteUnread(env))
	}
	switch {
	case s.To == "network":
		return writeNetwork(env, in, stage)
	case s.To == "html":
		f.header = page.Header()
	case s.To == "text" && s.Dir == "" && env.Out.IsTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb":
		f.render = outline.Colour.Append
	}
	if s.Gold != "" {
		gold, err := readGold(env, s.Gold)
		if err != nil {
			return err
		}
		f.render = gold.Append
		defer func() {
			for _, origin := range gold.Unanswered() {
				env.LeaveOut("documents of the gold that the input does not have", origin)
			}
		}()
	}
	if s.Dir != "" {
		return s.writeFolder(env, in, stage, f)
	}
	return writeJoined(env, in, stage, f)
}

// noteUnread keeps an empty result from passing for "no events were found".
func noteUnread(env *cli.Env) doc.Stage {
	return doc.Stage{Run: func(d *doc.Document) error {
		if d.Events == nil && d.Gold == nil {
			env.LeaveOut("the events of documents that have not been through graph2a2 or earley", d.Origin)
		}
		return nil
	}}
}

func readGold(env *cli.Env, path string) (*page.Gold, error) {
	in, err := env.OpenWith(cli.OpenCorpus, []string{path})
	if err != nil {
		return nil, err
	}
	docs, err := env.Collect(in, doc.Stage{Uses: doc.GoldLayer})
	if err != nil {
		return nil, err
	}
	gold, err := page.NewGold(docs)
	return gold, cli.Blame(path, err)
}

// writeJoined writes all documents to the output.
func writeJoined(env *cli.Env, in *cli.Input, stage doc.Stage, f format) error {
	if f.list {
		f.header, f.footer = "[\n", "]\n"
	}
	lead, first := f.header, true
	err := cli.Map(env, in, stage, func(d *doc.Document) ([]byte, error) { return f.render(nil, d) }, func(rendered []byte) error {
		if f.single && !first {
			return cli.Usagef("a %s file holds one document: name a folder with --dir", f.extension)
		}
		if _, err := io.WriteString(env.Out, lead); err != nil {
			return err
		}
		if lead, first = "", false; f.list {
			lead = ","
		}
		_, err := env.Out.Write(rendered)
		return err
	})
	if err != nil {
		return err
	}
	if first {
		f.footer = f.header + f.footer
	}
	_, err = io.WriteString(env.Out, f.footer)
	return err
}

func writeNetwork(env *cli.Env, in *cli.Input, stage doc.Stage) error {
	n := network.New()
	err := cli.Map(env, in, stage, func(d *doc.Document) (*network.Claims, error) {
		claims := network.Read(d)
		if claims.Capped {
			env.LeaveOut("edges of events that have too many participants, in documents", d.Origin)
		}
		return claims, nil
	}, func(claims *network.Claims) error {
		n.Add(claims)
		return nil
	})
	if err != nil {
		return err
	}
	return n.Write(env.Out)
}
