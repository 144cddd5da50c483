package bioc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// maxPadding bounds what a document's gaps may add to its text. Beyond it, as
// where passages overlap, a gap is one character and later offsets move.
const maxPadding = 1 << 20

// piece is the text of a passage or of a sentence.
type piece struct {
	text, section string
	offset        int
	continues     bool // the passage of the piece before
}

// mark is an annotation with the pieces of its passage.
type mark struct {
	annotation
	from, to int
}

// contents is a document without its hierarchy.
type contents struct {
	pieces    []piece
	marks     []mark
	relations []relation
}

func (p *part) document(r record.Record) (*doc.Document, error) {
	var c contents
	for i, passage := range p.Passages {
		from := len(c.pieces)
		name := p.sectionName(i)
		texts := passage.Sentences
		if strings.TrimSpace(passage.Text) != "" || len(texts) == 0 {
			texts = []part{passage}
		}
		for _, t := range texts {
			if t.Text != "" {
				c.pieces = append(c.pieces, piece{t.Text, name, int(t.Offset), len(c.pieces) > from})
			}
		}
		for _, holder := range append([]part{passage}, passage.Sentences...) {
			c.collect(r, holder, from)
		}
	}
	c.collect(r, *p, 0)
	id, meta := strings.TrimSpace(string(p.ID)), p.meta(c.pieces)
	reading := assemble.Settle(func(unit assemble.Unit) *assemble.Reading { return c.read(unit, id, meta) })
	if reading.Err != nil {
		misfit := c.marks[reading.Misfit]
		return nil, r.BadAt(misfit.at, fmt.Errorf("document %q, annotation %q: %w", id, misfit.ID, reading.Err))
	}
	c.annotations(reading.Spans).Attach(reading.Document, r.Note)
	return reading.Document, nil
}

// sectionName takes two passages that do not say what they are for a title and an abstract.
func (p *part) sectionName(passage int) string {
	name := p.Passages[passage].Infons.get("section_type", "section", typeKey)
	switch lower := strings.ToLower(name); {
	case lower == assemble.Title || lower == assemble.Abstract:
		return lower
	case name == "" && len(p.Passages) == 2:
		return []string{assemble.Title, assemble.Abstract}[passage]
	}
	return cmp.Or(name, unnamedSection)
}

// collect takes the annotations and relations of a part whose pieces start at from.
func (c *contents) collect(r record.Record, p part, from int) {
	for _, a := range p.Annotations {
		if from == len(c.pieces) || len(a.Locations) == 0 || a.Infons.get(typeKey) == "" {
			r.Note(assemble.Untyped)
		} else {
			c.marks = append(c.marks, mark{a, from, len(c.pieces)})
		}
	}
	c.relations = append(c.relations, p.Relations...)
}

func (p *part) meta(pieces []piece) doc.Meta {
	all := infons{}
	if len(p.Passages) > 0 {
		maps.Copy(all, p.Passages[0].Infons)
	}
	maps.Copy(all, p.Infons)
	meta := doc.Meta{
		Title:   all.get("title"),
		Journal: cmp.Or(string(p.Journal), all.get("journal")),
		Year:    assemble.Year(cmp.Or(all.get("year"), string(p.Year), string(p.Date))),
		PMID:    cmp.Or(all.get("article-id_pmid"), string(p.PMID)),
		PMCID:   assemble.PMCID(cmp.Or(all.get("article-id_pmc"), string(p.PMCID))),
		DOI:     all.get("article-id_doi"),
	}
	if len(pieces) > 0 && pieces[0].section == assemble.Title {
		meta.Title = strings.TrimSpace(pieces[0].text)
	}
	// Full texts are numbered by PubMed Central, and a title with an abstract by PubMed.
	switch id := string(p.ID); {
	case strings.HasPrefix(id, "PMC") && assemble.IsNumber(id[3:]):
		meta.PMCID = id
	case assemble.IsNumber(id) && len(id) > 3 && len(p.Passages) <= 2 && meta.PMID == "" && meta.PMCID == "":
		meta.PMID = id
	}
	return meta
}

