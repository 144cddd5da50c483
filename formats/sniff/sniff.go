// Package sniff tells the format of a file by its content and, failing that, by its name.
package sniff

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/evpipe/evpipe/formats/internal/xmltree"
	"github.com/evpipe/evpipe/formats/medline"
	"github.com/evpipe/evpipe/formats/pubtator"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/formats/table"
	"github.com/evpipe/evpipe/lib/doc"
)

// Format is the name of a format.
type Format string

// The formats that can be told.
const (
	Text          Format = "text"
	JSONL         Format = "jsonl"
	JSON          Format = "json" // our documents, indented or in an array
	PubMed        Format = "pubmed"
	MEDLINE       Format = "medline"
	Table         Format = "table"
	JATS          Format = "jats"
	PubTator      Format = "pubtator"
	BioCXML       Format = "bioc-xml"
	BioCJSON      Format = "bioc-json"
	PubAnnotation Format = "pubannotation"
	CoNLLU        Format = "conllu"
)

var byExtension = map[string]Format{
	".txt": Text, ".text": Text, ".jsonl": JSONL, ".ndjson": JSONL, ".json": JSON,
	".nxml": JATS, ".pubtator": PubTator, ".conllu": CoNLLU, ".nbib": MEDLINE, ".csv": Table, ".tsv": Table,
}

var byRoot = map[string]Format{
	"PubmedArticleSet": PubMed, "PubmedArticle": PubMed, "PubmedBookArticleSet": PubMed, "PubmedBookArticle": PubMed,
	"MedlineCitationSet": PubMed, "MedlineCitation": PubMed, "BookDocumentSet": PubMed, "BookDocument": PubMed,
	"article": JATS, "pmc-articleset": JATS, "OAI-PMH": JATS,
	"collection": BioCXML, "document": BioCXML,
}

var byKey = map[string]Format{
	"evpipe":    JSONL,
	"documents": BioCJSON, "passages": BioCJSON, "PubTator3": BioCJSON,
	"denotations": PubAnnotation, "tracks": PubAnnotation,
}

// IsNamedAsInput reports whether a file's extension is that of a format that we read.
// A table is not: most are about something else.
func IsNamedAsInput(path string) bool {
	ext := record.Extension(path)
	return byExtension[ext] != "" && byExtension[ext] != Table || ext == ".xml"
}

// File returns the format of a file, or "" if nothing tells it from plain text.
// It reads no more than it must, so that a slow pipe is not held up, and leaves
// f to read from the start again.
func File(f *record.File) (Format, error) {
	var seen bytes.Buffer
	rest := &stickyReader{Reader: f.Reader}
	f.Reader = io.MultiReader(&seen, rest)
	head := bufio.NewReader(io.TeeReader(io.LimitReader(rest, doc.MaxSize), &seen))
	ext := record.Extension(f.Name)
	var format Format
	var err error
	first := firstByte(head)
	blank := seen.Len() - head.Buffered()
	start, _ := head.Peek(head.Buffered())
	switch err = refuseContent(start); {
	case first == 0:
		return Text, nil
	case err != nil:
	case first == '<':
		format, err = xmlFormat(head, f.Name)
	case first == '{' || first == '[':
		format = jsonFormat(head, ext, func(n int64) []byte { return seen.Bytes()[blank:][:n] })
	default:
		format, err = lineFormat(head, ext)
	}
	if rest.err != nil && !errors.Is(rest.err, io.EOF) {
		return cmp.Or(format, Text), nil // any reader will come upon the same error, and place it
	}
	if format = cmp.Or(format, byExtension[ext]); format == "" && err == nil {
		err = refuseName(ext)
	}
	return format, err
}

// stickyReader repeats an error, so that the reader proper meets the one that sniffing met.
type stickyReader struct {
	io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(p)
	}
	return n, s.err
}

// firstByte passes over white space and peeks at what follows; 0 is the end.
func firstByte(r *bufio.Reader) byte {
	for {
		c, err := r.ReadByte()
		if err != nil {
			return 0
		}
		if c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			_ = r.UnreadByte() // cannot fail after a read
			return max(c, 1)
		}
	}
}

func xmlFormat(r *bufio.Reader, name string) (Format, error) {
	start, _ := r.Peek(2)
	declared := string(start) == "<?" || string(start) == "<!"
	root := xmltree.Root(&record.File{Reader: r})
	switch {
	case byRoot[root] != "":
		return byRoot[root], nil
	case !declared && root != "html" && record.Extension(name) != ".xml":
		return "", nil // as in "<i>TERT</i> is ..."
	case root == "":
		return "", errors.New("the XML is damaged or cut short before its first element")
	}
	return "", fmt.Errorf("<%.40s> begins neither PubMed XML, JATS nor BioC: name the format with --from", root)
}

// jsonFormat goes by the keys of the first object. It can look back at the first n bytes.
func jsonFormat(r io.Reader, ext string, first func(n int64) []byte) Format {
	decoder := json.NewDecoder(r)
	token, _ := decoder.Token()
	inArray := token == json.Delim('[')
	for token == json.Delim('[') {
		token, _ = decoder.Token()
	}
	has := map[string]bool{}
	for token == json.Delim('{') && decoder.More() {
		name, err := decoder.Token()
		key, _ := name.(string)
		if format := byKey[key]; format != "" {
			return format
		}
		if err != nil {
			break
		}
		if has[key] = true; decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	closing, _ := decoder.Token()
	switch {
	case len(has) == 0:
		return ""
	case !has["id"] && (has["sourceid"] || has["target"] || has["text"] && ext == ".json"):
		return PubAnnotation
	case inArray || closing == json.Delim('}') && bytes.IndexByte(first(decoder.InputOffset()), '\n') >= 0:
		return JSON
	}
	return JSONL
}

var conlluWord = regexp.MustCompile(`^\d+([-.]\d+)?(\t[^\t]+){9}\s*$`)

// lineFormat goes by the first line that is not a comment.
func lineFormat(r *bufio.Reader, ext string) (Format, error) {
	for first := true; ; first = false {
		line, err := r.ReadBytes('\n')
		switch {
		case pubtator.IsTitle(line):
			return PubTator, nil
		case conlluWord.Match(line[:min(len(line), 4096)]):
			return CoNLLU, nil
		case medline.IsFirst(line):
			return MEDLINE, nil
		case byExtension[ext] == Table || first && table.IsHeader(line):
			return Table, table.CheckHeader(line)
		case err != nil || line[0] != '#' && len(bytes.TrimSpace(line)) > 0:
			return "", nil
		}
	}
}
