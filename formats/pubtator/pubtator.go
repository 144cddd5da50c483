// Package pubtator reads PubTator's text format: a title line, an abstract line,
// and a line for each mention or relation.
package pubtator

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Format reads a title and the lines after it as a document.
var Format = record.Format{Split: record.BeginningWith(IsTitle), Parse: parse}

// IsTitle reports whether a line is one with which a document begins.
func IsTitle(line []byte) bool {
	id, rest, _ := bytes.Cut(line, []byte{'|'})
	return bytes.HasPrefix(rest, []byte("t|")) && len(id) > 0 && !bytes.ContainsAny(bytes.TrimSpace(id), " \t")
}

type mention struct {
	doc.Entity
	at int // in the record
}

func parse(r record.Record) (*doc.Document, error) {
	var (
		id, title, abstract string
		mentions            []mention
		next                int
	)
	for line := range strings.Lines(string(r.Data)) {
		at := next
		next += len(line)
		if line = strings.TrimLeft(strings.TrimRight(line, "\r\n"), record.Blank); line == "" {
			continue
		}
		line = strings.ReplaceAll(line, "\x00", " ") // a space, so that no offset moves
		end := strings.IndexAny(line, "|\t")
		if end <= 0 || id == "" && !strings.HasPrefix(line[end:], "|t|") {
			return nil, r.BadAt(at, fmt.Errorf(`expected "id|t|title", "id|a|abstract" or fields between tabs, and found %.40q`, line))
		}
		switch rest := line[end:]; {
		case strings.Contains(rest, "\r"+line[:end]):
			return nil, r.BadAt(at, record.ErrBareCR)
		case id == "":
			id, title = line[:end], rest[3:]
		case line[:end] != id:
			return nil, r.BadAt(at, fmt.Errorf("a line of document %.40q stands in document %q", line[:end], id))
		case strings.HasPrefix(rest, "|a|") && abstract == "":
			abstract = rest[3:]
		default:
			entity, err := parseMention(strings.Split(rest, "\t")[1:])
			switch {
			case errors.Is(err, errRelation):
				r.Note(assemble.Unanchored)
			case err != nil:
				return nil, r.BadAt(at, err)
			default:
				mentions = append(mentions, mention{entity, at})
			}
		}
	}
	// Spaces after the title count in the offsets, unless they were added later.
	d := join(id, title, abstract)
	err := place(r, d, mentions)
	if trimmed := strings.TrimRight(title, " \t"); err != nil && trimmed != title {
		if d := join(id, trimmed, abstract); place(r, d, mentions) == nil {
			return d, nil
		}
	}
	return d, err
}

// join puts a line break where the offsets count one separator.
func join(id, title, abstract string) *doc.Document {
	var text assemble.Text
	text.Place(assemble.Title, "", title, false)
	if strings.TrimSpace(abstract) != "" {
		text.Place(assemble.Abstract, "\n", abstract, false)
	}
	meta := doc.Meta{Title: strings.TrimSpace(title)}
	if assemble.IsNumber(id) {
		meta.PMID = id
	}
	return text.Document(id, meta)
}

var errRelation = errors.New("a relation between concepts")

func parseMention(fields []string) (doc.Entity, error) {
	if len(fields) >= 3 && !assemble.IsNumber(strings.Trim(fields[0], " -")) {
		return doc.Entity{}, errRelation
	}
	if len(fields) < 4 || strings.TrimSpace(fields[3]) == "" {
		return doc.Entity{}, errors.New("a mention needs an id, a start, an end, its text and its class, between tabs")
	}
	e := doc.Entity{Type: strings.TrimSpace(fields[3]), Span: doc.Span{Text: fields[2]}}
	var startErr, endErr error
	e.Start, startErr = strconv.Atoi(strings.TrimSpace(fields[0]))
	e.End, endErr = strconv.Atoi(strings.TrimSpace(fields[1]))
	if startErr != nil || endErr != nil {
		return e, fmt.Errorf("%.20q and %.20q are not offsets", fields[0], fields[1])
	}
	if len(fields) > 4 {
		e.Refs = assemble.Refs(e.Type, fields[4])
	}
	return e, nil
}

func place(r record.Record, d *doc.Document, mentions []mention) error {
	reading := assemble.Settle(func(unit assemble.Unit) *assemble.Reading {
		reading, ruler := &assemble.Reading{Document: d}, assemble.NewRuler(d.Text, unit)
		for _, m := range mentions {
			reading.Add([]doc.Range{{Start: ruler.Point(m.Start), End: ruler.Point(m.End)}}, m.Text)
		}
		return reading
	})
	if reading.Err != nil {
		return r.BadAt(mentions[reading.Misfit].at, reading.Err)
	}
	for i, m := range mentions {
		m.ID, m.Span = "T"+strconv.Itoa(i+1), reading.Spans[i]
		d.Entities = append(d.Entities, m.Entity)
	}
	return nil
}
