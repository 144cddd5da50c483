package standoff

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// Read reads the document. Any error is a *doc.BadInput.
//
// The spans of an .a1 file are its Entities, and an .a2 file is its Gold. In an
// .ann file the spans that trigger no event are its Entities and the rest is
// its Gold. An empty .ann file, which brat puts beside a text that nobody has
// annotated yet, gives neither, and marks the document as Untouched.
func (f Files) Read() (*doc.Document, error) {
	if f.Text == "" {
		return nil, &doc.BadInput{Where: f.Paths()[0], Err: fmt.Errorf("its text, %s.txt, is missing", f.ID())}
	}
	text, err := readText(f.Text)
	if err != nil {
		return nil, err
	}
	a, err := f.annotations()
	if err != nil {
		return nil, err
	}
	d := &doc.Document{ID: f.ID(), Origin: f.Text, Untouched: f.Ann != "" && !a.hasEntities}
	if err := a.chooseReading(d, text); err != nil {
		return nil, err
	}
	if err := a.build(d); err != nil {
		return nil, err
	}
	return d, nil
}

// ReadAnswer reads the files as a system's answer for a document: the events
// become Events, and the spans of the .a2 file Secondary entities. The text is
// that document's, as are the given entities if the answer brings none.
func (f Files) ReadAnswer(to *doc.Document) (*doc.Document, error) {
	a, err := f.annotations()
	if err != nil {
		return nil, err
	}
	paths := f.Paths()
	d := &doc.Document{ID: to.ID, Text: to.Text, Origin: paths[len(paths)-1]}
	if _, err := a.fit(d); err != nil {
		return nil, err
	}
	if a.hasEntities = f.A1 != "" || a.brat; !a.hasEntities {
		d.Entities = slices.Clone(to.Entities)
	}
	a.hasGold = true
	if err := a.build(d); err != nil {
		return nil, err
	}
	for _, e := range d.Gold.Entities {
		e.Secondary = true
		d.Entities = append(d.Entities, e)
	}
	d.Events, d.Gold = d.Gold.Events, nil
	return d, nil
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > doc.MaxSize {
		return "", &doc.BadInput{Where: path, Err: doc.ErrTooLarge}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", &doc.BadInput{Where: path, Err: cause(err)}
	}
	text, number := string(content), 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) {
			return "", doc.Bad(path, number, errors.New("the file is not UTF-8: convert it, for example with iconv"))
		}
	}
	return text, nil
}

// annotations are the lines of all of a document's files.
type annotations struct {
	lines                      []line
	hasEntities, hasGold, brat bool
}

func (f Files) annotations() (*annotations, error) {
	a := &annotations{hasEntities: f.A1 != "", hasGold: f.A2 != ""}
	for _, path := range []string{f.A1, f.A2, f.Ann} {
		if path == "" {
			continue
		}
		content, err := readText(path)
		if err != nil {
			return nil, err
		}
		lines, err := parseLines(path, content, path == f.A1)
		if err != nil {
			return nil, err
		}
		if path == f.Ann && len(lines) > 0 {
			if f.A1 != "" || f.A2 != "" {
				return nil, &doc.BadInput{Where: path, Err: errors.New("an .a1 or .a2 file annotates the same text: keep only one kind in the folder")}
			}
			a.hasEntities, a.hasGold, a.brat = true, true, true
		}
		a.lines = append(a.lines, lines...)
	}
	return a, nil
}

// chooseReading sets the document's text to the one that the offsets count in.
// An editor may have added a byte-order mark or carriage returns before or
// after they were counted, and the spans' own words tell which.
func (a *annotations) chooseReading(d *doc.Document, text string) (err error) {
	unix := strings.ReplaceAll(text, "\r\n", "\n")
	best := -1
	for _, d.Text = range []string{strings.TrimPrefix(text, byteOrderMark), text, strings.TrimPrefix(unix, byteOrderMark), unix} {
		fitting, misfit := a.fit(d)
		if misfit == nil {
			return nil
		}
		if fitting > best {
			best, err = fitting, misfit
		}
	}
	return err
}

// fit checks the spans against the text, and says how many lines came before
// the first that fails. A line cannot hold all white space, so that is ignored.
func (a *annotations) fit(d *doc.Document) (int, error) {
	for i := range a.lines {
		l := &a.lines[i]
		if l.kind() != 'T' {
			continue
		}
		text, err := d.SpanText(l.span)
		if err != nil {
			return i, l.errorf("%s: %w", l.id, err)
		}
		if text != l.text && l.text != "" && !slices.Equal(strings.Fields(text), strings.Fields(l.text)) {
			return i, l.errorf("%s: the text at %d-%d is %.80q, not %.80q (offsets count Unicode code points)", l.id, l.span.Start, l.span.End, text, l.text)
		}
		l.span.Text = text
	}
	return len(a.lines), nil
}
