package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/formats/record"
)

// The names that a column may have, the preferred first.
var (
	textNames  = []string{"text", "abstract", "abstract note"}
	titleNames = []string{"title", "article title"}
	pmidNames  = []string{"pmid", "pubmed id"}
	idNames    = []string{"id"}
)

const maxHeader = 64 << 10

// header is the first row, in lower case.
type header struct {
	names     []string
	separator rune
}

// splitHeader takes the separator that gives the most columns.
func splitHeader(line []byte) (h header) {
	line = bytes.ToLower(line[:min(len(line), maxHeader)])
	for _, separator := range ",;\t" {
		if names, _ := cells(line, separator); len(names) > len(h.names) {
			h = header{names, separator}
		}
	}
	return h
}

// column returns the place of the first of the names that the header has, or -1.
func (h header) column(names []string) int {
	for _, name := range names {
		if i := slices.IndexFunc(h.names, func(s string) bool { return strings.TrimSpace(s) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

func (h header) cell(row, names []string) string {
	if i := h.column(names); i >= 0 {
		return strings.TrimSpace(row[i])
	}
	return ""
}

// IsHeader reports whether a line names two columns that we know. In prose, as
// in "Title, abstract, and ...", a space follows the comma.
func IsHeader(line []byte) bool {
	h, known := splitHeader(line), 0
	for _, names := range [][]string{textNames, titleNames, pmidNames, idNames} {
		if i := h.column(names); i >= 0 && h.names[i][0] != ' ' {
			known++
		}
	}
	return known >= 2
}

// CheckHeader says why the table that begins with a line cannot be read, if so.
func CheckHeader(line []byte) error {
	switch h, line := splitHeader(line), bytes.TrimSpace(line); {
	case bytes.Contains(line, []byte{'\r'}):
		return record.ErrBareCR
	case h.column(textNames) >= 0:
		return nil
	case h.column(pmidNames) >= 0 && h.column([]string{"journal/book"}) >= 0:
		return errors.New(`PubMed's CSV export has no abstracts: save the search again with the format "PubMed"`)
	default:
		return fmt.Errorf(`the table's first row, %.60q, names no column "text" or "abstract": name one so, or read the file as it is with --from text`, line)
	}
}
