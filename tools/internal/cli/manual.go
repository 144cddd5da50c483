package cli

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"
)

// manFlag writes the tool's man page, from the same model as --help.
type manFlag bool

func (manFlag) BeforeReset(k *kong.Kong) error {
	_, err := io.WriteString(k.Stdout, manPage(k.Model.Node))
	if err == nil {
		k.Exit(0)
	}
	return err
}

// page is a man page in roff.
type page struct{ strings.Builder }

// escaper keeps signs as they are typed, so that an example can be copied.
var escaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "’", `\(cq`, "`", `\(ga`, "\n", "\n\\&")

// add writes macros, and then text that roff must not interpret.
func (p *page) add(macros, text string) {
	fmt.Fprintf(p, "%s\n\\&%s\n", macros, escaper.Replace(text))
}

func manPage(tool *kong.Node) string {
	p := &page{}
	summary, description, _ := strings.Cut(tool.Help, "\n\n")
	fmt.Fprintf(p, ".TH %s 1 %q \"evpipe %s\"\n.nh\n.ad l\n", strings.ToUpper(tool.Name), commitDate(), Version())
	fmt.Fprintf(p, ".SH NAME\n%s \\- %s\n", tool.Name, escaper.Replace(summary))
	p.add(".SH SYNOPSIS", tool.Name+" "+strings.TrimSpace(tool.Summary()))
	p.prose(".SH DESCRIPTION", description)
	for _, command := range tool.Children {
		p.add(".SH "+strings.ToUpper(command.FullPath()), tool.Name+" "+command.Summary())
		p.prose(".PP", command.Help+"\n\n"+command.Detail)
		p.options(command)
	}
	p.WriteString(".SH OPTIONS\n")
	p.options(tool)
	p.add(".SH EXIT STATUS", fmt.Sprintf("0 for success, %d for a failure, %d for bad usage and %d after an interrupt.",
		statusFailed, statusUsage, statusInterrupted))
	p.add(".SH SEE ALSO", "README.md and docs/, in evpipe's source and in its archives.")
	return p.String()
}

// prose writes paragraphs after a first macro. Indented ones are examples.
func (p *page) prose(macro, text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if strings.HasPrefix(paragraph, "    ") {
			p.add(macro+"\n.nf", paragraph)
			p.WriteString(".fi\n")
		} else {
			p.add(macro, strings.TrimSpace(paragraph))
		}
		macro = ".PP"
	}
}

func (p *page) options(command *kong.Node) {
	item := func(name, help string) {
		p.add(".TP\n.B", name)
		fmt.Fprintf(p, "\\&%s\n", escaper.Replace(help))
	}
	for _, argument := range command.Positional {
		item(argument.Summary(), argument.Help)
	}
	for _, common := range []bool{false, true} {
		for _, flag := range command.Flags {
			if !flag.Hidden && common == (flag.Group != nil) {
				item(flag.String(), flag.Help)
			}
		}
	}
}

// commitDate dates a page by its source, so that it is the same whenever it is written.
func commitDate() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.time" {
				date, _, _ := strings.Cut(setting.Value, "T")
				return date
			}
		}
	}
	return ""
}
