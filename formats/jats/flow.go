package jats

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/internal/xmltree"
)

// flow turns elements into paragraphs.
type flow struct {
	text    assemble.Text
	name    string // of the section
	line    xmltree.Line
	cited   int            // the length of line at the last citation mark that was left out, or 0
	figures []xmltree.Node // put off to the end, since they may stand in mid-sentence
}

func (f *flow) section(name string, n xmltree.Node) {
	f.name = name
	f.element(n)
	f.endParagraph()
}

func (f *flow) endParagraph() {
	f.text.Add(f.name, f.line.String())
	f.line, f.cited = f.line[:0], 0
}

func (f *flow) element(n xmltree.Node) {
	switch name := n.Name(); name {
	case "fig":
		f.figures = append(f.figures, n)
	case "table-wrap", "table-wrap-group", "table", "array", "ref-list", "disp-formula", "disp-formula-group",
		"chem-struct-wrap", "supplementary-material", "graphic", "media", "code", "break":
		f.line.Add(" ")
	case "label", "object-id", "fn", "fn-group", "tex-math", "inline-graphic", "alt-text", "long-desc",
		"permissions", "sec-meta", "kwd-group", "index-term", "element-citation", "mixed-citation":
	case "p", "title", "sec", "list-item", "def-item", "disp-quote", "boxed-text", "attrib":
		f.endParagraph()
		f.content(n)
		f.endParagraph()
	case "alternatives":
		f.element(cmp.Or(n.Child("mml:math"), n.Child("math"), n.Child("textual-form")))
	case "mml:math", "math":
		f.line.AddElement(n)
	default:
		if f.isRaisedMark(n) {
			f.leaveOutMark()
		} else {
			f.content(n)
		}
	}
}

func (f *flow) content(n xmltree.Node) {
	for text, child := range n.Content() {
		f.line.Add(text)
		if child.Exists() {
			f.element(child)
		}
	}
}

// isRaisedMark tells the mark of a citation or a footnote that would fuse with
// the word before it, and turn "p53" into "p5312".
func (f *flow) isRaisedMark(n xmltree.Node) bool {
	switch n.Name() {
	case "sup":
		return isMark(n.Child("xref"))
	case "xref":
		fuses := len(f.line) > 0 && strings.IndexByte(" [(,;-", f.line[len(f.line)-1]) < 0 && !bytes.HasSuffix(f.line, []byte("–"))
		return isMark(n) && (n.Child("sup").Exists() || (fuses || f.followsMark()) && !strings.ContainsAny(n.Line(), " [("))
	}
	return false
}

func isMark(xref xmltree.Node) bool {
	kind := xref.Attr("ref-type")
	return kind == "bibr" || kind == "fn"
}

// followsMark reports whether only commas or dashes have come since the last mark.
func (f *flow) followsMark() bool {
	return f.cited > 0 && len(f.line)-f.cited < 8 && len(bytes.Trim(f.line[f.cited:], ",-–− ")) == 0
}

func (f *flow) leaveOutMark() {
	if f.followsMark() {
		f.line = f.line[:f.cited]
	}
	f.cited = len(f.line)
}
