package medline

import (
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/formats/pubmed"
)

const sample = `PMID- 101
OWN - NLM
DP  - 1998 Dec-1999 Jan
TI  - TERT needs
      NF-κB.
LID - S1 [pii]
AB  - BACKGROUND/AIMS: Is it so? METHODS AND
      RESULTS: It is. TRAIL: no change.
CI  - Ours.
TA  - Cell Sig
JT  - Cells & Signals
PMC - PMC5
AID - 10.1/x [doi]

`

const sampleXML = `<PubmedArticle><MedlineCitation><PMID>101</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue><Title>Cells &amp; Signals</Title></Journal>
<ArticleTitle>TERT needs NF-κB.</ArticleTitle><Abstract><AbstractText Label="BACKGROUND/AIMS">Is it so?</AbstractText>
<AbstractText Label="METHODS AND RESULTS">It is. TRAIL: no change.</AbstractText></Abstract></Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1/x</ArticleId><ArticleId IdType="pmc">PMC5</ArticleId></ArticleIdList></PubmedData></PubmedArticle>`

func TestOrdinaryFilesGiveWhatTheXMLGives(t *testing.T) {
	want := ft.One(t, pubmed.Format, sampleXML)
	for name, content := range map[string]string{
		"clean":            sample,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"blank lines":      "\n" + strings.ReplaceAll(sample, "\n", "\n\n"),
		"no final newline": strings.TrimSpace(sample),
		"trailing spaces":  strings.ReplaceAll(sample, "\n", " \n"),
	} {
		d := ft.One(t, Format, content)
		ft.Equal(t, name, []string{d.ID, d.Text}, []string{want.ID, want.Text})
		ft.Equal(t, name, d.Meta, want.Meta)
	}
}

func TestOtherTitlesAndAbstracts(t *testing.T) {
	for fields, want := range map[string][]string{
		"BTI - Genes\nAB  - UNLABELLED: All. SIGNIFICANCE: Much.":                  {"title: Genes", "abstract: All.", "SIGNIFICANCE: Much."},
		"TI  -\nTT  - Über Zellen.\nOAB - Nein.\nOABL- ger":                        {"title: Über Zellen."},
		"OAB - Nein.\nOABL- ger\nOAB - Yes.\nOABL- eng\nOAB - Non.\nOABL- fre":     {"abstract: Yes."},
		"TI  - A chapter\nBTI - Genes\nAB  - STAT: a family.\nOAB - Another view.": {"title: A chapter", "abstract: STAT: a family."},
	} {
		ft.Equal(t, fields, ft.Sections(ft.One(t, Format, "PMID- 1\n"+fields)), want)
	}
}

func TestBadRecordCostsOnlyItself(t *testing.T) {
	for message, damage := range map[string][2]string{
		"in.x:5: expected a tag":           {"      NF", "NF"},
		"in.x:5: the text is not UTF-8":    {"κ", "\xea"},
		"in.x:1: the citation has no PMID": {" 101", ""},
		`in.x:1: the PMID "1x" is not`:     {"101", "1x"},
		"in.x:9: a second title":           {"CI  -", "TI  -"},
		"in.x:1: the lines end in CR":      {"\n", "\r"},
	} {
		content := strings.Replace(sample, damage[0], damage[1], 1) + sample
		ft.Refuses(t, Format, content, message)
		ft.Equal(t, "other documents", len(ft.Read(t, Format, content).Docs), 1)
	}
}

func FuzzFormat(f *testing.F) {
	ft.Fuzz(f, Format, sample, "PMID- 1\nOAB - AIM: x\nOABL- eng\nPMID- 2")
}
