// Package memo remembers what follows from a word alone, in bounded memory.
package memo

import (
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

// slots is enough for nine tokens in ten to be found.
const slots = 1 << 15

// Table holds a value for words that were seen lately. A word simply replaces the
// one that had its slot. Goroutines may share a Table, and its zero value is empty.
type Table[T any] struct {
	entries [slots]atomic.Pointer[entry[T]]
}

type entry[T any] struct {
	hash  uint64 // stands for the word, which would cost another fetch to compare
	value T
}

// Get returns the value for a word, which fill makes if need be. It never changes after that.
func (t *Table[T]) Get(word string, fill func(value *T, word string)) *T {
	return t.GetAs(word, 0, fill)
}

// GetAs is Get for a word that has a value for each of several uses.
func (t *Table[T]) GetAs(word string, use uint64, fill func(value *T, word string)) *T {
	hash := xxh3.HashString(word) + use*0x9e3779b97f4a7c15
	slot := &t.entries[hash%slots]
	e := slot.Load()
	if e == nil || e.hash != hash {
		e = &entry[T]{hash: hash}
		fill(&e.value, word)
		slot.Store(e)
	}
	return &e.value
}
