// Package page writes one self-contained HTML page that draws events as brat
// does. The page holds the documents as lines of JSON, and its script lays out
// only the sentences that the reader scrolls to.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // the page's parts
	"encoding/base64"
	"encoding/json"
	"sort"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
)

var (
	//go:embed page.html
	frame string
	//go:embed page.css
	style string
	//go:embed draw.js
	drawing string
	//go:embed page.js
	browsing string
)

// Header is the page up to its documents. Its policy lets nothing be fetched,
// and no script run but its own.
func Header() string {
	script := "'use strict';\n" + drawing + browsing
	sum := sha256.Sum256([]byte(script))
	return strings.NewReplacer("{{hash}}", base64.StdEncoding.EncodeToString(sum[:]), "{{style}}", style, "{{script}}", script).Replace(frame)
}

// Footer ends the page. Without it the page says that it was cut short.
const Footer = "</script>\n<div id=\"complete\"></div>\n</body>\n</html>\n"

type document struct {
	ID        string     `json:"id"`
	Link      string     `json:"link,omitempty"`
	Title     string     `json:"title,omitempty"`
	Source    string     `json:"source,omitempty"`
	Capped    []string   `json:"capped,omitempty"`
	Sentences []sentence `json:"sentences"`
}

type sentence struct {
	Text    string `json:"text"`
	Section string `json:"section,omitempty"`
	Marks   []mark `json:"marks,omitempty"`
}

// mark is an entity or an event.
type mark struct {
	Type      string   `json:"type"`
	Parts     [][2]int `json:"at"` // in code points of the sentence
	Refs      []string `json:"refs,omitempty"`
	Score     float32  `json:"score,omitempty"`
	Secondary bool     `json:"secondary,omitempty"`
	Args      []arg    `json:"args,omitzero"` // not nil for an event
	Modifiers []string `json:"modifiers,omitempty"`
	judgement
}

type arg struct {
	Role string `json:"role"`
	Mark int    `json:"mark"`
}

// Append appends a document.
func Append(buf []byte, d *doc.Document) ([]byte, error) { return appendJudged(buf, d, nil) }

func appendJudged(buf []byte, d *doc.Document, judgements map[string]judgement) ([]byte, error) {
	v := view.Of(d)
	meta := v.About()
	out := document{
		ID: d.ID, Link: v.Link(), Title: meta.Title, Capped: d.Capped,
		Source: strings.TrimSpace(meta.Journal + " " + meta.Year.String()),
	}
	sentences := v.Sentences()
	for _, s := range sentences {
		out.Sentences = append(out.Sentences, sentence{Text: d.Slice(s.Start, s.End), Section: v.Section(s.Start)})
	}
	type position struct{ sentence, mark int }
	positions := map[string]position{}
	add := func(id string, span doc.Span, m mark) {
		i := sort.Search(len(sentences), func(i int) bool { return sentences[i].End > span.Start })
		for _, part := range view.Parts(span) {
			m.Parts = append(m.Parts, [2]int{part.Start - sentences[i].Start, part.End - sentences[i].Start})
		}
		positions[id] = position{i, len(out.Sentences[i].Marks)}
		out.Sentences[i].Marks = append(out.Sentences[i].Marks, m)
	}
	for _, e := range v.Entities {
		add(e.ID, e.Span, mark{Type: e.Type, Refs: e.Refs, Score: e.Score, Secondary: e.Secondary})
	}
	for _, e := range v.Events {
		add(e.ID, e.Trigger.Span, mark{Type: e.Type, Score: e.Score, Args: []arg{}, Modifiers: e.Modifiers, judgement: judgements[e.ID]})
	}
	for _, e := range v.Events {
		m := &out.Sentences[positions[e.ID].sentence].Marks[positions[e.ID].mark]
		for _, a := range e.Args {
			m.Args = append(m.Args, arg{a.Role, positions[a.Ref].mark})
		}
	}
	line := bytes.NewBuffer(buf)
	err := json.NewEncoder(line).Encode(out) // which escapes "<", so no text can end the script element
	return line.Bytes(), err
}
