package mention

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
)

func annotate(t *testing.T, a Annotator, d *doc.Document) *doc.Document {
	t.Helper()
	if a.Load == nil {
		a.Load = func() (*Model, error) { return trainedModel(), nil }
	}
	stage, err := a.Stage()
	if err == nil {
		err = errors.Join(stage.Apply(d), d.Check())
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestClassMap(t *testing.T) {
	cg := []string{"Cell", "Gene_or_gene_product", "Organism", "Simple_chemical"}
	for _, c := range []struct {
		own      []string
		renames  map[string]string
		from, to string // to is empty if the model has no such class
	}{
		{[]string{"Protein"}, nil, "GeneOrGeneProduct", "Protein"},
		{[]string{"Protein"}, nil, "PROTEIN", "Protein"},
		{[]string{"Protein"}, nil, "Chemical", ""},
		{[]string{"Gene", "Protein"}, nil, "gene", "Gene"},
		{[]string{"DNA", "dna"}, nil, "dna", "dna"},
		{cg, nil, "Protein", "Gene_or_gene_product"},
		{cg, nil, "Chemical", "Simple_chemical"},
		{cg, nil, "Species", "Organism"},
		{cg, nil, "CellLine", "Cell"},
		{cg, map[string]string{"species": "cell"}, "Species", "Cell"},
	} {
		m := newClassMap(c.own)
		if err := m.rename(c.renames); err != nil {
			t.Fatal(err)
		}
		if got, ok := m.of(c.from); ok != (c.to != "") || ok && got != c.to || !ok && got != c.from {
			t.Errorf("%v: %s became %s, %v", c.own, c.from, got, ok)
		}
	}
}

func TestGivenEntitiesNeedNoTagger(t *testing.T) {
	a := Annotator{Classes: []string{"Protein"}, Load: func() (*Model, error) { return nil, errors.New("loaded") }}
	if got := describe(annotate(t, a, marked("<Gene|IL-2> binds CD4.")).Entities); got != "T1 Protein 0-4 IL-2" {
		t.Error(got)
	}
	if d := annotate(t, a, marked("IL-2 binds CD4.")); len(d.Entities) != 0 || d.Changed != 0 {
		t.Errorf("an empty list became %v", d.Entities)
	}
}

func TestGoldYieldsItsIDs(t *testing.T) {
	const text = "Here IL-2 binds CD4 in <Disease|colitis>."
	d := marked(text)
	d.Gold = &doc.Gold{
		Entities: []doc.Entity{{ID: "T2", Type: "Entity", Span: d.Span(0, 4)}},
		Events:   []doc.Event{{ID: "E1", Type: "Binding", Trigger: doc.Trigger{ID: "T3", Span: d.Span(10, 15)}, Args: []doc.Arg{{Role: "Site", Ref: "T2"}, {Role: "Theme", Ref: "T1"}}}},
	}
	const want = "T1 Disease 23-30 colitis; T2 Protein 5-9 IL-2; T3 Protein 16-19 CD4"
	for _, d := range []*doc.Document{d, marked(text)} {
		if got := describe(annotate(t, Annotator{}, d).Entities); got != want {
			t.Error(got)
		}
	}
	e := d.Gold.Events[0]
	if got := []string{d.Gold.Entities[0].ID, e.Trigger.ID, e.Args[0].Ref, e.Args[1].Ref}; !slices.Equal(got, []string{"T4", "T5", "T4", "T1"}) {
		t.Errorf("gold has the ids %v", got)
	}
}

const genes = "hgnc_id\tsymbol\tname\taliases\tentrez_id\n" +
	"HGNC:1\tTNF\ttumor necrosis factor\tTNF-alpha|DIF\t11\n" +
	"HGNC:2\tMICE\tan invented gene\tDIF|TNF\n"

func TestDictionary(t *testing.T) {
	for _, c := range []struct{ table, text, want string }{
		{genes, "<Gene|TNFα>", "HGNC:1 NCBIGene:11"},
		{genes, "<Protein|Tumor Necrosis-Factor>", "HGNC:1 NCBIGene:11"},
		{genes, "<Protein|TNF>", "HGNC:1 NCBIGene:11"}, // a symbol goes before an alias
		{genes, "<Protein|DIF>", ""},
		{genes, "<Cell|mice>", ""},
		{"\r\nName\tType\tID \r\n\"mice, wild\"|x\tCellLine\tX:1\r\n\r\n\"a, b\"\tCellLine\tX:2", "<Cell|a, b>", "X:2"},
		{"name\ttype\tid\nmice\tCell\tX:1", "<Protein|mice>", ""},
		{"name\tid\nmice\tX:1\nMice\tX:1", "<Protein|mice>", "X:1"},
	} {
		dictionary, err := ReadDictionary(strings.NewReader(c.table), "d.tsv")
		if err != nil {
			t.Fatal(err)
		}
		d := annotate(t, Annotator{Dictionary: dictionary}, marked(c.text))
		if got := strings.Join(d.Entities[0].Refs, " "); got != c.want {
			t.Errorf("%s has %q, not %q", c.text, got, c.want)
		}
	}
}

func TestBadDictionary(t *testing.T) {
	for table, want := range map[string]string{
		"":                      "d.tsv: the dictionary has no entries",
		"symbol,id\nTNF,1":      "d.tsv:1: the first line must name the columns",
		"symbol\tid\n\na\tb\tc": "d.tsv:3: the line has 3 columns, and the header 2",
		"symbol\tid\ra\t1":      "d.tsv:1: the lines end in CR alone",
		"id\tname\n1\t\"a\nb\"": "d.tsv:2: the quote in column 2 is not closed",
		"symbol\tid\n\xe9\t1":   "d.tsv:2: the line is not UTF-8",
	} {
		if _, err := ReadDictionary(strings.NewReader(table), "d.tsv"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", table, err, want)
		}
	}
}

func FuzzReadDictionary(f *testing.F) {
	f.Add(genes)
	f.Add("name\ttype\tid\r\n\"a \"\"b\"\"\"\tCell\tX:1|X:2\r\n")
	f.Fuzz(func(t *testing.T, table string) {
		d, err := ReadDictionary(strings.NewReader(table), "d.tsv")
		if err != nil {
			return
		}
		for symbol := range d.bySymbol {
			if e, _ := d.lookUp(symbol); slices.Contains(e.refs, "") {
				t.Errorf("%q has an empty identifier", symbol)
			}
		}
	})
}
