package xmltree

import "bytes"

type tagKind int

const (
	unfinished tagKind = iota // the data ends within it
	damaged
	startTag
	emptyTag
	endTag
	cdata
	aside // a comment, a processing instruction or a declaration
)

const (
	space      = " \t\r\n"
	cdataStart = "<![CDATA["
	cdataEnd   = "]]>"
)

var (
	isSpace  = byteSet(space)
	endsName = byteSet(space + `/<>="'`)
)

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

// scanTag measures the markup at the start of data, which begins with "<".
func scanTag(data []byte) (kind tagKind, nameEnd, length int) {
	if len(data) < 2 {
		return unfinished, 0, 0
	}
	kind, name := startTag, 1
	switch data[1] {
	case '!', '?':
		kind, length = scanAside(data)
		return kind, 0, length
	case '/':
		kind, name = endTag, 2
	}
	nameEnd = name
	for nameEnd < len(data) && !endsName[data[nameEnd]] {
		nameEnd++
	}
	for i := nameEnd; i < len(data); i++ {
		switch c := data[i]; {
		case c == '<' || nameEnd == name:
			return damaged, 0, 0
		case c == '>':
			if kind == startTag && data[i-1] == '/' {
				kind = emptyTag
			}
			return kind, nameEnd, i + 1
		case c == '"' || c == '\'':
			n := bytes.IndexByte(data[i+1:], c)
			if n < 0 {
				return unfinished, 0, 0
			}
			i += n + 1
		}
	}
	return unfinished, 0, 0
}

func scanAside(data []byte) (tagKind, int) {
	kind, start, end := aside, "<?", "?>"
	switch {
	case data[1] == '?':
	case bytes.HasPrefix(data, []byte("<!--")):
		start, end = "<!--", "-->"
	case bytes.HasPrefix(data, []byte(cdataStart)):
		kind, start, end = cdata, cdataStart, cdataEnd
	default:
		return scanDeclaration(data)
	}
	n := bytes.Index(data[len(start):], []byte(end))
	if n < 0 {
		return unfinished, 0
	}
	return kind, len(start) + n + len(end)
}

// scanDeclaration ends a DOCTYPE where its own declarations begin, which then
// pass as asides, one by one.
func scanDeclaration(data []byte) (tagKind, int) {
	var quote byte
	for i, c := range data {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '>' || c == '[' && bytes.HasPrefix(data, []byte("<!DOCTYPE")):
			return aside, i + 1
		}
	}
	return unfinished, 0
}
