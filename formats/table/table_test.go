package table

import (
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
)

const sample = `PMID,Title,Year,Abstract
7,On NF-κB,2001,"It is ""on"".
It acts."
8,A 5" gel,2002,[No abstract available]
,,2003,
,,2004,Last.
`

func texts(result ft.Result) (all []string) {
	for _, d := range result.Docs {
		all = append(all, d.ID+" "+d.Meta.PMID+" "+d.Text)
	}
	return all
}

func TestOrdinaryFilesGiveOneResult(t *testing.T) {
	for name, content := range map[string]string{
		"clean":            sample,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"semicolons":       strings.ReplaceAll(sample, ",", ";"),
		"tabs":             strings.ReplaceAll(sample, ",", "\t"),
		"no final newline": strings.TrimSpace(sample),
		"empty rows":       sample + "\n,,,\n \n",
		"other names":      strings.Replace(sample, "PMID,Title,Year,Abstract", `"PubMed ID", Article Title,,TEXT `, 1),
		"pandas":           strings.Replace(sample, "7,", "7.0,", 1),
	} {
		result := ft.Read(t, NewFormat(), content)
		ft.Equal(t, name, texts(result), []string{"7 7 On NF-κB\nIt is \"on\".\nIt acts.", `8 8 A 5" gel`, "in-6  Last."})
		ft.Equal(t, name, result.Errors, nil)
		ft.Equal(t, name, result.Notes, []string{"rows without text"})
	}
}

func TestIDAndTextArePreferred(t *testing.T) {
	d := ft.One(t, NewFormat(), "\npmid,abstract,id,text\n\n1,Short.,a,Long.\n")
	ft.Equal(t, "document", append(ft.Sections(d), d.ID, d.Origin), []string{"text: Long.", "a", "in.x:4"})
}

func TestUnusablePMIDIsNoted(t *testing.T) {
	result := ft.Read(t, NewFormat(), "pmid,text\n3.3E+07,One.\n")
	ft.Equal(t, "document and note", append(texts(result), result.Notes...), []string{"in-2  One.", "PMIDs that are not numbers"})
}

func TestAStrayQuotationMarkCutsNoTextShort(t *testing.T) {
	const content = "id,title,text\n1,The 5\" end,\"First line.\nSecond line.\"\n2,Fine,Whole.\n"
	ft.Equal(t, "documents", texts(ft.Read(t, NewFormat(), content)), []string{"2  Fine\nWhole."})
}

func TestBadRowCostsOnlyItself(t *testing.T) {
	for message, row := range map[string]string{
		"in.x:2: the header has 2 cells and this row 3": "1,One, two.",
		"in.x:2: the header has 2 cells and this row 1": "1",
		"in.x:2: a cell that begins with a quotation":   `1,"Hot" cells`,
		"in.x:2: the text is not UTF-8":                 "1,Na\xefve",
	} {
		content := "id,text\n" + row + "\n2,Fine.\n"
		ft.Refuses(t, NewFormat(), content, message)
		ft.Equal(t, "other documents", texts(ft.Read(t, NewFormat(), content)), []string{"2  Fine."})
	}
}

func TestFaultsOfTheWholeFile(t *testing.T) {
	for message, content := range map[string]string{
		"in.x:1: the table's first row":   "gene,count\n",
		"in.x:1: PubMed's CSV export":     "PMID,Title,Journal/Book\n",
		"in.x:1: the lines end in CR":     "text,id\rOne.,1\r",
		"in.x:2: a cell that begins with": "id,text\n1,\"Open\n2,Swallowed.\n",
	} {
		ft.Refuses(t, NewFormat(), content, message)
	}
}

func FuzzFormat(f *testing.F) { ft.Fuzz(f, NewFormat(), sample, "text\nx", "id\ttext\n1\t\"a\n") }
