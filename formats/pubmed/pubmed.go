// Package pubmed reads the titles and abstracts of PubMed XML: the baseline and
// update files, the results of efetch, and older MEDLINE citation sets.
package pubmed

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/internal/xmltree"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Format reads an article or a book as a document, named by its PubMed id.
var Format = record.Format{Split: split, Parse: parse}

func split(f *record.File) record.Records {
	return func(yield func(record.Record, error) bool) {
		for r, err := range xmltree.Records(f, "PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument", "DeleteCitation", "DeleteDocument") {
			if bytes.HasPrefix(r.Data, []byte("<Delete")) {
				for range bytes.Count(r.Data, []byte("<PMID")) {
					r.Note("citations listed as deleted")
				}
			} else if !yield(r, err) {
				return
			}
		}
	}
}

func parse(r record.Record) (*doc.Document, error) {
	root, err := xmltree.Parse(r)
	if err != nil {
		return nil, err
	}
	citation := cmp.Or(root.Child("MedlineCitation"), root.Child("BookDocument"), root)
	article := cmp.Or(citation.Child("Article"), citation)
	meta := describe(root, citation, article)
	if meta.PMID == "" {
		return nil, errors.New("the citation has no PMID")
	}
	var text assemble.Text
	text.Add(assemble.Title, meta.Title)
	for part := range cmp.Or(article.Child("Abstract"), englishAbstract(citation)).Children("AbstractText") {
		label := part.Attr("Label")
		if label == "" || label == "UNLABELLED" {
			label = assemble.Abstract
		}
		text.Add(label, part.Line())
	}
	id := meta.PMID
	if version := citation.Child("PMID").Attr("Version"); version != "" && version != "1" {
		id += "." + version
	}
	return text.Document(id, meta), nil
}

// englishAbstract finds an abstract that someone other than the authors supplied.
func englishAbstract(citation xmltree.Node) xmltree.Node {
	for other := range citation.Children("OtherAbstract") {
		if language := other.Attr("Language"); language == "" || language == "eng" {
			return other
		}
	}
	return xmltree.Node{}
}

func describe(root, citation, article xmltree.Node) doc.Meta {
	journal, book := article.Child("Journal"), article.Child("Book")
	date := cmp.Or(journal.Child("JournalIssue", "PubDate"), book.Child("PubDate"), article.Child("ArticleDate"))
	meta := doc.Meta{
		PMID:    citation.Child("PMID").Line(),
		Title:   cmp.Or(article.Child("ArticleTitle").Line(), article.Child("VernacularTitle").Line(), book.Child("BookTitle").Line()),
		Journal: cmp.Or(journal.Child("Title"), journal.Child("ISOAbbreviation"), book.Child("BookTitle")).Line(),
		Year:    assemble.Year(cmp.Or(date.Child("Year"), date.Child("MedlineDate")).Line()),
	}
	for location := range article.Children("ELocationID") {
		if location.Attr("EIdType") == "doi" {
			meta.DOI = location.Line()
		}
	}
	for id := range cmp.Or(root.Child("PubmedData"), citation).Child("ArticleIdList").Children("ArticleId") {
		switch id.Attr("IdType") {
		case "doi":
			meta.DOI = id.Line()
		case "pmc":
			meta.PMCID = assemble.PMCID(id.Line())
		}
	}
	return meta
}