// read lays the pieces out at their offsets, and places the marks on them.
func (c *contents) read(unit assemble.Unit, id string, meta doc.Meta) *assemble.Reading {
	var text assemble.Text
	rulers, starts := make([]assemble.Ruler, len(c.pieces)), make([]int, len(c.pieces))
	end, padding, overlap := 0, 0, false
	for i, p := range c.pieces {
		gap, filler := p.offset-end, "\n"
		if overlap = overlap || gap < 0; gap < 0 || gap > maxPadding-padding {
			gap = min(i, 1)
		}
		if p.continues {
			filler = " "
		}
		rulers[i] = assemble.NewRuler(p.text, unit)
		starts[i] = text.Place(p.section, strings.Repeat(filler, gap), p.text, p.continues)
		end, padding = p.offset+rulers[i].Length, padding+max(gap-1, 0)
	}
	reading := &assemble.Reading{Document: text.Document(id, meta)}
	for _, m := range c.marks {
		if !overlap { // so a mark may reach beyond its passage
			m.from, m.to = 0, len(c.pieces)
		}
		// point converts an offset by the piece that holds a character.
		point := func(offset, character int) int {
			i := m.from + max(sort.Search(m.to-m.from, func(i int) bool { return c.pieces[m.from+i].offset > character })-1, 0)
			if within := rulers[i].Point(offset - c.pieces[i].offset); within >= 0 {
				return starts[i] + within
			}
			return -1
		}
		parts := make([]doc.Range, len(m.Locations))
		for i, l := range m.Locations {
			start, end := int(l.Offset), int(l.Offset+l.Length)
			parts[i] = doc.Range{Start: point(start, start), End: point(end, end-1)}
		}
		reading.Add(parts, m.Text)
	}
	return reading
}

func (c *contents) annotations(spans []doc.Span) *assemble.Annotations {
	var a assemble.Annotations
	index, isTrigger := map[record.Scalar]int{}, map[int]bool{}
	for i, m := range c.marks {
		index[m.ID] = i
	}
	for _, r := range c.relations {
		kind, args, trigger := r.Infons.get(typeKey, "relation type", "relation"), []doc.Arg{}, -1
		for i, n := range r.Nodes {
			if at, known := index[n.RefID]; known && strings.EqualFold(string(n.Role), triggerRole) {
				trigger = at
			} else {
				args = append(args, assemble.Arg(cmp.Or(string(n.Role), fmt.Sprint("Arg", i+1)), string(n.RefID)))
			}
		}
		switch {
		case trigger >= 0:
			isTrigger[trigger] = true
			a.Events = append(a.Events, doc.Event{
				ID: string(r.ID), Type: cmp.Or(kind, c.marks[trigger].Infons.get(typeKey)), Trigger: doc.Trigger{Span: spans[trigger]},
				Args: args, Modifiers: r.Infons.flags(), Score: assemble.Score(r.Infons.get(scoreKey)),
			})
		case kind == equivType && len(args) > 1:
			var group []string
			for _, arg := range args {
				group = append(group, arg.Ref)
			}
			a.Equivs = append(a.Equivs, group)
		default:
			a.Relations = append(a.Relations, doc.Relation{Type: kind, Args: args})
		}
	}
	for i, m := range c.marks {
		if !isTrigger[i] {
			a.Entities = append(a.Entities, m.entity(spans[i]))
		}
	}
	return &a
}

func (a annotation) entity(span doc.Span) doc.Entity {
	e := doc.Entity{
		ID: string(a.ID), Type: a.Infons.get(typeKey), Span: span,
		Score: assemble.Score(a.Infons.get(scoreKey)), Secondary: a.Infons.get(secondaryKey) == yes,
	}
	for _, key := range slices.Sorted(maps.Keys(a.Infons)) {
		if assemble.IsRefKey(key) {
			e.Refs = append(e.Refs, assemble.Refs(e.Type+" "+key, a.Infons.get(key))...)
		}
	}
	return e
}

// flags lists the keys that are true.
func (i infons) flags() (keys []string) {
	for key, value := range i {
		if value == yes {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
