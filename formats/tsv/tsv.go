// Package tsv writes a table for spreadsheets, with a row for each event.
package tsv

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
)

// Header is the first line of the table.
const Header = "document\tlink\tyear\tsection\tevent\ttype\ttrigger\targuments\tidentifiers\t" +
	"negated\tspeculated\tmodifiers\twithin\tscore\tstart\tend\tsentence\n"

// Append appends the rows of a document's events, in the order of their triggers.
func Append(buf []byte, d *doc.Document) ([]byte, error) {
	v := view.Of(d)
	within := map[string][]string{}
	for _, e := range v.Events {
		for _, a := range e.Args {
			if v.Event(a.Ref) != nil {
				within[a.Ref] = append(within[a.Ref], e.ID)
			}
		}
	}
	id, link, year := asText(d.ID), v.Link(), v.About().Year.String()
	for _, s := range v.EventSentences() {
		for _, e := range s.Events {
			arguments, entities := v.Arguments(e)
			others := slices.DeleteFunc(slices.Clone(e.Modifiers), func(m string) bool { return m == view.Negation || m == view.Speculation })
			buf = view.AppendRow(buf, id, link, year, asText(v.Section(e.Trigger.Start)), e.ID, e.Type,
				asText(e.Trigger.Text), arguments, identifiers(entities),
				has(e, view.Negation), has(e, view.Speculation), strings.Join(others, ", "), strings.Join(within[e.ID], ", "),
				view.Score(e.Score), strconv.Itoa(e.Trigger.Start), strconv.Itoa(e.Trigger.End), asText(v.Quote(s, e)))
		}
	}
	return buf, nil
}

func has(e *doc.Event, modifier string) string {
	if slices.Contains(e.Modifiers, modifier) {
		return "yes"
	}
	return "no"
}

func identifiers(entities []*doc.Entity) string {
	var pairs []string
	for _, e := range entities {
		if len(e.Refs) > 0 {
			if pair := e.Text + "=" + strings.Join(e.Refs, ","); !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return strings.Join(pairs, "; ")
}

var (
	wholeNumber = regexp.MustCompile(`^[1-9]\d{0,10}$`)
	convertible = regexp.MustCompile(`(?i)^([\d\s.,:/%$()-]*\d[\d\s.,:/%$()-]*(e[+-]?\d+)?|` +
		`(\d+[ /-]?)?(jan|feb|mar|march|apr|april|may|jun|june|jul|july|aug|sep|sept|oct|nov|dec)[ /-]?\d+)$`)
)

// asText marks what a spreadsheet would alter by taking it for a number or a
// date, as it does "007", "1-2" and the gene "SEPT2".
func asText(cell string) string {
	if len(cell) < 40 && strings.ContainsAny(cell, "0123456789") && !wholeNumber.MatchString(cell) && convertible.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
