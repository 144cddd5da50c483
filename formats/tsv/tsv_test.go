package tsv

import (
	"encoding/csv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/lib/doc"
)

// table reads the rows back as a spreadsheet would, by their columns' names.
func table(t ft.T, d *doc.Document) (rows []map[string]string) {
	written, _ := Append([]byte(Header), d)
	reader := csv.NewReader(strings.NewReader(string(written)))
	reader.Comma = '\t'
	all, err := reader.ReadAll()
	if err != nil {
		t.Fatalf("%v in %s", err, written)
	}
	ft.Equal(t, "lines", strings.Count(string(written), "\n"), len(all))
	for _, cells := range all[1:] {
		rows = append(rows, map[string]string{})
		for i, cell := range cells {
			rows[len(rows)-1][all[0][i]] = cell
		}
	}
	return rows
}

func TestARowForEachEvent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ft.Document(t)
		ft.Equal(t, "rows", len(table(t, d)), len(d.Events))
	})
}

func TestTextStaysText(t *testing.T) {
	for id, want := range map[string]string{
		"=1+1": "'=1+1", "@x": "'@x", "-2": "'-2", "007": "'007", "1-2": "'1-2", "1E5": "'1E5", "SEPT2": "'SEPT2", "Oct-4": "'Oct-4",
		"12345": "12345", "IL-4": "IL-4", `"a"`: `"a"`, "a\tb\nc": "a b c",
	} {
		d := ft.Annotate(t, "x A", "e1 Binding x Theme=A")
		d.ID = id
		ft.Equal(t, id, table(t, d)[0]["document"], want)
	}
}

func TestCellsAreBounded(t *testing.T) {
	long := ft.Annotate(t, "x "+strings.Repeat("word ", 20000)+"A", "e1 Binding x Theme=A")
	for _, row := range append(table(t, ft.Tangle(t)), table(t, long)...) {
		if n := len(row["arguments"]) + len(row["sentence"]); n > 8000 {
			t.Fatalf("a row has %d bytes", n)
		}
	}
}
