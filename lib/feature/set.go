package feature

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/tree"
)

// Set is a model's record of how its features are made.
type Set struct {
	Version int `json:"features"`
	// Parser made the training sentences; it is empty for a user's own parses.
	Parser string `json:"parser"`
	// Documents and Events count the training data.
	Documents int `json:"documents"`
	Events    int `json:"events"`
	// MaxPath is the longest path of a candidate edge.
	MaxPath int `json:"max_path"`
	// Fingerprint identifies the version, the schema, the lexicon and any sieve.
	Fingerprint string           `json:"fingerprint"`
	Lexicon     *lexicon.Lexicon `json:"lexicon"`
	Sieve       Sieve            `json:"sieve"`
}

// Kind implements doc.Record.
func (*Set) Kind() doc.Kind { return doc.Kind{Name: "lexicons", Version: 1, MadeBy: "featurize"} }

// Prepare implements doc.Record.
func (s *Set) Prepare() error {
	if s.Lexicon == nil {
		return errors.New("it has no lexicon")
	}
	return cmp.Or(CheckVersion(s.Version), s.Sieve.prepare())
}

// isAmple reports whether there was enough training data to leave some out, or to sieve by.
func (s *Set) isAmple() bool { return s.Documents >= 20 && s.Events >= 500 }

// CheckVersion fails unless a record was trained on the features of this version.
func CheckVersion(version int) error {
	if version != Version {
		return fmt.Errorf("it was made with version %d of the features, and this evpipe has version %d", version, Version)
	}
	return nil
}

// NewSet describes the features of a lexicon that was fitted on some documents, at least one.
func NewSet(docs []*doc.Document, s *schema.Schema, l *lexicon.Lexicon) *Set {
	set := &Set{Version: Version, Documents: len(docs), MaxPath: longestPath(docs), Lexicon: l}
	set.Parser, _ = docs[0].ParsedBy()
	h := xxh3.New()
	fmt.Fprint(h, Version, set.MaxPath, l.Words, l.Stems, s.Entities, s.Secondary, s.Merges, s.Pairs) // maps print in order
	for _, t := range s.Types {
		fmt.Fprint(h, t.Name, t.Frames)
		set.Events += t.Count
	}
	set.Fingerprint = fmt.Sprintf("%016x", h.Sum64())
	return set
}

// longestPath returns the length that nearly all gold edges stay within. Longer
// candidates are many, and almost never predicted.
func longestPath(docs []*doc.Document) int {
	const share, shortest = 0.975, 4
	var t tree.Tree
	var paths tree.Paths
	var longer [maxReach + 1]int // edges longer than each length
	edges := 0
	for _, d := range docs {
		for i, g := range graph.Project(d).Graph.Sentences {
			t.Build(&d.Sentences[i])
			for _, e := range g.Edges {
				paths.Search(&t, g.Nodes[e.From].Token, maxReach)
				if length := paths.Length(g.Nodes[e.To].Token); length != tree.None {
					edges++
					for shorter := range length {
						longer[shorter]++
					}
				}
			}
		}
	}
	length := shortest
	for float64(longer[length]) > (1-share)*float64(edges) {
		length++
	}
	return length
}
