package sniff

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
)

const (
	orForce   = ", or read it as it is with --from text"
	asRecords = `: save the records in the format "PubMed", or as CSV with abstracts` + orForce
)

// foreign lists what is not running text and has no reader, by its first bytes and its extensions.
var foreign = []struct {
	begins     func(head []byte) bool
	extensions string
	what       string
}{
	{magic("%PDF-"), ".pdf", "a PDF file: extract its text first, for example with pdftotext"},
	{magic("PK\x03\x04"), ".docx .xlsx .odt .ods", "a zip archive or an office document: unpack it, or save it as text or CSV"},
	{magic("\xd0\xcf\x11\xe0"), ".doc .xls", "an office document: save it as text or CSV"},
	{magic("\xfd7zXZ"), "", "compressed with xz: only gzip and zstd are read"},
	{pattern(`BZh\d1AY&SY`), "", "compressed with bzip2: only gzip and zstd are read"},
	{magic(`{\rtf`), ".rtf", "an RTF document: save it as plain text" + orForce},
	{pattern(`(?i)<(!doctype\s+)?html[\s>]`), ".html .htm", "a web page: save it as plain text" + orForce},
	{magic("TY  - "), ".ris", "a list of references in RIS" + asRecords},
	{pattern(`(%.*\s+)*@[A-Za-z]+\s*\{[^\s,]*,`), ".bib", "a list of references in BibTeX" + asRecords},
	{pattern(`%0 [A-Z]`), ".enw", "a list of references from EndNote" + asRecords},
	{pattern(`FN (Clarivate|Thomson)|PT\tAU\t`), ".ciw", "a list of references from Web of Science" + asRecords},
	{pattern(`1\. [^.\n]+\. [12]\d{3}( [A-Z][a-z]{2}[^;:.\n]*[;:.]|;\d)`), "", `a search saved in PubMed's format "Abstract (text)"` + asRecords},
}

func magic(prefix string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(prefix)) }
}

func pattern(expr string) func([]byte) bool { return regexp.MustCompile(`^(?:` + expr + `)`).Match }

const tarMagicAt = 257

func refuseContent(head []byte) error {
	for _, f := range foreign {
		if f.begins(head) {
			return errors.New("this is " + f.what)
		}
	}
	if len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt-1:], []byte("\x00ustar")) {
		return errors.New("this is a tar archive: unpack it, and name the folder")
	}
	return nil
}

func refuseName(ext string) error {
	if ext == ".xml" {
		return errors.New("named as XML, but it does not begin with a tag")
	}
	for _, f := range foreign {
		if slices.Contains(strings.Fields(f.extensions), ext) {
			return errors.New("named as " + strings.TrimSuffix(f.what, orForce) + orForce)
		}
	}
	return nil
}
