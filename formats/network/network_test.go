package network

import (
	"fmt"
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/lib/doc"
)

// edges words each row up to its counts of support, speculation and negation.
func edges(t *testing.T, docs ...*doc.Document) (rows []string) {
	n := New()
	for _, d := range docs {
		n.Add(Read(d))
	}
	var table strings.Builder
	if err := n.Write(&table); err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(strings.TrimPrefix(table.String(), header)) {
		cells := strings.Split(row, "\t")
		rows = append(rows, strings.Join(strings.Fields(strings.Join(append(cells[:4], cells[5:8]...), " ")), " "))
	}
	return rows
}

func TestEdges(t *testing.T) {
	const expression = "e1 Gene_expression x Theme=C"
	for name, c := range map[string]struct{ events, want []string }{
		"signs multiply": {
			[]string{expression, "e2 Negative_regulation x Cause=B Theme=e1", "e3 Negative_regulation x Cause=A Theme=e2"},
			[]string{"A increases C Gene_expression 1 0 0", "B decreases C Gene_expression 1 0 0"}},
		"a cause has a sign": {
			[]string{"e1 Negative_regulation x Theme=A", "e2 Positive_regulation x Cause=e1 Theme=B"}, []string{"A decreases B 1 0 0"}},
		"breakdown as a cause": {
			[]string{"e1 Protein_catabolism x Theme=A", "e2 Positive_regulation x Cause=e1 Theme=B"}, []string{"A decreases B 1 0 0"}},
		"no sign wins": {
			[]string{"e1 Positive_regulation x Theme=B", "e2 Regulation x Cause=A Theme=e1"}, []string{"A regulates B 1 0 0"}},
		"negation outside": {[]string{"e1 Binding x Theme=B Theme=C", "e2 Positive_regulation x Cause=A Theme=e1 Negation"}, nil},
		"negation inside":  {[]string{expression + " Negation", "e2 Positive_regulation x Cause=A Theme=e1"}, nil},
		"speculation":      {[]string{"e1 Activation x Cause=A Theme=B Speculation"}, []string{"A increases B 0 1 0"}},
		"binding":          {[]string{"e1 Binding x Theme=B Theme=A Site=C", "e2 Binding x Theme=A Theme=B"}, []string{"A Binding B 1 0 0"}},
		"a process alone":  {[]string{"e1 Growth x", "e2 Inhibition x Cause=A Theme=e1"}, []string{"A decreases x 1 0 0"}},
		"a treatment": {
			[]string{"e1 Planned_process x Instrument=A Theme=B", "e2 Positive_regulation x Cause=e1 Theme=C"},
			[]string{"A Planned_process B 1 0 0", "A increases C 1 0 0"}},
		"unknown roles": {[]string{"e1 Merge x Org=A Partner=B"}, []string{"A Merge B 1 0 0"}},
	} {
		ft.Equal(t, name, edges(t, ft.Annotate(t, "x A B C", c.events...)), c.want)
	}
}

func TestNodesMergeByIdentifier(t *testing.T) {
	says := func(name, ref, modifier string) *doc.Document {
		d := ft.Annotate(t, name+" x B", "e1 Activation x Theme=B Cause="+name+" "+modifier)
		d.Entities[0].Refs = []string{"HGNC:" + name, ref}
		return d
	}
	ft.Equal(t, "edges", edges(t,
		says("IL4", "NCBIGene:1", ""), says("BSF1", "NCBIGene:1", ""), says("IL4", "NCBIGene:1", "Negation"), says("IL4", "NCBIGene:2", ""),
	), []string{"IL4 (NCBIGene:1) increases B 2 0 1", "IL4 (NCBIGene:2) increases B 1 0 0"})
}

func TestWorkIsBounded(t *testing.T) {
	text, event := "x", "e1 Binding x"
	for i := range 1000 {
		text, event = fmt.Sprint(text, " G", i), fmt.Sprint(event, " Theme=G", i)
	}
	claims := Read(ft.Annotate(t, text, event))
	ft.Equal(t, "a long list", fmt.Sprint(len(claims.claims), claims.Capped), "1000 true")
	ft.Equal(t, "shared events", len(edges(t, ft.Tangle(t))), 1)
}
