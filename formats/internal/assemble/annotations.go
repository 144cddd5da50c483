package assemble

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// Annotations are those of one document, still with the ids of their file,
// which may have any form or be missing.
type Annotations struct {
	Entities  []doc.Entity // the secondary ones are answers; the others are given
	Events    []doc.Event
	Equivs    [][]string
	Relations []doc.Relation
}

// Attach gives the annotations to a document, with ids that standoff allows.
// Without any, the document's entities count as not looked for.
func (a *Annotations) Attach(d *doc.Document, note func(what string)) {
	renamed := a.rename()
	resolve := func(ref *string) bool {
		id, known := renamed[*ref]
		if known {
			*ref = id
		}
		return known
	}
	resolveArgs := func(args []doc.Arg) bool {
		all := true
		for i := range args {
			all = resolve(&args[i].Ref) && all
		}
		return all
	}
	gold := &doc.Gold{Events: append([]doc.Event{}, a.Events...)}
	for _, e := range gold.Events {
		resolveArgs(e.Args) // Check names any that is missing
	}
	for _, e := range a.Entities {
		if e.Secondary {
			e.Secondary = false
			gold.Entities = append(gold.Entities, e)
		} else {
			d.Entities = append(d.Entities, e)
		}
	}
	for _, group := range a.Equivs {
		if !slices.ContainsFunc(group, func(ref string) bool { return !strings.HasPrefix(renamed[ref], "T") }) {
			for i := range group {
				resolve(&group[i])
			}
			gold.Equivs = append(gold.Equivs, group)
		} else {
			note(Unanchored)
		}
	}
	for _, r := range a.Relations {
		if r.Type == "" || len(r.Args) < 2 || !resolveArgs(r.Args) {
			note(Unanchored)
			continue
		}
		r.ID = "R" + strconv.Itoa(len(gold.Relations)+1)
		gold.Relations = append(gold.Relations, r)
	}
	if len(gold.Events)+len(gold.Entities)+len(gold.Equivs)+len(gold.Relations) > 0 {
		d.Gold = gold
	}
}

// What readers note that they leave out.
const (
	Unanchored = "relations that do not join mentions in the text"
	Untyped    = "annotations without a type or a place in the text"
)

// rename keeps each id that is well formed and new, and returns the id now of each id before.
func (a *Annotations) rename() map[string]string {
	type slot struct {
		id     *string
		prefix string
	}
	var slots, pending []slot
	for i := range a.Entities {
		slots = append(slots, slot{&a.Entities[i].ID, "T"})
	}
	for i := range a.Events {
		slots = append(slots, slot{&a.Events[i].ID, "E"})
	}
	renamed, taken := make(map[string]string, len(slots)), make(map[string]bool, len(slots))
	for _, s := range slots {
		if number, ok := strings.CutPrefix(*s.id, s.prefix); ok && IsNumber(number) && !taken[*s.id] {
			renamed[*s.id], taken[*s.id] = *s.id, true
		} else {
			pending = append(pending, s)
		}
	}
	last := map[string]int{}
	for _, s := range pending {
		var id string
		for id == "" || taken[id] {
			last[s.prefix]++
			id = s.prefix + strconv.Itoa(last[s.prefix])
		}
		if _, known := renamed[*s.id]; !known && *s.id != "" {
			renamed[*s.id] = id
		}
		*s.id = id
	}
	return renamed
}

// Arg reads a role that may end in its number, such as "Theme2".
func Arg(role, ref string) doc.Arg {
	name := strings.TrimRight(role, "0123456789")
	n, err := strconv.Atoi(role[len(name):])
	if err != nil || name == "" {
		return doc.Arg{Role: role, Ref: ref}
	}
	return doc.Arg{Role: name, Ref: ref, N: n}
}

// Score reads a probability. Anything else is no score.
func Score(text string) float32 {
	if p, err := strconv.ParseFloat(text, 32); err == nil && p > 0 && p <= 1 {
		return float32(p)
	}
	return 0
}
