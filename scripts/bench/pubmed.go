package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// writePubMed makes pubmed.xml.gz. The real sample is too short to time, so its
// records, with all their authors and headings, are filled in turn with new
// titles and, where they have one, new abstracts.
func (b *bench) writePubMed() error {
	records, err := pubMedRecords(filepath.Join(b.Data, "formats", "pubmed-xml", "pubmedsample18n0001.xml.gz"))
	if err != nil {
		return err
	}
	file, err := os.Create(b.path("pubmed.xml.gz"))
	if err != nil {
		return err
	}
	out, n := gzip.NewWriter(file), 0 // it keeps its errors for Close
	fmt.Fprintln(out, "<PubmedArticleSet>")
	err = eachText(b.path("any.jsonl"), func(t text) bool {
		title, abstract, _ := strings.Cut(html.EscapeString(t.Text), "\n")
		record := fill(records[n%len(records)], "ArticleTitle", title)
		fmt.Fprintln(out, fill(record, "Abstract", "<AbstractText>"+abstract+"</AbstractText>"))
		n++
		return true
	})
	fmt.Fprintln(out, "</PubmedArticleSet>")
	return errors.Join(err, out.Close(), file.Close())
}

func pubMedRecords(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	xml, err := io.ReadAll(plain)
	_, body, _ := strings.Cut(string(xml), "<PubmedArticleSet>")
	records := strings.SplitAfter(body, "</PubmedArticle>")
	if err != nil || len(records) < 2 {
		return nil, errors.Join(fmt.Errorf("%s: cannot read its articles", path), err)
	}
	return records[:len(records)-1], nil
}

// fill replaces the content of an element, if the record has it.
func fill(record, element, content string) string {
	before, rest, found := strings.Cut(record, "<"+element+">")
	if !found {
		return record
	}
	_, after, _ := strings.Cut(rest, "</"+element+">")
	return before + "<" + element + ">" + content + "</" + element + ">" + after
}
