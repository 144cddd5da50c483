package doc

import (
	"sort"
	"unicode/utf8"
)

// Offsets converts between code points and bytes of one text.
type Offsets struct {
	text   string
	starts []int32 // the byte at which each code point starts, then len(text); nil for ASCII
}

// NewOffsets indexes a text.
func NewOffsets(text string) *Offsets {
	o := &Offsets{text: text}
	if n := utf8.RuneCountInString(text); n != len(text) {
		o.starts = make([]int32, 0, n+1)
		for i := range text {
			o.starts = append(o.starts, int32(i))
		}
		o.starts = append(o.starts, int32(len(text)))
	}
	return o
}

// Len is the length of the text in code points.
func (o *Offsets) Len() int {
	if o.starts == nil {
		return len(o.text)
	}
	return len(o.starts) - 1
}

// Byte converts an offset between 0 and Len to bytes.
func (o *Offsets) Byte(point int) int {
	if o.starts == nil {
		return point
	}
	return int(o.starts[point])
}

// Point converts a byte offset to code points, rounding up inside a character.
func (o *Offsets) Point(b int) int {
	if o.starts == nil {
		return b
	}
	return sort.Search(len(o.starts), func(i int) bool { return int(o.starts[i]) >= b })
}

// Slice returns the text between two offsets.
func (o *Offsets) Slice(start, end int) string { return o.text[o.Byte(start):o.Byte(end)] }

// Holds reports whether the two offsets are in order and within the text.
func (o *Offsets) Holds(start, end int) bool { return 0 <= start && start <= end && end <= o.Len() }
