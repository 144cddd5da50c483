package pubmed

import (
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

const article = `<PubmedArticle><MedlineCitation><PMID Version="1">101</PMID>
<Article><Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue><Title>Cells &amp; Signals</Title></Journal>
<ArticleTitle><i>TERT</i> needs Ca<sup>2+</sup> and NF-&#x3ba;B</ArticleTitle>
<Abstract><AbstractText Label="AIM">Is <b>it <i>so</i></b>
   at p &lt; 0.05?</AbstractText><AbstractText/><AbstractText Label='A > B'>At <mml:math>
  <mml:semantics><mml:msub> <mml:mi>V</mml:mi> <mml:mn>2</mml:mn> </mml:msub><mml:annotation>V_2</mml:annotation></mml:semantics>
</mml:math> it<!-- <b> --> is<![CDATA[ <so> &amp;]]>.</AbstractText><CopyrightInformation>Ours.</CopyrightInformation></Abstract></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>7</PMID></CommentsCorrections></CommentsCorrectionsList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1/x</ArticleId><ArticleId IdType="pmc">PMC5</ArticleId></ArticleIdList>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1/cited</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>
`

const set = `<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet [<!-- it's > here --><!ELEMENT a (b)>]>
<PubmedArticleSet>` + article + `<!-- <PubmedArticle> -->
<PubmedArticle><MedlineCitation><PMID Version="2">102</PMID><Article><ArticleTitle/><VernacularTitle>Über Zellen.</VernacularTitle></Article>
<OtherAbstract Language="ger"><AbstractText>Nein.</AbstractText></OtherAbstract></MedlineCitation></PubmedArticle >
<PubmedBookArticle><BookDocument><PMID>103</PMID><Book><BookTitle>Genes</BookTitle></Book><Abstract><AbstractText>All of them.</AbstractText></Abstract></BookDocument></PubmedBookArticle>
<DeleteCitation><PMID>8</PMID><PMID>9</PMID></DeleteCitation>
</PubmedArticleSet>`

func TestTextAndMeta(t *testing.T) {
	for _, content := range []string{article, strings.ReplaceAll(article, "\n", "\r\n")} {
		d := ft.One(t, Format, content)
		ft.Equal(t, "text", d.Text, "TERT needs Ca2+ and NF-κB\nIs it so at p < 0.05?\nAt V2 it is <so> &amp;.")
		ft.Equal(t, "sections", ft.Sections(d), []string{"title: TERT needs Ca2+ and NF-κB", "AIM: Is it so at p < 0.05?", "A > B: At V2 it is <so> &amp;."})
		d.Meta.Sections = nil
		ft.Equal(t, "meta", *d.Meta, doc.Meta{Title: "TERT needs Ca2+ and NF-κB", Year: "1998", Journal: "Cells & Signals", PMID: "101", PMCID: "PMC5", DOI: "10.1/x"})
	}
}

func TestBooksDeletionsAndRecordsWithoutAbstract(t *testing.T) {
	result := ft.Read(t, Format, set)
	var got []string
	for _, d := range result.Docs[1:] {
		got = append(got, d.Origin+" "+d.ID+" "+d.Text)
	}
	ft.Equal(t, "documents", got, []string{"in.x:14 102.2 Über Zellen.", "in.x:16 103 Genes\nAll of them."})
	ft.Equal(t, "errors", result.Errors, nil)
	ft.Equal(t, "deletions", len(result.Notes), 2)
}

func TestEveryCutIsNoticed(t *testing.T) {
	for end := strings.Index(set, "<PubmedArticleSet>") + 1; end < len(set); end += 7 {
		ft.Refuses(t, Format, set[:end], "cut short")
	}
}

func TestBadRecordCostsOnlyItself(t *testing.T) {
	for message, damage := range map[string][2]string{
		"in.x:5: the XML is damaged: <i> is closed by </b>": {"</i> needs", "</b> needs"},
		"in.x:7: the XML is damaged at":                     {"&lt; 0.05", "< 0.05"},
		"in.x:5: the text is not UTF-8":                     {"&#x3ba;", "\xea"},
		"in.x:3: the citation has no PMID":                  {">101<", "><"},
		"nested deeper than the limit":                      {"TERT", strings.Repeat("<i>", 500)},
	} {
		content := strings.Replace(set, damage[0], damage[1], 1)
		ft.Refuses(t, Format, content, message)
		ft.Equal(t, "other documents", len(ft.Read(t, Format, content).Docs), 2)
	}
}

func TestTooManyElementsAreRefused(t *testing.T) {
	_, err := Format.Read(record.Record{File: &record.File{}, Data: []byte("<PubmedArticle>" + strings.Repeat("<a/>", 2e6))})
	if err == nil || !strings.Contains(err.Error(), "more elements than the limit") {
		t.Errorf("got %v", err)
	}
}

func FuzzFormat(f *testing.F) { ft.Fuzz(f, Format, article, set) }

func BenchmarkFormat(b *testing.B) {
	content := strings.Repeat(article, 1000)
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		for r := range Format.Split(&record.File{Reader: strings.NewReader(content)}) {
			if _, err := Format.Read(r); err != nil {
				b.Fatal(err)
			}
		}
	}
}
