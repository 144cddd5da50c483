package logistic

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/formats/standoff"
)

// numbering gives out dense indices.
type numbering map[string]int32

func (n numbering) of(name string) int32 {
	if _, known := n[name]; !known {
		n[name] = int32(len(n))
	}
	return n[name]
}

// triggerProblem asks, of each word in the training splits of some corpora, for
// the types of event that it triggers. The features are its letters and the words around it.
func triggerProblem(t testing.TB, corpora ...string) Problem {
	if os.Getenv("DATA") == "" {
		t.Skip("DATA does not name the corpora")
	}
	var rows []Row
	features, classes, word := numbering{}, numbering{}, regexp.MustCompile(`\w+`)
	for _, corpus := range corpora {
		for d, err := range standoff.Read(filepath.Join(os.Getenv("DATA"), "corpora", corpus, "train")) {
			if err != nil {
				t.Fatal(err)
			}
			labels := map[int]uint64{}
			for _, e := range d.Gold.Events {
				labels[e.Trigger.End] |= 1 << classes.of(e.Type)
			}
			words := word.FindAllString(strings.ToLower(d.Text), -1)
			for i, span := range word.FindAllStringIndex(d.Text, -1) {
				r := Row{Positive: labels[span[1]], Values: []Value{{features.of("place"), float32(i) / float32(len(words))}}}
				for _, name := range wordFeatures(words, i) {
					r.Features = append(r.Features, features.of(name))
				}
				slices.Sort(r.Features)
				r.Features = slices.Clone(slices.Compact(r.Features))
				rows = append(rows, r)
			}
		}
	}
	return Problem{rows, len(features), len(classes)}
}

func wordFeatures(words []string, i int) []string {
	names := []string{"bias"}
	for marked, n := "^"+words[i]+"$", 2; n <= 4; n++ {
		for start := 0; start+n <= len(marked); start++ {
			names = append(names, marked[start:start+n])
		}
	}
	for j := max(i-30, 0); j <= min(i+30, len(words)-1); j++ {
		names = append(names, fmt.Sprint(j < i, " ", words[j]))
		if i-3 <= j && j <= i+3 {
			names = append(names, fmt.Sprint(j-i, " ", words[j]), fmt.Sprint(j-i, " ", words[j], " ", words[i]), fmt.Sprint(j-i, " -", words[j][max(len(words[j])-3, 0):]))
		}
	}
	return names
}

// anyClass is the binary problem of whether a row has a class at all.
func anyClass(p Problem) Problem {
	rows := slices.Clone(p.Rows)
	for i := range rows {
		rows[i].Positive = min(rows[i].Positive, 1)
	}
	return Problem{rows, p.Features, 1}
}
