package standoff

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/lib/doc"
)

const (
	text = "NF-κB (p65) binds\nIL-2 at its tail.\n"
	a1   = "T1\tProtein 0 5\tNF-κB\nT2\tProtein 7 10\tp65\nT3\tProtein 18 22\tIL-2\nN1\tReference T3 Gene:3558\tinterleukin 2\n"
	a2   = "T4\tEntity 26 29;30 34\tits tail\nT5\tBinding 12 17\tbinds\n" +
		"E1\tBinding:T5 Theme:T1 Theme2:T3 Site2:T4 Arg1:T2 CO2:T2 Org:T1 Org2:T2\n" +
		"M7\tNegation E1\nR1\tPart Arg1:T4 Arg2:E1\n*\tAlias T1 T3\n*\tEquiv T1 T2\n" +
		"A1\tConfidence E1 High\nA2\tPlural T1\nN2\tReference T1 Gene:4790\tNFKB1\n#1\tAnnotatorNotes R1\tis it?\n"
)

type folder map[string]string

func (f folder) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f folder) read(t testing.TB) (docs []*doc.Document, errs []error) {
	t.Helper()
	for d, err := range Read(f.write(t)) {
		if err != nil {
			errs = append(errs, err)
		} else {
			docs = append(docs, d)
		}
	}
	return docs, errs
}

func (f folder) document(t testing.TB) *doc.Document {
	t.Helper()
	docs, errs := f.read(t)
	if len(docs) != 1 || errs != nil {
		t.Fatalf("%d documents, errors %v", len(docs), errs)
	}
	return docs[0]
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestEveryKindOfLine(t *testing.T) {
	d := folder{"d.txt": text, "d.a1": a1, "d.a2": a2}.document(t)
	equal(t, ".a1", string(AppendA1(nil, d)), a1)
	equal(t, ".a2", string(AppendA2(nil, d)), a2)
	equal(t, "refs", d.Entities[2].Refs, []string{"Gene:3558"})
	equal(t, "refs that only the gold knows", d.Entities[0].Refs, nil)
	equal(t, "modifiers", d.Gold.Events[0].Modifiers, []string{"Negation"})
	equal(t, "arguments", d.Gold.Events[0].Args, []doc.Arg{
		{Role: "Theme", Ref: "T1"}, {Role: "Theme", Ref: "T3", N: 2}, {Role: "Site", Ref: "T4", N: 2},
		{Role: "Arg1", Ref: "T2"}, {Role: "CO2", Ref: "T2"}, {Role: "Org", Ref: "T1"}, {Role: "Org", Ref: "T2", N: 2},
	})
	equal(t, "entities without the .a2", folder{"d.txt": text, "d.a1": a1}.document(t).Entities, d.Entities)

	brat := folder{"d.txt": text, "d.ann": a1 + a2}.document(t)
	equal(t, "entities of the .ann", len(brat.Entities), 4)
	equal(t, ".ann", tidyLines(string(AppendAnn(nil, brat))), tidyLines(a1+a2))
}

func TestAbsentIsNotEmpty(t *testing.T) {
	for files, want := range map[string][2]bool{"": {}, "a1": {true, false}, "a1 a2": {true, true}, "a2": {false, true}, "ann": {}} {
		f := folder{"d.txt": text}
		for ext := range strings.FieldsSeq(files) {
			f["d."+ext] = "\n"
		}
		d := f.document(t)
		equal(t, "entities and gold with "+files, [2]bool{d.Entities != nil, d.Gold != nil}, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, change := range map[string]func(string) string{
		"byte-order mark": func(s string) string { return byteOrderMark + s },
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"both":            func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		messy := strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(a2, " T", "  T")), "\n", " \n\n")
		d := folder{"my d.TXT": change(text), "my d.A1": change(a1), "my d.a2": change(messy)}.document(t)
		equal(t, name, d.Text+string(AppendA1(nil, d))+string(AppendA2(nil, d)), text+a1+a2)
	}
	counted := byteOrderMark + "a\r\nb"
	d := folder{"d.txt": counted, "d.a1": "T1\tProtein 4 5\tb"}.document(t)
	equal(t, "a text whose offsets count everything", d.Text, counted)
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := ft.Document(r)
		for _, files := range []folder{
			{"d.txt": d.Text, "d.a1": string(AppendA1(nil, d)), "d.a2": string(AppendA2(nil, d))},
			{"d.txt": d.Text, "d.ann": string(AppendAnn(nil, d))},
		} {
			docs, errs := files.read(t)
			if errs != nil {
				r.Fatalf("%q: %v", files, errs)
			}
			for i := range d.Events { // standoff has no scores, and ids for all else
				e := &docs[0].Gold.Events[i]
				e.Score, e.Trigger.ID, e.ModifierIDs = d.Events[i].Score, "", nil
			}
			for i := range docs[0].Entities {
				docs[0].Entities[i].Remarks = nil
			}
			ft.SameAnnotations(r, docs[0], d)
		}
	})
}

