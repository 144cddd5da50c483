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
	containers := v.Containers()
	id, link, year := asText(d.ID), v.Link(), v.About().Year.String()
	for _, s := range v.EventSentences() {
		for _, e := range s.Events {
			arguments, entities := v.Arguments(e)
			others := slices.DeleteFunc(slices.Clone(e.Modifiers), func(m string) bool { return m == view.Negation || m == view.Speculation })
			buf = view.AppendRow(buf, id, link, year, asText(v.Section(e.Trigger.Start)), e.ID, e.Type,
				asText(e.Trigger.Text), arguments, identifiers(entities),
				has(e, view.Negation), has(e, view.Speculation), strings.Join(others, ", "), ids(containers[e.ID]),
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

func ids(events []*doc.Event) string {
	all := make([]string, len(events))
	for i, e := range events {
		all[i] = e.ID
	}
	return strings.Join(all, ", ")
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
	number      = regexp.MustCompile(`^[\d .,:/%$()-]+(e[+-]?\d+)?$`)
	date        = regexp.MustCompile(`^(\d+[ /-]?)?(jan|feb|march|mar|april|apr|may|june?|july?|aug|sept?|oct|nov|dec)[ /-]?\d+$`)
)

// asText marks what a spreadsheet would alter by taking it for a number or a
// date, as it does "007", "1-2" and the gene "SEPT2".
func asText(cell string) string {
	if len(cell) > 40 || !strings.ContainsAny(cell, "0123456789") || wholeNumber.MatchString(cell) {
		return cell
	}
	if lower := strings.ToLower(cell); number.MatchString(lower) || date.MatchString(lower) {
		return "'" + cell
	}
	return cell
}
