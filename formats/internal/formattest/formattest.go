// Package formattest holds what the tests of the formats share.
package formattest

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
)

// Result is all that comes of reading a file.
type Result struct {
	Docs          []*doc.Document
	Errors, Notes []string
}

func read(format record.Format, r io.Reader) (result Result) {
	f := &record.File{Reader: r, Name: "in.x", Note: func(what, _ string) { result.Notes = append(result.Notes, what) }}
	for r, err := range format.Split(f) {
		var d *doc.Document
		if err == nil {
			d, err = format.Read(r)
		}
		if err != nil {
			result.Errors = append(result.Errors, err.Error())
		} else {
			result.Docs = append(result.Docs, d)
		}
	}
	return result
}

// T is a test, or a run of a property.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Read reads a file named in.x. It fails if the documents differ when the bytes
// come one at a time, or do not survive a stream.
func Read(t T, format record.Format, content string) Result {
	t.Helper()
	result := read(format, strings.NewReader(content))
	Equal(t, "documents read byte by byte", read(format, iotest.OneByteReader(strings.NewReader(content))).Docs, result.Docs)
	for _, d := range result.Docs {
		line, err := stream.Append(nil, d)
		if err == nil {
			_, err = stream.Decode(line, ^doc.Layer(0))
		}
		if err != nil {
			t.Fatalf("a stream does not take %s: %v", line, err)
		}
	}
	return result
}

// One reads a file that must hold one document and no fault.
func One(t T, format record.Format, content string) *doc.Document {
	t.Helper()
	result := Read(t, format, content)
	if len(result.Docs) != 1 || result.Errors != nil {
		t.Fatalf("got %d documents and the errors %q from %s", len(result.Docs), result.Errors, content)
	}
	return result.Docs[0]
}

// Refuses checks that a file gives one error, which says something.
func Refuses(t T, format record.Format, content, message string) {
	t.Helper()
	if errs := Read(t, format, content).Errors; len(errs) != 1 || !strings.Contains(errs[0], message) {
		t.Fatalf("got the errors %q from %.200q, want one with %q", errs, content, message)
	}
}

// Fuzz holds a format to what Read checks.
func Fuzz(f *testing.F, format record.Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { Read(t, format, content) })
}

// Equal fails unless two values are deeply equal.
func Equal[V any](t T, what string, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// Sections words a document's sections as "name: text".
func Sections(d *doc.Document) (sections []string) {
	for _, s := range d.Meta.Sections {
		sections = append(sections, s.Name+": "+d.Slice(s.Start, s.End))
	}
	return sections
}

// Entities words a document's entities as "type text refs".
func Entities(d *doc.Document) (entities []string) {
	for _, e := range d.Entities {
		entities = append(entities, strings.Join(append([]string{e.Type, e.Text}, e.Refs...), " "))
	}
	return entities
}

// Document draws a document with sections, entities and nested events, over a
// text that has markup and characters of every width.
func Document(t *rapid.T) *doc.Document {
	pieces := []string{"IL-4", " ", "κB", "𝛼", "\n", "\r\n", "<b>", "&amp;", `"`, "]]>", "\t", ". The"}
	text := "p53 " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 20).Draw(t, "text"), "")
	d := &doc.Document{ID: "doc", Text: text, Events: []doc.Event{}}
	n := d.Offsets().Len()
	cut := rapid.IntRange(1, n-1).Draw(t, "cut")
	d.Meta = &doc.Meta{Sections: []doc.Section{{Name: "title", Range: doc.Range{End: cut}}, {Name: "Results", Range: doc.Range{Start: cut, End: n}}}}
	span := func() doc.Span {
		start := rapid.IntRange(0, n-1).Draw(t, "start")
		s := doc.Span{Start: start, End: rapid.IntRange(start+1, n).Draw(t, "end")}
		if s.End-start > 2 && rapid.Bool().Draw(t, "gap") {
			s.Fragments = []doc.Range{{Start: start, End: start + 1}, {Start: start + 2, End: s.End}}
		}
		return s
	}
	var ids []string
	for i := range rapid.IntRange(1, 4).Draw(t, "entities") {
		ids = append(ids, fmt.Sprint("T", i+1))
		refs := rapid.SampledFrom([][]string{nil, {"NCBIGene:3565"}, {"MESH:D003920", "OMIM:125853"}}).Draw(t, "refs")
		d.Entities = append(d.Entities, doc.Entity{ID: ids[i], Type: "Protein", Span: span(), Refs: refs})
	}
	for i := range rapid.IntRange(1, 5).Draw(t, "events") {
		e := doc.Event{
			ID: fmt.Sprint("E", i+1), Type: rapid.SampledFrom([]string{"Binding", "Negative_regulation"}).Draw(t, "type"),
			Trigger: doc.Trigger{Span: span()}, Args: []doc.Arg{}, Score: rapid.Float32Range(0.01, 1).Draw(t, "score"),
			Modifiers: rapid.SampledFrom([][]string{nil, {"Negation"}, {"Negation", "Speculation"}}).Draw(t, "modifiers"),
		}
		for _, a := range rapid.SampledFrom([][]doc.Arg{
			nil, {{Role: "Theme"}}, {{Role: "Cause"}, {Role: "Theme"}}, {{Role: "ToLoc"}},
			{{Role: "Theme"}, {Role: "Theme", N: 2}, {Role: "Site", N: 2}},
		}).Draw(t, "frame") {
			a.Ref = rapid.SampledFrom(ids).Draw(t, "ref")
			e.Args = append(e.Args, a)
		}
		d.Events, ids = append(d.Events, e), append(ids, e.ID)
	}
	if err := d.Check(); err != nil {
		t.Fatal(err)
	}
	return d
}

