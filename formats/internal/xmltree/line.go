package xmltree

import (
	"bytes"
	"strings"
)

// Line gathers running text, with each stretch of white space as one space.
type Line []byte

// Add appends text.
func (l *Line) Add(text string) {
	line := *l
	for len(text) > 0 {
		n := 0
		for n < len(text) && (text[n] > ' ' || text[n] == ' ' && n > 0 && text[n-1] > ' ') {
			n++
		}
		if n > 0 {
			line, text = append(line, text[:n]...), text[n:]
			continue
		}
		if len(line) > 0 && line[len(line)-1] != ' ' {
			line = append(line, ' ')
		}
		text = text[1:]
	}
	*l = line
}

// AddElement appends the text within an element, whatever its inline markup.
func (l *Line) AddElement(n Node) { l.addElement(n, false) }

func (l *Line) addElement(n Node, inMath bool) {
	name := n.Name()
	switch name = name[strings.IndexByte(name, ':')+1:]; name {
	case "math":
		inMath = true
	case "annotation", "annotation-xml", "tex-math": // a formula over again, in another notation
		return
	case "break", "br", "mspace", "p":
		l.Add(" ")
	}
	for text, child := range n.Content() {
		if inMath && name != "mtext" {
			text = strings.Trim(text, space) // there it is only indentation
		}
		if l.Add(text); child.Exists() {
			l.addElement(child, inMath)
		}
	}
}

func (l Line) String() string { return string(bytes.TrimSpace(l)) }

// Line is the text within the element as one line.
func (n Node) Line() string {
	var l Line
	if n.Exists() {
		l = make(Line, 0, int(n.tree.elements[n.index].end)-n.Offset())
		l.AddElement(n)
	}
	return l.String()
}
