package syntax

import (
	"strings"

	"github.com/evpipe/evpipe/lib/wordvec"
)

const (
	spellingWidth = 64
	inputWidth    = wordvec.Width + spellingWidth

	// The first rows of the spelling table say which treebank's conventions hold.
	maxTreebanks = 16
	spellingRows = 1 << 14
)

// spelling lists the rows of the spelling table for a folded word.
func spelling(word string, treebank int) [9]int32 {
	var buffer [32]byte
	n, tail := len(word), strings.LastIndexAny(word, "-/")+1
	return [...]int32{
		int32(treebank),
		spellingRow(1, wordvec.AppendKey(buffer[:0], word[max(n-1, 0):])),
		spellingRow(2, wordvec.AppendKey(buffer[:0], word[max(n-2, 0):])),
		spellingRow(3, wordvec.AppendKey(buffer[:0], word[max(n-3, 0):])),
		spellingRow(4, wordvec.AppendKey(buffer[:0], word[max(n-4, 0):])),
		spellingRow(5, wordvec.AppendKey(buffer[:0], word[:min(n, 3)])),
		spellingRow(6, appendShape(buffer[:0], word[:min(n, 24)], 6)),
		spellingRow(7, append(appendShape(buffer[:0], word[tail:], 3), byte(min(tail, 1)))),
		spellingRow(8, append(appendShape(buffer[:0], word, 2), byte(min(n, 8)))),
	}
}

// spellingRow hashes with FNV-1a.
func spellingRow(feature uint32, value []byte) int32 {
	h := 2166136261 + feature*0x9e3779b9
	for _, c := range value {
		h = (h ^ uint32(c)) * 16777619
	}
	return int32(maxTreebanks + (h^h>>15)%(spellingRows-maxTreebanks))
}

// appendShape appends the classes of the first runs of characters: "Xx-0" for "Bcl-2".
func appendShape(shape []byte, word string, runs int) []byte {
	for i := 0; i < len(word) && len(shape) < runs; i++ {
		c := word[i]
		switch {
		case 'A' <= c && c <= 'Z':
			c = 'X'
		case 'a' <= c && c <= 'z' || c >= 0x80:
			c = 'x'
		case '0' <= c && c <= '9':
			c = '0'
		}
		if len(shape) == 0 || shape[len(shape)-1] != c {
			shape = append(shape, c)
		}
	}
	return shape
}
