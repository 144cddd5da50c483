package standoff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// ids hands out the ids of one document's lines. An annotation keeps its own
// unless standoff cannot hold it, as it cannot the plain numbers of BioC.
type ids struct {
	reserved map[string]bool // every id that the document mentions
	claimed  map[string]bool
	renamed  map[string]string
	last     map[string]int // the last number given out, by letter
}

func newIDs(entities []doc.Entity, content *doc.Gold) *ids {
	s := &ids{map[string]bool{}, map[string]bool{}, map[string]string{}, map[string]int{}}
	entities = slices.Concat(entities, content.Entities)
	remarks := slices.Clone(content.Remarks)
	for _, e := range entities {
		s.reserved[e.ID] = true
		remarks = append(remarks, e.Remarks...)
	}
	for _, r := range remarks {
		s.reserved[r.ID] = true
	}
	for _, e := range content.Events {
		s.reserved[e.ID], s.reserved[e.Trigger.ID] = true, true
		for _, id := range e.ModifierIDs {
			s.reserved[id] = true
		}
	}
	for _, r := range content.Relations {
		s.reserved[r.ID] = true
	}
	for _, e := range entities {
		s.rename(e.ID, "T")
	}
	for _, e := range content.Events {
		s.rename(e.ID, "E")
	}
	for _, r := range content.Relations {
		if _, isSpanOrEvent := s.renamed[r.ID]; !isSpanOrEvent {
			s.rename(r.ID, "R")
		}
	}
	return s
}

// isID reports whether a line that starts with one of the letters can have the id.
func isID(id, letters string) bool {
	return id != "" && strings.IndexByte(letters, id[0]) >= 0 && !strings.Contains(id, ":") && oneWord(id) == id
}

func (s *ids) rename(id, letter string) {
	if isID(id, letter) {
		s.renamed[id] = id
	} else if id != "" {
		s.renamed[id] = s.fresh(letter)
	}
}

// of returns the id under which an annotation is written.
func (s *ids) of(id string) string {
	if renamed, ok := s.renamed[id]; ok {
		return renamed
	}
	return oneWord(id)
}

// claim returns the id if it is fit and free, or else a fresh one.
func (s *ids) claim(id, letters string) string {
	if !isID(id, letters) || s.claimed[id] {
		return s.fresh(letters[:1])
	}
	s.claimed[id] = true
	return id
}

func (s *ids) fresh(letter string) string {
	for {
		s.last[letter]++
		if id := letter + strconv.Itoa(s.last[letter]); !s.reserved[id] {
			return id
		}
	}
}
