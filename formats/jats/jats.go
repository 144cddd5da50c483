// Package jats reads the running text of articles in JATS, the XML of PubMed
// Central: title, abstracts, headings, paragraphs and the captions of figures.
package jats

import (
	"cmp"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/internal/xmltree"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Format reads an article as a document, named by its PMC id or else its PubMed id.
var Format = record.Format{
	Split: func(f *record.File) record.Records { return xmltree.Records(f, "article") },
	Parse: parse,
}

func parse(r record.Record) (*doc.Document, error) {
	article, err := xmltree.Parse(r)
	if err != nil {
		return nil, err
	}
	front := article.Child("front", "article-meta")
	meta := describe(front, article.Child("front", "journal-meta"))
	var f flow
	f.section(assemble.Title, front.Child("title-group", "article-title"))
	meta.Title = f.text.Document("", meta).Text
	for abstract := range front.Children("abstract") {
		f.section(assemble.Abstract, abstract)
	}
	for part := range article.Child("body").Children("") {
		name := "body"
		if part.Name() == "sec" {
			name = cmp.Or(part.Child("title").Line(), part.Attr("sec-type"), name)
		}
		f.section(name, part)
	}
	f.section("body", cmp.Or(article.Child("floats-group"), article.Child("floats-wrap")))
	for i := 0; i < len(f.figures); i++ {
		f.section(cmp.Or(f.figures[i].Child("label").Line(), "figure"), f.figures[i].Child("caption"))
	}
	return f.text.Document(cmp.Or(meta.PMCID, meta.PMID), meta), nil
}

func describe(front, journal xmltree.Node) doc.Meta {
	meta := doc.Meta{
		Journal: cmp.Or(journal.Child("journal-title-group", "journal-title"), journal.Child("journal-title"), journal.Child("journal-id")).Line(),
	}
	for id := range front.Children("article-id") {
		switch id.Attr("pub-id-type") {
		case "pmid":
			meta.PMID = id.Line()
		case "pmc", "pmcid":
			meta.PMCID = assemble.PMCID(id.Line())
		case "doi":
			meta.DOI = id.Line()
		}
	}
	for date := range front.Children("pub-date") {
		if year := assemble.Year(date.Child("year").Line()); year != "" && (meta.Year == "" || year < meta.Year) {
			meta.Year = year
		}
	}
	return meta
}
