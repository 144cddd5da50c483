// Package bratconf writes the annotation.conf that declares to brat the types,
// roles and attributes of a folder's documents.
package bratconf

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
)

type set = map[string]bool

// Conf gathers what documents use.
type Conf struct {
	entities          set
	events, relations map[string]set // the roles of each type
	groups            set            // symmetric relations
	attributes        map[string]set // the values of each
}

// New returns a Conf that declares nothing.
func New() *Conf { return &Conf{set{}, map[string]set{}, map[string]set{}, set{}, map[string]set{}} }

// Add declares what a document's .ann file uses.
func (c *Conf) Add(d *doc.Document) {
	v := view.Of(d)
	for _, e := range v.Entities {
		c.entities[word(e.Type)] = true
		c.addRemarks(e.Remarks)
	}
	for _, e := range v.Events {
		declare(c.events, e.Type, "")
		for _, a := range e.Args {
			declare(c.events, e.Type, a.Role)
		}
		for _, m := range e.Modifiers {
			declare(c.attributes, m, "")
		}
	}
	for _, r := range v.Gold.Relations {
		for _, a := range r.Args {
			if a.Role == "" {
				c.groups[word(r.Type)] = true
			} else {
				declare(c.relations, r.Type, view.Role(a))
			}
		}
	}
	if len(v.Gold.Equivs) > 0 {
		c.groups["Equiv"] = true
	}
	c.addRemarks(v.Gold.Remarks)
}

func (c *Conf) addRemarks(remarks []doc.Remark) {
	for _, r := range remarks {
		if r.Kind == doc.Attribute {
			declare(c.attributes, r.Type, r.Value)
		}
	}
}

func declare(sets map[string]set, name, member string) {
	if name = word(name); sets[name] == nil {
		sets[name] = set{}
	}
	if member != "" {
		sets[name][word(member)] = true
	}
}

// word spells a name as standoff does.
func word(name string) string {
	return strings.Clone(strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) {
			return '_'
		}
		return c
	}, name))
}

// Bytes returns the file. It lets any role take anything any number of times,
// so that it forbids no correction.
func (c *Conf) Bytes() []byte {
	var b strings.Builder
	list := func(members set, suffix string) string {
		return strings.Join(slices.Sorted(maps.Keys(members)), suffix+", ") + suffix
	}
	b.WriteString("[entities]\n\n")
	for _, name := range slices.Sorted(maps.Keys(c.entities)) {
		fmt.Fprintln(&b, name)
	}
	b.WriteString("\n[relations]\n\n<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>\n")
	for _, name := range slices.Sorted(maps.Keys(c.groups)) {
		fmt.Fprintf(&b, "%s\tArg1:<ANY>, Arg2:<ANY>, <REL-TYPE>:symmetric-transitive\n", name)
	}
	for _, name := range slices.Sorted(maps.Keys(c.relations)) {
		fmt.Fprintf(&b, "%s\t%s\n", name, list(c.relations[name], ":<ANY>"))
	}
	b.WriteString("\n[events]\n\n")
	for _, name := range slices.Sorted(maps.Keys(c.events)) {
		if b.WriteString(name); len(c.events[name]) > 0 {
			b.WriteString("\t" + list(c.events[name], "*:<ANY>"))
		}
		b.WriteString("\n")
	}
	b.WriteString("\n[attributes]\n\n")
	for _, name := range slices.Sorted(maps.Keys(c.attributes)) {
		if b.WriteString(name + "\tArg:<ANY>"); len(c.attributes[name]) > 0 {
			b.WriteString(", Value:" + strings.Join(slices.Sorted(maps.Keys(c.attributes[name])), "|"))
		}
		b.WriteString("\n")
	}
	return []byte(b.String())
}
