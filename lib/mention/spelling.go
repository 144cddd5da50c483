package mention

import (
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/wordvec"
)

const (
	spellingWidth = 64
	spellingRows  = 1 << 14
	inputWidth    = wordvec.Width + spellingWidth
)

// hash is a running FNV-1a hash. Its first value tells kinds of feature apart.
type hash uint32

func (h hash) with(c byte) hash { return (h ^ hash(c)) * 16777619 }

func (h hash) withLower(s string) hash {
	for i := range len(s) {
		h = h.with(lower(s[i]))
	}
	return h
}

func seed(kind int) hash { return 2166136261 + hash(kind)*0x9e3779b9 }

// nameOf hashes a run of pieces, ignoring case, spaces and inner hyphens, so that
// "NF-kappa B" and "NFkappaB" are one name.
func nameOf(pieces ...piece) hash {
	h := seed(0)
	for i, p := range pieces {
		for j := range len(p.Text) {
			atEdge := i+j == 0 || i+1 == len(pieces) && j+1 == len(p.Text)
			if c := p.Text[j]; c != ' ' && (c != '-' || atEdge) {
				h = h.with(lower(c))
			}
		}
	}
	return h
}

// names is the sorted hashes of what a model knows about names: a name's own hash
// if a dictionary lists it, that hash marked asSymbol if it is an entry's symbol,
// and marked as each class that it had in training.
type names = doc.Packed

const asSymbol = -1

func (h hash) as(class int) hash { return h.with(0) + hash(class) }

// knows guesses a few times where a hash should lie, since hashes are spread evenly, and walks from there.
func knows(n names, h hash) bool {
	at := 0
	for range min(len(n), 3) {
		at = min(max(at+int((int64(h)-int64(n[at]))*int64(len(n))>>32), 0), len(n)-1)
	}
	for at > 0 && n[at] > uint32(h) {
		at--
	}
	for at < len(n) && n[at] < uint32(h) {
		at++
	}
	return at < len(n) && n[at] == uint32(h)
}

// appendSpelling appends the rows of the spelling table for a piece. The first
// stands for the piece itself, and the rest for what it shares with others.
func appendSpelling(rows []int32, word string, known names) []int32 {
	add := func(h hash) { rows = append(rows, int32((h^h>>15)%spellingRows)) }
	word = word[:min(len(word), maxLength)]
	n, outline, stem := len(word), shape(seed(1), word, 1), 0
	add(seed(2).withLower(word))
	add(outline)
	add(shape(seed(3), word[:min(n, 12)], 4))
	add(shape(seed(4), word[:1], 1).with(byte(min(n, 12))))
	for length := 2; length <= 4; length++ {
		add(seed(5).withLower(word[:min(n, length)]).with(byte(length)))
		add(seed(6).withLower(word[max(n-length, 0):]).with(byte(length)))
	}
	for stem < n && isAlnum(word[stem]) && !isDigit(word[stem]) {
		stem++
	}
	add(seed(7).withLower(word[:stem])) // "IL" of "IL-2"
	listings := listingsOf(word, known)
	add(seed(9).with(listings).with(byte(min(n, 4))))
	if listings&isListed != 0 {
		add(seed(8))
		add(outline.with(0))
	}
	if bare := strings.TrimLeft(word, "hmprs-"); len(bare) < n && len(bare) > 2 && isUpper(bare[0]) && knows(known, nameOf(piece{Text: bare})) {
		add(seed(10)) // pStat3, rhIL-2
	}
	return rows
}

const isListed = 1 << 4

// listingsOf has a bit for each way in which the dictionary may have a word. One
// that it has with an index after it, as it has Akt, tends to name a family.
func listingsOf(word string, known names) (bits byte) {
	name := nameOf(piece{Text: word})
	listed := knows(known, name)
	for _, has := range [...]bool{
		listed, listed && knows(known, name.as(asSymbol)),
		knows(known, name.with('1').as(asSymbol)), knows(known, name.with('a').as(asSymbol)), knows(known, name.with('2')),
	} {
		bits = bits<<1 | byte(indicator(has))
	}
	return bits
}

// shape hashes the kinds of a word's characters, up to so many of each run: "Xx-0" for "Bcl-2".
func shape(h hash, word string, longest int) hash {
	run, before := 0, byte(0)
	for _, c := range []byte(word) {
		switch {
		case isUpper(c):
			c = 'X'
		case isLower(c):
			c = 'x'
		case isDigit(c):
			c = '0'
		}
		if run++; c != before {
			run, before = 1, c
		}
		if run <= longest {
			h = h.with(c)
		}
	}
	return h
}
