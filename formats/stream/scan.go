package stream

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
	"unsafe"
)

// maxDepth bounds the nesting of JSON values.
const maxDepth = 1000

// scanner walks through JSON and checks it. Most of a line only passes through a
// tool, and the libraries that bound nesting are several times slower at that.
// After a fault it is at the end, and gives zero values.
type scanner struct {
	data  []byte
	at    int
	depth int
	err   error
}

func (s *scanner) fail() {
	if s.err == nil {
		const reach = 12
		near := s.data[max(s.at-reach, 0):min(s.at+reach, len(s.data))]
		s.err = fmt.Errorf("unexpected value or syntax near %s", strings.ToValidUTF8(string(near), ""))
	}
	s.at = len(s.data)
}

// peek passes over white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if c := s.data[s.at]; c > ' ' || c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return c
		}
	}
	return 0
}

// take passes the next byte if it is c.
func (s *scanner) take(c byte) bool {
	if s.at < len(s.data) && s.data[s.at] == c {
		s.at++
		return true
	}
	return false
}

func (s *scanner) expect(c byte) {
	if s.peek(); !s.take(c) {
		s.fail()
	}
}

// open enters an array or an object, and reports whether it has an item. Null has none.
func (s *scanner) open(bracket byte) bool {
	if s.peek() == 'n' {
		s.word("null")
		return false
	}
	if s.expect(bracket); s.depth == maxDepth {
		s.err, s.at = fmt.Errorf("values are nested more than %d deep", maxDepth), len(s.data)
	}
	s.depth++
	return s.err == nil && !s.close(bracket)
}

func (s *scanner) close(bracket byte) bool {
	if s.peek(); !s.take(bracket + 2) { // ] and } come two after [ and {
		return false
	}
	s.depth--
	return true
}

// next follows an item of what open has entered, and reports whether there is another.
func (s *scanner) next(bracket byte) bool {
	if s.take(',') {
		return true
	}
	if !s.close(bracket) {
		s.expect(',')
		return s.err == nil
	}
	return false
}

// key reads the name of a member, up to its value.
func (s *scanner) key() string {
	name := s.text()
	s.expect(':')
	s.peek()
	return name
}

// skip passes over any value.
func (s *scanner) skip() {
	switch c := s.peek(); c {
	case '"':
		s.quoted()
	case '[', '{':
		for more := s.open(c); more; more = s.next(c) {
			if c == '{' {
				s.quoted()
				s.expect(':')
			}
			s.skip()
		}
	case 't':
		s.word("true")
	case 'f':
		s.word("false")
	case 'n':
		s.word("null")
	default:
		s.number()
	}
}

func (s *scanner) word(w string) {
	if end := s.at + len(w); end <= len(s.data) && string(s.data[s.at:end]) == w {
		s.at = end
	} else {
		s.fail()
	}
}

// number passes over a number, and returns it if it is written as a modest integer.
func (s *scanner) number() (n int, whole bool) {
	const most = 9 // digits
	s.peek()
	negative, first := s.take('-'), s.at
	if !s.take('0') {
		n = s.digits()
	}
	if whole = s.at-first <= most; s.take('.') {
		s.digits()
		whole = false
	}
	if s.take('e') || s.take('E') {
		_ = s.take('+') || s.take('-')
		s.digits()
		whole = false
	}
	if negative {
		n = -n
	}
	return n, whole
}

func (s *scanner) digits() (n int) {
	i := s.at
	for ; i < len(s.data) && s.data[i]-'0' < 10; i++ {
		n = 10*n + int(s.data[i]-'0')
	}
	if i == s.at {
		s.fail()
	} else {
		s.at = i
	}
	return n
}

func (s *scanner) integer() int {
	n, whole := s.number()
	if !whole {
		s.fail()
	}
	return n
}

// text reads a string, which shares the memory of the data unless it has escapes.
func (s *scanner) text() string {
	quoted, escaped := s.quoted()
	if s.err != nil {
		return ""
	}
	if escaped {
		return unescape(quoted)
	}
	return unsafe.String(&quoted[1], len(quoted)-2)
}

// unescape leaves to the library only the runs of escapes, since it copies a byte at a time.
func unescape(quoted []byte) string {
	var text strings.Builder
	text.Grow(len(quoted))
	for s := (scanner{data: quoted[:len(quoted)-1], at: 1}); s.at < len(s.data); {
		first := s.at
		s.at += plainLength(s.data[first:])
		text.Write(s.data[first:s.at])
		for first = s.at; s.at < len(s.data) && s.data[s.at] == '\\'; {
			s.escape()
		}
		text.WriteString(codec.Get([]byte(`"` + string(s.data[first:s.at]) + `"`)).ToString())
	}
	return text.String()
}

// quoted passes over a string, and returns it with its quotes.
func (s *scanner) quoted() (quoted []byte, escaped bool) {
	s.expect('"')
	for first := s.at - 1; s.err == nil; escaped = true {
		if s.at += plainLength(s.data[s.at:]); s.take('"') {
			return s.data[first:s.at], escaped
		}
		s.escape()
	}
	return nil, false
}

func (s *scanner) escape() {
	oneOf := func(set string) {
		if s.at == len(s.data) || strings.IndexByte(set, s.data[s.at]) < 0 {
			s.fail()
		} else {
			s.at++
		}
	}
	if oneOf(`\`); !s.take('u') {
		oneOf(`"\/bfnrt`)
		return
	}
	for range 4 {
		oneOf("0123456789abcdefABCDEF")
	}
}

// plainLength counts the bytes before the first quote, backslash or control character.
func plainLength(data []byte) (n int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(data); n += 8 {
		// Subtracting sets the top bit of the first byte that is too small, or is 0 after the XOR.
		x := binary.LittleEndian.Uint64(data[n:])
		if found := ((x - ' '*ones) | ((x ^ '"'*ones) - ones) | ((x ^ '\\'*ones) - ones)) &^ x & tops; found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	for n < len(data) && data[n] >= ' ' && data[n] != '"' && data[n] != '\\' {
		n++
	}
	return n
}
