// Package medline reads the tagged format in which PubMed's web site saves a
// search, and which it sends to citation managers as .nbib.
package medline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/internal/xmltree"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Format reads a citation as the document that its XML gives.
var Format = record.Format{Split: record.BeginningWith(IsFirst), Parse: parse}

// IsFirst reports whether a line is one with which a citation begins.
func IsFirst(line []byte) bool { return bytes.HasPrefix(line, []byte("PMID-")) && tagged.Match(line) }

// A field begins with a tag, padded to four characters, and goes on in indented lines.
var tagged = regexp.MustCompile(`^[A-Z][A-Z0-9 ]{3}-(\s|$)`)

const tagWidth = 4

type citation struct {
	doc.Meta
	originalTitle, book, shortJournal string
	abstract                          xmltree.Line
	otherAbstract                     string
	otherIsEnglish                    bool
}

func parse(r record.Record) (*doc.Document, error) {
	var c citation
	if err := fields(r, c.set); err != nil {
		return nil, err
	}
	if c.PMID == "" {
		return nil, errors.New("the citation has no PMID")
	}
	c.Title, c.Journal = cmp.Or(c.Title, c.originalTitle, c.book), cmp.Or(c.Journal, c.shortJournal, c.book)
	var text assemble.Text
	text.Add(assemble.Title, c.Title)
	addAbstract(&text, cmp.Or(c.abstract.String(), c.otherAbstract))
	return text.Document(c.PMID, c.Meta), nil
}

// fields passes on each field, with its lines joined.
func fields(r record.Record, visit func(tag, value string) error) error {
	var (
		tag         string
		value       xmltree.Line
		start, next int
	)
	finish := func() error {
		if err := visit(tag, value.String()); err != nil {
			return r.BadAt(start, err)
		}
		return nil
	}
	for line := range strings.Lines(string(r.Data)) {
		at := next
		next += len(line)
		switch line = strings.TrimRight(line, record.Blank); {
		case line == "":
		case strings.Contains(line, "\r"):
			return r.BadAt(at, record.ErrBareCR)
		case tagged.MatchString(line):
			if err := finish(); err != nil {
				return err
			}
			tag, value, start = strings.TrimSpace(line[:tagWidth]), value[:0], at
			value.Add(line[tagWidth+1:])
		case tag != "" && (line[0] == ' ' || line[0] == '\t'):
			value.Add(line)
		default:
			return r.BadAt(at, fmt.Errorf(`expected a tag such as "AB  - " or an indented line, and found %.40q`, line))
		}
	}
	return finish()
}

func (c *citation) set(tag, value string) error {
	switch tag {
	case "PMID":
		if c.PMID = value; value != "" && !assemble.IsNumber(value) {
			return fmt.Errorf("the PMID %.40q is not a number", value)
		}
	case "TI":
		if c.Title != "" {
			return errors.New(`a second title: the next citation lacks its line "PMID- "`)
		}
		c.Title = value
	case "TT":
		c.originalTitle = value
	case "BTI":
		c.book = value
	case "AB":
		c.abstract.Add(" " + value)
	case "OAB": // by someone other than the authors
		if !c.otherIsEnglish {
			c.otherAbstract = value
		}
	case "OABL": // its language
		if c.otherIsEnglish = c.otherIsEnglish || value == "eng"; !c.otherIsEnglish {
			c.otherAbstract = ""
		}
	case "JT":
		c.Journal = value
	case "TA":
		c.shortJournal = value
	case "DP":
		c.Year = assemble.Year(value)
	case "PMC":
		c.PMCID = assemble.PMCID(value)
	case "LID", "AID":
		if doi, ok := strings.CutSuffix(value, " [doi]"); ok {
			c.DOI = doi
		}
	}
	return nil
}
