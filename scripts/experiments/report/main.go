// Report makes a page of the docs from a template and the results of an experiment.
//
//	report -results DIR -o DIR TEMPLATE [NAME=WORDS...]
//
// A template holds the prose and the paper's figures. All of our figures, and
// every verdict on them, come from the functions here.
package main

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/google/renameio/v2/maybe"
)

func main() {
	log.SetFlags(0)
	results := flag.String("results", ".", "the folder of results")
	docs := flag.String("o", ".", "the folder for the page and its plots")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: report -results DIR -o DIR TEMPLATE [NAME=WORDS...]")
	}
	if err := report(flag.Arg(0), flag.Args()[1:], Results(*results), *docs); err != nil {
		log.Fatal("report: ", err)
	}
}

func report(path string, assignments []string, results Results, docs string) error {
	lists := map[string][]string{}
	for _, assignment := range assignments {
		name, words, _ := strings.Cut(assignment, "=")
		lists[name] = strings.Fields(words)
	}
	files := map[string][]byte{} // none is written unless all can be made
	name := filepath.Base(path)
	t, err := template.New(name).Option("missingkey=error").Funcs(template.FuncMap{
		"paper":    func() ([]map[string]string, error) { return readTable(strings.TrimSuffix(path, ".md") + ".tsv") },
		"score":    results.Score,
		"run":      results.Run,
		"coverage": results.Coverage,
		"ttest":    pairedTest,
		"command":  strings.NewReplacer("--", " --", "@", " ").Replace,
		"cells":    strings.NewReplacer("-", " | ").Replace,
		"among":    slices.Contains[[]string],
		"list":     func(words ...string) []string { return words },
		"f":        func(x float64) string { return fmt.Sprintf("%.2f", x) },
		"change":   func(from, to float64) string { return fmt.Sprintf("%+.2f", to-from) },
		"plot": func(file string, runs ...string) (_ string, err error) {
			files[file], err = results.Plot(runs)
			return file, err
		},
	}).ParseFiles(path)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := t.Execute(&page, lists); err != nil {
		return err
	}
	files[name] = page.Bytes()
	if err := os.MkdirAll(docs, 0o777); err != nil {
		return err
	}
	for name, content := range files {
		if err := maybe.WriteFile(filepath.Join(docs, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// readTable returns the rows of a TSV file, keyed by its header.
func readTable(path string) (rows []map[string]string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma = '\t'
	lines, err := r.ReadAll()
	for i := 1; i < len(lines); i++ {
		row := map[string]string{}
		for column, name := range lines[0] {
			row[name] = lines[i][column]
		}
		rows = append(rows, row)
	}
	return rows, err
}
