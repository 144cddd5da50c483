// Package xmltree reads XML a record at a time. It indexes a record's elements
// in one pass and decodes only the text that is asked for, which is what makes
// it much faster than encoding/xml on files that are mostly markup. It reads no
// DTD, and so expands only the character entities of XML and HTML.
package xmltree

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"iter"
	"strings"

	"github.com/evpipe/evpipe/formats/record"
)

// The limits of one record.
const (
	MaxDepth    = 200
	MaxElements = 2_000_000
)

// Node is an element. The zero Node is a missing one: it is empty, and so are its children.
type Node struct {
	tree  *tree
	index int32
}

type tree struct {
	source   string
	elements []element // in the order of their start tags
}

// element holds offsets into the source.
type element struct {
	start, nameEnd, content, contentEnd, end int32
	next                                     int32 // the first element that is not within this one
}

// Parse indexes a record that Records has cut, and returns its outermost element.
func Parse(r record.Record) (Node, error) {
	t := &tree{source: string(r.Data), elements: make([]element, 0, min(bytes.Count(r.Data, []byte{'<'})*5/8+1, MaxElements))}
	open := make([]int32, 0, 32)
	for at := 0; ; {
		i := strings.IndexByte(t.source[at:], '<')
		if i < 0 {
			return Node{}, r.BadAt(at, errors.New("the XML is cut short"))
		}
		at += i
		kind, nameEnd, length := scanTag(r.Data[at:])
		end := at + length
		switch kind {
		case unfinished, damaged:
			return Node{}, r.BadAt(at, fmt.Errorf(`the XML is damaged at %.30q (a "<" in text must be written "&lt;")`, t.source[at:]))
		case startTag, emptyTag:
			if len(open) == MaxDepth {
				return Node{}, r.BadAt(at, fmt.Errorf("the XML is nested deeper than the limit of %d", MaxDepth))
			}
			if len(t.elements) == MaxElements {
				return Node{}, r.BadAt(at, fmt.Errorf("the document has more elements than the limit of %d", MaxElements))
			}
			n := int32(len(t.elements))
			t.elements = append(t.elements, element{int32(at), int32(at + nameEnd), int32(end), int32(end), int32(end), n + 1})
			if kind == startTag {
				open = append(open, n)
			}
		case endTag:
			var closed Node
			if len(open) > 0 {
				closed, open = Node{t, open[len(open)-1]}, open[:len(open)-1]
			}
			if name := t.source[at+2 : at+nameEnd]; name != closed.Name() {
				return Node{}, r.BadAt(at, fmt.Errorf("the XML is damaged: <%.40s> is closed by </%.40s>", closed.Name(), name))
			}
			e := &t.elements[closed.index]
			e.contentEnd, e.end, e.next = int32(at), int32(end), int32(len(t.elements))
		}
		if at = end; len(open) == 0 && len(t.elements) > 0 {
			return Node{t, 0}, nil
		}
	}
}

// Exists reports whether the element is in the record.
func (n Node) Exists() bool { return n.tree != nil }

// Name is the element's name, with any prefix.
func (n Node) Name() string {
	if n.tree == nil {
		return ""
	}
	e := &n.tree.elements[n.index]
	return n.tree.source[e.start+1 : e.nameEnd]
}

// Offset is the byte of the record at which the element starts.
func (n Node) Offset() int {
	if n.tree == nil {
		return 0
	}
	return int(n.tree.elements[n.index].start)
}

// Attr returns the value of an attribute, or "".
func (n Node) Attr(name string) string {
	if n.tree == nil {
		return ""
	}
	e := &n.tree.elements[n.index]
	for rest := n.tree.source[e.nameEnd:e.content]; ; {
		quote := strings.IndexAny(rest, `"'`)
		if quote < 0 {
			return ""
		}
		key := strings.Trim(rest[:quote], "="+space)
		var value string
		if value, rest, _ = strings.Cut(rest[quote+1:], rest[quote:quote+1]); key == name {
			return html.UnescapeString(value)
		}
	}
}

// Children gives the elements of a name that lie directly within this one, or all for "".
func (n Node) Children(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		for i := n.index + 1; i < n.tree.elements[n.index].next; i = n.tree.elements[i].next {
			if child := (Node{n.tree, i}); (name == "" || child.Name() == name) && !yield(child) {
				return
			}
		}
	}
}

// Child follows a path of names, taking the first child of each.
func (n Node) Child(path ...string) Node {
	for _, name := range path {
		var first Node
		for first = range n.Children(name) {
			break
		}
		n = first
	}
	return n
}

// Content gives each child with the text before it, and last the zero Node with
// the text that is left.
func (n Node) Content() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if n.tree == nil {
			return
		}
		from := n.tree.elements[n.index].content
		for child := range n.Children("") {
			e := &n.tree.elements[child.index]
			if !yield(decode(n.tree.source[from:e.start]), child) {
				return
			}
			from = e.end
		}
		yield(decode(n.tree.source[from:n.tree.elements[n.index].contentEnd]), Node{})
	}
}

// Text is all the text within the element, with its white space as it stands.
func (n Node) Text() string {
	var text strings.Builder
	for before, child := range n.Content() {
		text.WriteString(before)
		if child.Exists() {
			text.WriteString(child.Text())
		}
	}
	return text.String()
}

// decode reads what stands between two tags.
func decode(raw string) string {
	raw = strings.ReplaceAll(strings.ReplaceAll(raw, "\r\n", "\n"), "\r", "\n")
	if strings.IndexByte(raw, '<') < 0 {
		return html.UnescapeString(raw)
	}
	var text strings.Builder
	for data := []byte(raw); ; {
		at := bytes.IndexByte(data, '<')
		if at < 0 {
			return text.String() + html.UnescapeString(string(data))
		}
		text.WriteString(html.UnescapeString(string(data[:at])))
		kind, _, length := scanTag(data[at:])
		if kind == cdata {
			text.Write(data[at+len(cdataStart) : at+length-len(cdataEnd)])
		}
		data = data[at+max(length, 1):]
	}
}
