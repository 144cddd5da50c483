// Evpipe runs the whole toolchain in one process.
package main

import (
	"github.com/alecthomas/kong"
	kongcompletion "github.com/jotaen/kong-completion"
	"github.com/posener/complete"

	"github.com/evpipe/evpipe/lib/builtin"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

type evpipe struct {
	cli.Common
	Extract    extract                   `cmd:"" default:"withargs" help:"Extract events from text. This is the default command."`
	Train      training                  `cmd:"" help:"Train a model on your own annotations."`
	Models     models                    `cmd:"" help:"List the built-in models, write one out, or describe one of yours."`
	Completion kongcompletion.Completion `cmd:"" help:"Show how to turn on completion in your shell."`
}

func main() {
	cli.Main("evpipe", "Extract nested biological events from the literature.", &evpipe{}, kong.PostBuild(completeWord), kong.Help(help))
}

// completeWord answers a shell that asks for completions, and then exits.
func completeWord(k *kong.Kong) error {
	files := complete.PredictFiles("*")
	command, err := kongcompletion.Command(k, kongcompletion.WithPredictors(map[string]complete.Predictor{
		"file": files, "model": complete.PredictOr(complete.PredictSet(builtin.Names()...), files),
	}))
	command.Flags, command.Args = command.Sub["extract"].GlobalFlags, files // it is the default command
	if err == nil && complete.New(k.Model.Name, command).Complete() {
		k.Exit(0)
	}
	return err
}

// help shows the flags of the default command as the tool's own.
func help(options kong.HelpOptions, ctx *kong.Context) error {
	if ctx.Selected() == nil {
		ctx.Model.Flags = append(ctx.Model.Flags, ctx.Model.DefaultCmd.Flags...)
	}
	return kong.DefaultHelpPrinter(options, ctx)
}

func (*evpipe) Help() string {
	return `It finds what induces, inhibits, binds or phosphorylates what, in files, folders or stdin. The built-in model ge knows genes and proteins; cg adds chemicals, cells, tissues and cancers.

    echo 'IL-4 does not induce CD23 expression.' | evpipe --to tsv
    evpipe -m cg --to html -o events.html pubmed26n0001.xml.gz
    evpipe train my-brat-project/ -o my.model && evpipe -m my.model papers/`
}

func (e *evpipe) Run(env *cli.Env) error {
	switch env.Command.Selected().Name {
	case "train":
		return e.Train.run(env)
	case "models":
		return e.Models.run(env)
	case "completion":
		env.NotAStream()
		return e.Completion.Run(env.Command)
	}
	return e.Extract.run(env)
}
