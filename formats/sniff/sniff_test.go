package sniff

import (
	"io"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/formats/record"
)

var cases = []struct {
	name, content string
	want          Format
	refusal       string
}{
	{"a", "IL-4 acts.", "", ""},
	{"a.TXT.gz", "[Title in brackets]", Text, ""},
	{"a", "<i>TERT</i> acts.", "", ""},
	{"a", "<5% of cells", "", ""},
	{"a", "{IL-4} acts|t|x", "", ""},
	{"a.txt", "\n12|t|Title\n", PubTator, ""},
	{"a.txt", "# sent_id = 1\n\n1\tIt\t_\t_\t_\t_\t0\troot\t_\t_\r\n", CoNLLU, ""},
	{"a.txt", "<?xml version='1.0'?><!-- <article> --><PubmedArticleSet>", PubMed, ""},
	{"a", " <article dtd-version='1'>", JATS, ""},
	{"a.xml", "<collection>", BioCXML, ""},
	{"a", `{"id": "1", "text": "x"}` + "\n" + `{"id": "2", "text": "y"}`, JSONL, ""},
	{"a", "\n\n" + `{"text": "` + strings.Repeat("x", 1e5) + `", "id": 1}` + "\n{}", JSONL, ""},
	{"a", `{"id": "1", "text": "cut`, JSONL, ""},
	{"a", `{"evpipe":"error"}`, JSONL, ""},
	{"a", "{\n" + `"id": "1", "text": "x"}`, JSON, ""},
	{"a", `[{"id": "1", "text": "x"}]`, JSON, ""},
	{"a.jsonl", `{"id": "1", "infons": {}, "passages": []}`, BioCJSON, ""},
	{"a", `{"text": "x", "sourceid": "1"}`, PubAnnotation, ""},
	{"a", `[{"text": "x", "denotations": []}]`, PubAnnotation, ""},
	{"a.txt", "\r\nPMID- 12\r\nOWN - NLM\r\n", MEDLINE, ""},
	{"a", "PMID-12 shows it.", "", ""},
	{"a.CSV", "Abstract\nIL-4 acts.\n", Table, ""},
	{"a.txt", "\tPMID\tAbstract\n", Table, ""},
	{"a.txt", "Abstract\nIL-4 acts.\n", Text, ""},
	{"a", "Title, abstract, and text were searched.\n", "", ""},
	{"a.tsv", "gene\tcount\n", Table, "names no column"},
	{"a", "PMID,Title,Authors,Citation,First Author,Journal/Book\n", Table, "has no abstracts"},
	{"a", "<!DOCTYPE html><html>", "", "this is a web page"},
	{"a.htm", "<p>IL-4 acts.</p>", "", "named as a web page"},
	{"a", `{\rtf1\ansi IL-4}`, "", "RTF"},
	{"a", "TY  - JOUR\n", "", "RIS"},
	{"a.ris", "Provider: a library\n\nTY  - JOUR\n", "", "--from text"},
	{"a", "% Encoding: UTF-8\n\n@Article{key,\n", "", "BibTeX"},
	{"a", "%0 Journal Article\n", "", "EndNote"},
	{"a", "PT\tAU\tTI\tAB\n", "", "Web of Science"},
	{"a", "\n1. J Cells. 2020 Mar 5;12(3):1-9.\n", "", "Abstract (text)"},
	{"a", "1. Cells were grown. 2000 were counted.\n", "", ""},
	{"a.xlsx", "PK\x03\x04", "", "CSV"},
	{"a", "\xd0\xcf\x11\xe0\xa1\xb1", "", "office document"},
	{"a", "\xfd7zXZ\x00", "", "xz"},
	{"a.xml", "words", "", "named as XML"},
	{"a.txt", "%PDF-1.7", Text, "pdftotext"},
	{"a", "f" + strings.Repeat("\x00", 256) + "ustar", "", "tar archive"},
}

func sniff(t *testing.T, name, content string) (Format, error) {
	f := &record.File{Reader: strings.NewReader(content), Name: name}
	format, err := File(f)
	if again, _ := io.ReadAll(f); string(again) != content {
		t.Errorf("%.60q reads as %.60q afterwards", content, again)
	}
	return format, err
}

func TestFile(t *testing.T) {
	for _, c := range cases {
		got, err := sniff(t, c.name, c.content)
		if got != c.want || (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s, %.60q: got %q and %v, want %q and %q", c.name, c.content, got, err, c.want, c.refusal)
		}
	}
}

type mustNotRead struct{ t *testing.T }

func (m mustNotRead) Read([]byte) (int, error) {
	m.t.Error("sniffing waits for more than the first line")
	return 0, io.EOF
}

func TestOneLineOfAPipeIsEnough(t *testing.T) {
	for _, line := range []string{"IL-4 acts.\n", `{"id": "1", "text": "x"}` + "\n", "[On IL-4]\n", "<i>TERT</i>\n"} {
		if _, err := File(&record.File{Reader: io.MultiReader(strings.NewReader(line), mustNotRead{t})}); err != nil {
			t.Error(err)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, c := range cases {
		f.Add(c.name, c.content[:min(len(c.content), 300)])
	}
	f.Fuzz(func(t *testing.T, name, content string) { _, _ = sniff(t, name, content) })
}
