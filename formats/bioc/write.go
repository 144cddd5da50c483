package bioc

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
)

// Header and Footer stand around the documents of a collection.
const (
	Header = xml.Header + `<!DOCTYPE collection SYSTEM "BioC.dtd">` + "\n" +
		`<collection><source>evpipe</source><date/><key/><infon key="offsets">characters</infon>` + "\n"
	Footer = "</collection>\n"
)

type writer struct{ *bytes.Buffer }

// Append appends a document, with a passage for each section. Its offsets count
// characters, as those of most BioC files do.
func Append(buf []byte, d *doc.Document) ([]byte, error) {
	w, v := writer{bytes.NewBuffer(buf)}, view.Of(d)
	meta := v.About()
	w.printf("<document><id>%s</id>", d.ID)
	for _, infon := range [][2]string{
		{"title", meta.Title}, {"journal", meta.Journal}, {"year", meta.Year.String()},
		{"article-id_pmid", meta.PMID}, {"article-id_pmc", meta.PMCID}, {"article-id_doi", meta.DOI},
	} {
		w.infon(infon[0], infon[1])
	}
	marks, triggers := marksOf(v)
	for _, p := range passagesOf(v) {
		w.printf("\n<passage>")
		w.infon(typeKey, p.Name)
		w.printf("<offset>%s</offset><text>%s</text>", fmt.Sprint(p.Start), d.Slice(p.Start, p.End))
		for ; len(marks) > 0 && marks[0].Start < p.End; marks = marks[1:] {
			w.annotation(marks[0])
		}
		w.printf("</passage>")
	}
	for i, e := range v.Events {
		w.printf("\n"+`<relation id="%s">`, e.ID)
		w.infon(typeKey, e.Type)
		w.infon(scoreKey, view.Score(e.Score))
		for _, m := range e.Modifiers {
			w.infon(m, yes)
		}
		w.nodes(append([]doc.Arg{{Role: triggerRole, Ref: triggers[i]}}, e.Args...))
	}
	relations := slices.Clone(v.Gold.Relations)
	for _, group := range v.Gold.Equivs {
		r := doc.Relation{Type: equivType}
		for _, id := range group {
			r.Args = append(r.Args, doc.Arg{Ref: id})
		}
		relations = append(relations, r)
	}
	for i, r := range relations {
		w.printf("\n"+`<relation id="%s">`, cmp.Or(r.ID, fmt.Sprint("relation-", i+1)))
		w.infon(typeKey, r.Type)
		w.nodes(r.Args)
	}
	w.printf("</document>\n")
	return w.Bytes(), nil
}

// marksOf lists the entities and the triggers by their starts, and the id of each event's trigger.
func marksOf(v *view.View) (marks []doc.Entity, triggers []string) {
	marks = slices.Clone(v.Entities)
	for _, e := range v.Events {
		id := e.ID + "-trigger"
		marks, triggers = append(marks, doc.Entity{ID: id, Type: e.Type, Span: e.Trigger.Span}), append(triggers, id)
	}
	slices.SortStableFunc(marks, func(a, b doc.Entity) int { return cmp.Compare(a.Start, b.Start) })
	return marks, triggers
}

// passagesOf covers the text, but for the line breaks between sections.
func passagesOf(v *view.View) []doc.Section {
	passages := []doc.Section{{Name: unnamedSection}}
	for _, s := range v.Sections() {
		if last := &passages[len(passages)-1]; s.Start == last.Start {
			last.Name = s.Name
		} else if s.Start < v.Offsets().Len() {
			passages = append(passages, s)
		}
	}
	passages[len(passages)-1].End = v.Offsets().Len()
	ends := make([]int, len(passages)) // of the last annotation that ends in each
	reach := func(s doc.Span) {
		for _, part := range view.Parts(s) {
			for _, character := range []int{part.Start, max(part.Start, part.End-1)} {
				i := sort.Search(len(passages), func(i int) bool { return passages[i].Start > character }) - 1
				ends[i] = max(ends[i], character+1)
			}
		}
	}
	for _, e := range v.Entities {
		reach(e.Span)
	}
	for _, e := range v.Events {
		reach(e.Trigger.Span)
	}
	for i, next := range passages[1:] {
		text := v.Slice(passages[i].Start, next.Start)
		passages[i].End = max(ends[i], next.Start-(len(text)-len(strings.TrimRight(text, "\n"))))
	}
	return passages
}

// printf escapes its arguments.
func (w writer) printf(format string, args ...string) {
	for _, arg := range args {
		before, after, _ := strings.Cut(format, "%s")
		w.WriteString(before)
		_ = xml.EscapeText(w, []byte(arg)) // a buffer takes everything
		format = after
	}
	w.WriteString(format)
}

func (w writer) infon(key, value string) {
	if value != "" {
		w.printf(`<infon key="%s">%s</infon>`, key, value)
	}
}

func (w writer) annotation(e doc.Entity) {
	w.printf("\n"+`<annotation id="%s">`, e.ID)
	w.infon(typeKey, e.Type)
	w.infon(refsKey, strings.Join(e.Refs, ";"))
	w.infon(scoreKey, view.Score(e.Score))
	if e.Secondary {
		w.infon(secondaryKey, yes)
	}
	for _, part := range view.Parts(e.Span) {
		fmt.Fprintf(w, `<location offset="%d" length="%d"/>`, part.Start, part.End-part.Start)
	}
	w.printf("<text>%s</text></annotation>", e.Text)
}

// nodes ends a relation.
func (w writer) nodes(args []doc.Arg) {
	for _, a := range args {
		w.printf(`<node refid="%s" role="%s"/>`, a.Ref, view.Role(a))
	}
	w.printf("</relation>")
}
