package tools_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "write what the manual's examples print into its pages")

var (
	headingOrBlock = regexp.MustCompile("(?m)^#+ (.*)$|^```(\\w*) ?(.*)\\n((?s:.*?))^```$")
	decimal        = regexp.MustCompile(` *\d+\.\d+`)
)

// example is a block of commands, and the place in the page of the output that is shown for it, if any.
type example struct {
	commands string
	shown    []int
}

// manual is the script command "manual PAGE [HEADING]". It runs the blocks of a page, or
// those under one heading, in one shell, and gives their output as stdout. By its fence, a block is:
//
//	sh             commands to run
//	text           what the commands before it print; decimals may differ, since scores move with the models
//	LANGUAGE FILE  a file to save
//
// Any other block, such as bash, is only shown.
func manual(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: manual PAGE [HEADING]")
	}
	path := filepath.Join(ts.Getenv("ROOT"), args[0])
	page := ts.ReadFile(path)
	examples := readExamples(ts, page, args[1:])
	outputs := runExamples(ts, examples)
	revised := page
	for i, e := range slices.Backward(examples) {
		if e.shown == nil {
			continue
		}
		got, want := strings.TrimRight(outputs[i], "\n")+"\n", page[e.shown[0]:e.shown[1]]
		if !*update && decimal.ReplaceAllString(got, " #") != decimal.ReplaceAllString(want, " #") {
			ts.Fatalf("%s:\n%sprints:\n%sbut the page shows:\n%sIf that is right, run make examples.", args[0], e.commands, got, want)
		}
		revised = revised[:e.shown[0]] + got + revised[e.shown[1]:]
	}
	if *update && revised != page {
		ts.Check(os.WriteFile(path, []byte(revised), 0o666))
	}
	fmt.Fprint(ts.Stdout(), strings.Join(outputs, ""))
}

// readExamples also saves the files among the blocks.
func readExamples(ts *testscript.TestScript, page string, headings []string) (examples []example) {
	wanted := len(headings) == 0
	for _, match := range headingOrBlock.FindAllStringSubmatchIndex(page, -1) {
		group := func(i int) string { return page[match[2*i]:match[2*i+1]] }
		switch isHeading := match[2] >= 0; {
		case isHeading:
			wanted = len(headings) == 0 || slices.Contains(headings, group(1))
		case !wanted:
		case group(3) != "":
			ts.Check(os.WriteFile(ts.MkAbs(group(3)), []byte(group(4)), 0o666))
		case group(2) == "sh":
			examples = append(examples, example{commands: group(4)})
		case group(2) == "text" && len(examples) > 0:
			examples[len(examples)-1].shown = match[8:10]
		}
	}
	if len(examples) == 0 {
		ts.Fatalf("the page has no example there")
	}
	return examples
}

func runExamples(ts *testscript.TestScript, examples []example) (outputs []string) {
	script := ""
	for i, e := range examples {
		script += fmt.Sprintf("{\n%s} > \"$TMPDIR/example%d\"\n", e.commands, i)
	}
	ts.Check(ts.Exec("bash", "-eux", "-o", "pipefail", "-c", script))
	for i := range examples {
		outputs = append(outputs, ts.ReadFile(fmt.Sprintf("%s/example%d", ts.Getenv("TMPDIR"), i)))
	}
	return outputs
}