func TestBadDocumentsNameThePlace(t *testing.T) {
	const trigger = "T5\tBinding 12 17\tbinds\n"
	for content, want := range map[string]string{
		"\nT5\tBinding 13 18\tbinds":                   `d.a2:2: T5: the text at 13-18 is "inds\n", not "binds"`,
		"T5\tBinding 12 99\tbinds":                     "d.a2:1: T5: offsets 12-99 are no stretch",
		"T5\tBinding 12\tbinds":                        "does not have the form ID<tab>TYPE START END",
		"T1\tBinding 12 17\tbinds":                     "d.a2:1: the id T1 is used twice",
		"X1\tsomething":                                "is no annotation",
		"T5\tBinding 12 17\tb\xe9":                     "d.a2:1: the file is not UTF-8",
		"E1\tBinding:T9":                               "d.a2:1: E1 refers to T9",
		"M1\tNegation E4":                              "d.a2:1: M1 refers to E4",
		trigger + "E1\tBinding:T5 Theme:T9":            "d.a2:2: E1 refers to T9",
		trigger + "E1\tBinding:T5 Theme:N1":            "d.a2:2: E1: its Theme, N1, is neither",
		trigger + "E1\tBinding:T5 Theme:E1":            `d.a2:2: event "E1" contains itself`,
		trigger + "E1\tRegulation:T5":                  "d.a2:2: E1 has the type Regulation",
		"T5\tBinding 12 17\tbinds\rE1\tBinding:T5\r\n": "d.a2:1: a carriage return",
	} {
		docs, errs := folder{"d.txt": text, "d.a1": a1, "d.a2": content, "e.txt": text}.read(t)
		if len(docs) != 1 || len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("%q: %d documents and %v, want one and %s", content, len(docs), errs, want)
		} else if _, bad := errors.AsType[*doc.BadInput](errs[0]); !bad {
			t.Errorf("%q: %T ends the input", content, errs[0])
		}
	}
}

func TestFolders(t *testing.T) {
	f := folder{"b.txt": "", "a/z.TXT": "", "a/z.A1": "", "c.a2": "", "README.txt": "", "LICENSE": "", "annotation.conf": "", "._b.txt": "", ".git/x.txt": ""}
	docs, errs := f.read(t)
	if len(docs) != 2 || docs[0].ID != "z" || docs[1].ID != "b" || len(errs) != 1 || !strings.Contains(errs[0].Error(), "c.a2: its text, c.txt, is missing") {
		t.Errorf("got %v and %v", docs, errs)
	}
	dir := f.write(t)
	if !Find(filepath.Join(dir, "a/z.TXT")).Annotated() || Find(filepath.Join(dir, "b.txt")).Annotated() {
		t.Error("only z has annotations")
	}
	if _, errs := (folder{"README": ""}).read(t); len(errs) != 1 {
		t.Error("a folder without documents must be an error")
	}
}

func TestPredictionsGetIDsThatDoNotClash(t *testing.T) {
	d := &doc.Document{Text: text, Gold: &doc.Gold{}}
	binds := doc.Trigger{Span: d.Span(12, 17)}
	d.Entities = []doc.Entity{
		{ID: "0", Type: "Cell line", Span: d.Span(12, 22), Refs: []string{"Gene:1"}},
		{ID: "T3", Type: "Entity", Span: d.Span(30, 34), Secondary: true},
		{ID: "T1", Type: "Protein", Span: d.Span(0, 5)},
	}
	d.Events = []doc.Event{
		{ID: "E1", Type: "Binding", Trigger: binds, Args: []doc.Arg{{Role: "Theme", Ref: "0"}, {Role: "Theme", Ref: "T1"}}, Modifiers: []string{"Negation"}},
		{ID: "x", Type: "Binding", Trigger: binds, Args: []doc.Arg{{Role: "Site", Ref: "T3"}}},
		{ID: "E2", Type: "Regulation", Trigger: doc.Trigger{ID: "T1", Span: binds.Span}, Args: []doc.Arg{{Role: "Theme", Ref: "x"}}},
	}
	equal(t, ".a1", string(AppendA1(nil, d)), "T2\tCell_line 12 22\tbinds IL-2\nN1\tReference T2 Gene:1\tbinds IL-2\nT1\tProtein 0 5\tNF-κB\n")
	equal(t, ".a2", string(AppendA2(nil, d)), "T3\tEntity 30 34\ttail\nT4\tBinding 12 17\tbinds\nT5\tRegulation 12 17\tbinds\n"+
		"E1\tBinding:T4 Theme:T2 Theme2:T1\nE3\tBinding:T4 Site:T3\nE2\tRegulation:T5 Theme:E3\nM1\tNegation E1\n")
}

func FuzzAnnotations(f *testing.F) {
	f.Add(a1 + a2)
	f.Add("T1\tX 3 5;0 2\nE1\tX:T1 Theme:T1 Theme:E2\nE2\tX:T1\n#\tNote *\tx")
	parse := func(content string) (*doc.Document, error) {
		lines, err := parseLines("d.ann", content, false)
		if err != nil {
			return nil, err
		}
		a, d := &annotations{lines: lines, hasEntities: true, hasGold: true, brat: true}, &doc.Document{}
		if err := a.chooseReading(d, text); err != nil {
			return nil, err
		}
		return d, a.build(d)
	}
	f.Fuzz(func(t *testing.T, content string) {
		d, err := parse(strings.ToValidUTF8(content, "?"))
		if err != nil {
			return
		}
		written := string(AppendAnn(nil, d))
		again, err := parse(written)
		if err != nil {
			t.Fatalf("%v in\n%s", err, written)
		}
		if rewritten := string(AppendAnn(nil, again)); !slices.Equal(tidyLines(rewritten), tidyLines(written)) {
			t.Fatalf("%s\ncame back as\n%s", written, rewritten)
		}
	})
}
