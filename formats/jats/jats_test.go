package jats

import (
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
)

const article = `<article><front><journal-meta><journal-title>Cells</journal-title></journal-meta><article-meta>
<article-id pub-id-type="pmc">77</article-id><article-id pub-id-type="pmid">5</article-id>
<title-group><article-title>On <italic>TP53</italic><xref ref-type="fn">*</xref></article-title></title-group>
<pub-date><year>2021</year></pub-date><pub-date><year>2020</year></pub-date>
<abstract><sec><title>Aim</title><p>One&nbsp;aim.</p></sec></abstract></article-meta></front>
<body><p>First.</p><sec><label>2.</label><title>Results</title>
<p>MDM2 binds p53<sup><xref ref-type="bibr">12</xref>,<xref ref-type="bibr">13</xref></sup> and p21<xref ref-type="bibr"><sup>1</sup></xref><sup>,</sup><xref ref-type="bibr"><sup>2</sup></xref>,
as <fig><label>Figure 1</label><caption><title>A blot.</title><p>Of p53.</p></caption><graphic/></fig>known [<xref ref-type="bibr">3</xref>,<xref ref-type="bibr">4</xref>]
(Table <xref ref-type="table">1</xref>).<table-wrap><caption><p>Counts.</p></caption><table><tr><td>9</td></tr></table></table-wrap></p>
<sec><title>More</title><p>H<sub>2</sub>O at <inline-formula><alternatives><tex-math>\alpha</tex-math><mml:math> <mml:mi>α</mml:mi> </mml:math></alternatives></inline-formula>:<list><list-item><p>once</p></list-item></list>then.</p></sec></sec></body>
<back><ref-list><ref><mixed-citation><article-title>Cited</article-title></mixed-citation></ref></ref-list></back>
<sub-article><body><p>A review.</p></body></sub-article></article>`

func TestRunningText(t *testing.T) {
	d := ft.One(t, Format, article)
	ft.Equal(t, "sections", ft.Sections(d), []string{
		"title: On TP53",
		"abstract: Aim\n\nOne\u00a0aim.",
		"body: First.",
		"Results: Results\n\nMDM2 binds p53 and p21, as known [3,4] (Table 1).\n\nMore\n\nH2O at α:\n\nonce\n\nthen.",
		"Figure 1: A blot.\n\nOf p53.",
	})
	ft.Equal(t, "meta", []string{d.ID, d.Meta.PMID, d.Meta.Title, d.Meta.Journal, d.Meta.Year.String()}, []string{"PMC77", "5", "On TP53", "Cells", "2020"})
}

func TestArticlesWithoutIDsAreNamedAfterTheFile(t *testing.T) {
	docs := ft.Read(t, Format, "<pmc-articleset><article></article><article></article></pmc-articleset>").Docs
	ft.Equal(t, "ids", []string{docs[0].ID, docs[1].ID}, []string{"in", "in-2"})
}

func FuzzFormat(f *testing.F) { ft.Fuzz(f, Format, article) }
