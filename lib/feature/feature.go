// Package feature describes tokens, edges and events to the learners, as lists
// of 32-bit hashes. It finds the candidates of a sentence and packs those of
// their features that depend on the text alone; the features that depend on
// predictions are made on demand from a Sentence. A model may have a Sieve, which
// first drops the least likely sentences and candidates.
//
// Each word is hashed once, to an atom, and a feature mixes a template's name
// with atoms. A feature that is listed n times has the value n.
package feature

import (
	"math/bits"
	"strconv"
	"strings"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Version changes whenever the features do, so that no model meets features
// that it was not trained on.
const Version = 1

// atom is a hashed string, a small number, or a sequence of atoms.
type atom uint64

// list collects features. With names it also remembers what everything means.
type list struct {
	hashes []uint32
	names  *names
	// The few strings that recur: templates, and the parser's tags and labels.
	templates, symbols hashCache
}

type names struct {
	atoms    map[atom]string
	features map[uint32]string
}

func (n *names) of(a atom) string {
	if name, ok := n.atoms[a]; ok {
		return name
	}
	return strconv.Itoa(int(int64(a)))
}

func mix(a, b atom) atom {
	hi, lo := bits.Mul64(uint64(a)^0x9e3779b97f4a7c15, uint64(b)^0xd1b54a32d192ed03)
	return atom(hi ^ lo)
}

// hashCache remembers the hashes of strings by their addresses.
type hashCache [512]struct {
	text string
	hash atom
}

func (h *hashCache) of(s string) atom {
	address := unsafe.StringData(s)
	c := &h[(uintptr(unsafe.Pointer(address))/3+uintptr(len(s)))%uintptr(len(h))]
	if unsafe.StringData(c.text) != address || len(c.text) != len(s) || s == "" {
		c.text, c.hash = s, atom(xxh3.HashString(s))
	}
	return c.hash
}

// symbol is atom for a string from a small set.
func (l *list) symbol(s string) atom {
	if l.names != nil {
		return l.atom(s)
	}
	return l.symbols.of(s)
}

func (l *list) atom(s string) atom {
	a := atom(xxh3.HashString(s))
	if l.names != nil {
		l.names.atoms[a] = s
	}
	return a
}

// join appends an atom to a sequence, which starts as 0.
func (l *list) join(sequence, next atom) atom {
	a := mix(sequence, next)
	if l.names != nil {
		l.names.atoms[a] = strings.TrimPrefix(l.names.of(sequence)+" "+l.names.of(next), "0 ")
	}
	return a
}

func (l *list) add(template string, atoms ...atom) {
	h := l.templates.of(template)
	for _, a := range atoms {
		h = mix(h, a)
	}
	l.hashes = append(l.hashes, uint32(h))
	if l.names != nil {
		l.names.record(uint32(h), template, atoms)
	}
}

func (n *names) record(hash uint32, template string, atoms []atom) {
	separator := "="
	for _, a := range atoms {
		template += separator + n.of(a)
		separator = "|"
	}
	n.features[hash] = template
}

// addValue adds a real-valued feature between 0 and 1, in steps of a third.
func (l *list) addValue(value float32, template string, atoms ...atom) {
	for range int(3*value + 0.5) {
		l.add(template, atoms...)
	}
}

func flag(b bool) atom {
	if b {
		return 1
	}
	return 0
}

// bucket keeps small distances and blurs large ones, with their sign.
func bucket(n int) atom {
	switch {
	case n < 0:
		return -bucket(-n)
	case n <= 4:
		return atom(n)
	case n <= 7:
		return 5
	case n <= 12:
		return 8
	case n <= 20:
		return 13
	}
	return 21
}

// grade turns a reliability or a probability into one of seven levels.
func grade(p float32) atom {
	level := atom(0)
	for _, bound := range [...]float32{0, 0.04, 0.1, 0.2, 0.4, 0.65} {
		level += flag(p > bound)
	}
	return level
}

// odds cuts a probability finer than grade does, and up to near certainty.
func odds(p float32) (level atom) {
	for _, bound := range [...]float32{0.07, 0.12, 0.2, 0.3, 0.42, 0.55, 0.7, 0.82, 0.92, 0.97} {
		level += flag(p > bound)
	}
	return level
}
