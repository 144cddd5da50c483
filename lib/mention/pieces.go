package mention

import (
	"iter"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// piece is a token or a part of one. A mention is a run of pieces.
type piece = segment.Token

// These bound the memory that one sentence, and one entry of a cache, can take.
const (
	maxPieces = 1024
	maxLength = 64
)

// cutter cuts text into pieces. Its zero value is ready for use.
type cutter struct {
	segmenter segment.Segmenter
	pieces    []piece
}

// sentences yields the pieces of each sentence, which the next overwrites. Any
// entities of the document have no say in them, as new text has none.
func (c *cutter) sentences(d *doc.Document) iter.Seq[[]piece] {
	return func(yield func([]piece) bool) {
		for s := range c.segmenter.Sentences(&doc.Document{Text: d.Text, Meta: d.Meta}) {
			c.pieces = c.pieces[:0]
			for _, token := range s.Tokens {
				c.cut(token)
			}
			for pieces := range slices.Chunk(c.pieces, maxPieces) {
				if !yield(pieces) {
					return
				}
			}
		}
	}
}

func (c *cutter) cut(token segment.Token) {
	text, from := token.Text, 0
	for i := 1; i < len(text) && len(text) <= maxLength; i++ {
		if (!isAlnum(text[i-1]) || !isAlnum(text[i])) && (standsAlone(text, i-1) || standsAlone(text, i)) {
			c.pieces, from = append(c.pieces, c.segmenter.Part(token, from, i)), i
		}
	}
	if from > 0 {
		token = c.segmenter.Part(token, from, len(text))
	}
	c.pieces = append(c.pieces, token)
}

// standsAlone reports whether a byte of a token is a mark at which a name may
// end, as in "CD4+", "p53-/-" and "Jak1/3".
func standsAlone(token string, i int) bool {
	switch last := i+1 == len(token); token[i] {
	case '-':
		return i == 0 || last || !isAlnum(token[i-1]) || !isAlnum(token[i+1])
	case '.': // p50.p65, but not PU.1 or e.g.
		return i > 2 && !last && !isDigit(token[i+1])
	}
	return strings.IndexByte("+/:,*()[]{}", token[i]) >= 0
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' || c >= 0x80 }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}
