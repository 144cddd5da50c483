// Package view shows a document's results as writers need them: the events
// with their arguments looked up, in their sentences, and in words.
package view

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// The modifiers that writers for people treat specially.
const (
	Negation    = "Negation"
	Speculation = "Speculation"
)

// View is a document's predictions or, where it has none, its gold.
type View struct {
	*doc.Document
	Entities []doc.Entity // an answer, such as a Site, is Secondary
	Events   []doc.Event
	Gold     *doc.Gold // empty if the events are predictions

	entities map[string]*doc.Entity
	events   map[string]*doc.Event
	sections []doc.Section // by start
}

// Of returns the view of a document that has passed its Check.
func Of(d *doc.Document) *View {
	v := &View{Document: d, Entities: d.Entities, Events: d.Events, Gold: &doc.Gold{}}
	if d.Events == nil && d.Gold != nil {
		v.Gold, v.Events, v.Entities = d.Gold, d.Gold.Events, slices.Concat(d.Entities, d.Gold.Entities)
		for i := len(d.Entities); i < len(v.Entities); i++ {
			v.Entities[i].Secondary = true
		}
	}
	v.entities, v.events = make(map[string]*doc.Entity, len(v.Entities)), make(map[string]*doc.Event, len(v.Events))
	for i := range v.Entities {
		v.entities[v.Entities[i].ID] = &v.Entities[i]
	}
	for i := range v.Events {
		v.events[v.Events[i].ID] = &v.Events[i]
	}
	v.sections = slices.Clone(v.About().Sections)
	slices.SortStableFunc(v.sections, func(a, b doc.Section) int { return cmp.Compare(a.Start, b.Start) })
	return v
}

// Entity returns the entity that has an id, or nil.
func (v *View) Entity(id string) *doc.Entity { return v.entities[id] }

// Event returns the event that has an id, or nil.
func (v *View) Event(id string) *doc.Event { return v.events[id] }

// Containers lists, by the id of each inner event, the events that take it as an argument.
func (v *View) Containers() map[string][]*doc.Event {
	containers := map[string][]*doc.Event{}
	for i := range v.Events {
		for _, a := range v.Events[i].Args {
			if v.events[a.Ref] != nil {
				containers[a.Ref] = append(containers[a.Ref], &v.Events[i])
			}
		}
	}
	return containers
}

// SpanOf returns the span of the entity or the trigger that an argument names.
func (v *View) SpanOf(a doc.Arg) doc.Span {
	if e := v.events[a.Ref]; e != nil {
		return e.Trigger.Span
	}
	return v.entities[a.Ref].Span
}

var corpusID = regexp.MustCompile(`^(?:PMID[-:_]?(\d+)$|PMC-?(\d+)(?:$|[-.]))`)

// About returns the document's Meta, with the PubMed or PMC id that its own id may hold.
func (v *View) About() (meta doc.Meta) {
	if v.Meta != nil {
		meta = *v.Meta
	}
	if meta.PMID != "" || meta.PMCID != "" || !strings.HasPrefix(v.ID, "PM") {
		return meta
	}
	if m := corpusID.FindStringSubmatch(v.ID); m != nil && m[1] != "" {
		meta.PMID = m[1]
	} else if m != nil {
		meta.PMCID = "PMC" + m[2]
	}
	return meta
}

// Link is the address of the document at PubMed or PubMed Central, or "".
func (v *View) Link() string {
	meta := v.About()
	if _, err := strconv.ParseUint(meta.PMID, 10, 64); err == nil {
		return "https://pubmed.ncbi.nlm.nih.gov/" + meta.PMID + "/"
	}
	if number := strings.TrimPrefix(meta.PMCID, "PMC"); number != "" && strings.Trim(number, "0123456789") == "" {
		return "https://pmc.ncbi.nlm.nih.gov/articles/PMC" + number + "/"
	}
	return ""
}

// Section names the section in which an offset lies, or returns "".
func (v *View) Section(offset int) string {
	i := sort.Search(len(v.sections), func(i int) bool { return v.sections[i].Start > offset }) - 1
	if i < 0 || offset >= v.sections[i].End {
		return ""
	}
	return v.sections[i].Name
}

// Sections are the document's, in the order of their starts.
func (v *View) Sections() []doc.Section { return v.sections }

// Parts are the stretches of a span.
func Parts(s doc.Span) []doc.Range {
	if len(s.Fragments) > 0 {
		return s.Fragments
	}
	return []doc.Range{{Start: s.Start, End: s.End}}
}

// Role is an argument's role with its number, if it has one.
func Role(a doc.Arg) string {
	if a.N > 0 {
		return a.Role + strconv.Itoa(a.N)
	}
	return a.Role
}

// Score writes a probability in full, and none as "".
func Score(p float32) string {
	if p == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(p), 'f', -1, 32)
}