// SameAnnotations checks that a document read back has the predictions of another as its gold.
func SameAnnotations(t T, got, want *doc.Document) {
	t.Helper()
	byID := func(entities []doc.Entity) map[string]doc.Entity {
		all := map[string]doc.Entity{}
		for _, e := range entities {
			all[e.ID] = e
		}
		return all
	}
	Equal(t, "text", got.Text, want.Text)
	Equal(t, "entities", byID(got.Entities), byID(want.Entities))
	Equal(t, "events", got.Gold.Events, want.Events)
}

// Annotate makes a document of a text whose words are parted by spaces. The
// entities are its words with a capital, and have themselves as ids. An event is
// "id Type trigger Role=ref ... Modifier ...".
func Annotate(t T, text string, events ...string) *doc.Document {
	t.Helper()
	d, spans, at := &doc.Document{ID: "doc", Text: text, Events: []doc.Event{}}, map[string]doc.Span{}, 0
	for word := range strings.SplitSeq(text, " ") {
		spans[word] = doc.Span{Start: at, End: at + len([]rune(word))}
		if at = spans[word].End + 1; word != strings.ToLower(word) {
			d.Entities = append(d.Entities, doc.Entity{ID: word, Type: "Protein", Span: spans[word]})
		}
	}
	for _, event := range events {
		fields := strings.Fields(event)
		e := doc.Event{ID: fields[0], Type: fields[1], Trigger: doc.Trigger{Span: spans[fields[2]]}}
		for _, field := range fields[3:] {
			if role, ref, isArg := strings.Cut(field, "="); isArg {
				e.Args = append(e.Args, doc.Arg{Role: role, Ref: ref})
			} else {
				e.Modifiers = append(e.Modifiers, field)
			}
		}
		d.Events = append(d.Events, e)
	}
	if err := d.Check(); err != nil {
		t.Fatalf("%v", err)
	}
	return d
}

// Tangle makes events that share their parts, so that as a tree they would have 2^90 leaves.
func Tangle(t T) *doc.Document {
	events := []string{"e0 Gene_expression x Theme=A"}
	for i := range 90 {
		events = append(events, fmt.Sprintf("e%d Negative_regulation x Theme=e%d Cause=e%d", i+1, i, i))
	}
	return Annotate(t, "x A", events...)
}
