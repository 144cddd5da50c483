package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/builtin"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

type models struct {
	Name string `arg:"" optional:"" name:"name|file" predictor:"model" help:"A built-in model to write out, or a file to describe."`
}

func (*models) Help() string {
	return `The separate tools take a built-in model as a file.

    evpipe models ge -o ge.model`
}

// openModel opens the built-in model of a name, or else the file.
func openModel(env *cli.Env, name string) (*stream.Model, error) {
	if m, ok := builtin.Named(name); ok {
		return cli.EmbeddedModel(name, m.Data)
	}
	if _, err := os.Stat(name); err != nil && name != "-" {
		return nil, fmt.Errorf("%w, and the built-in models are %s", cli.Blame(name, err), strings.Join(builtin.Names(), ", "))
	}
	return env.Model([]string{name}, nil)
}

func (c *models) run(env *cli.Env) error {
	if _, isBuiltIn := builtin.Named(c.Name); isBuiltIn {
		if env.Out.IsTerminal() {
			return cli.Usagef("say where the model goes, with -o FILE")
		}
		m, err := openModel(env, c.Name)
		if err != nil {
			return err
		}
		return env.Out.WriteModel(m, 0)
	}
	if env.NotAStream(); c.Name != "" {
		return describe(env, c.Name, "")
	}
	for _, m := range builtin.Models() {
		if err := describe(env, m.Name, m.About); err != nil {
			return err
		}
	}
	return nil
}

func describe(env *cli.Env, name, about string) error {
	m, err := openModel(env, name)
	if err != nil {
		return err
	}
	text := name + "\n"
	for line := range strings.Lines(about) {
		text += "  " + line
	}
	add := func(heading string, items ...string) {
		if len(items) > 0 {
			text += wrap(fmt.Sprintf("  %-10s", heading+":"), strings.Fields(strings.Join(items, ", ")))
		}
	}
	if s, set := (&schema.Schema{}), (&feature.Set{}); m.Has(s) {
		if err := m.Load(s, set); err != nil {
			return err
		}
		var types []string
		for _, t := range s.Types {
			types = append(types, t.Name)
		}
		add("trained", fmt.Sprintf("on %d documents with %d events", set.Documents, set.Events))
		add("entities", s.Entities...)
		add("events", types...)
		add("roles", s.Roles...)
		add("modifiers", s.Modifiers...)
	}
	add("records", m.Kinds()...)
	_, err = fmt.Fprintln(env.Out, text)
	return err
}

// wrap sets words after a heading, in lines that hang below its end.
func wrap(heading string, words []string) (text string) {
	const width = 100
	line := heading
	for _, word := range words {
		if len(line)+len(word) >= width {
			text, line = text+line+"\n", strings.Repeat(" ", len(heading))
		}
		line += " " + word
	}
	return text + line + "\n"
}
