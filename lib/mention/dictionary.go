package mention

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// Dictionary gives the identifiers of names.
type Dictionary struct {
	entries  []entry
	bySymbol map[string]int32 // as it is spelled
	byName   map[string]int32 // symbols, names and aliases, by their loose form
}

type entry struct {
	class string // empty unless the table has a type column
	names []string
	refs  []string
}

// classOrGene takes an entry that does not say what it is for a gene.
func (e entry) classOrGene() string { return cmp.Or(e.class, "Gene") }

// ambiguous stands in for the entry of a name that several have.
const ambiguous = -1

// databases are the usual prefixes of identifiers, by the stem of their column.
var databases = map[string]string{"entrez": "NCBIGene", "uniprot": "UniProt", "hgnc": "HGNC"}

// loose is a name without case, spaces and hyphens.
func loose(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r <= ' ' {
			return -1
		}
		return r
	}, strings.ToLower(segment.Fold(name)))
}

// ReadDictionary reads a table of tab-separated values, as docs/mentions.md describes it.
func ReadDictionary(r io.Reader, file string) (*Dictionary, error) {
	const maxLine = 1 << 20
	d := &Dictionary{bySymbol: map[string]int32{}, byName: map[string]int32{}}
	var header []string
	lines, number := bufio.NewScanner(r), 0
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		number++
		var err error
		switch line := lines.Text(); {
		case !utf8.ValidString(line):
			err = errors.New("the line is not UTF-8: convert the file, for example with iconv")
		case strings.TrimSpace(line) == "":
		case strings.Contains(strings.TrimSpace(line), "\r"):
			err = errors.New("the lines end in CR alone: save the file with LF or CRLF")
		case header == nil:
			header, err = readHeader(line)
		default:
			err = d.add(header, cells(line))
		}
		if err != nil {
			return nil, doc.Bad(file, number, err)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, doc.Bad(file, number+1, fmt.Errorf("the line is longer than the limit of %d MB", maxLine>>20))
	} else if err != nil {
		return nil, doc.Bad(file, number+1, err)
	}
	if len(d.entries) == 0 {
		return nil, fmt.Errorf("%s: the dictionary has no entries", file)
	}
	return d, nil
}

// cells splits a line, and takes off the quotes that spreadsheets add.
func cells(line string) []string {
	cells := strings.Split(strings.TrimRight(line, " \t\r"), "\t")
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); len(cells[i]) > 1 && cells[i][0] == '"' && strings.HasSuffix(cells[i], `"`) {
			cells[i] = strings.ReplaceAll(cells[i][1:len(cells[i])-1], `""`, `"`)
		}
	}
	return cells
}

func readHeader(line string) ([]string, error) {
	header := cells(strings.ToLower(line))
	hasNames := slices.Contains(header, "symbol") || slices.Contains(header, "name")
	if !hasNames || !slices.ContainsFunc(header, func(column string) bool { _, ok := database(column); return ok }) {
		return nil, errors.New(`the first line must name the columns, with tabs between them: "symbol" or "name", and "id" or one that ends in "_id"`)
	}
	return header, nil
}

// database reports whether a column holds identifiers, and the prefix of those that lack one.
func database(column string) (prefix string, ok bool) {
	column = strings.TrimSuffix(column, "s")
	if stem, ok := strings.CutSuffix(column, "_id"); ok {
		return cmp.Or(databases[stem], stem) + ":", true
	}
	return "", column == "id"
}

func (d *Dictionary) add(header, cells []string) error {
	if len(cells) > len(header) {
		return fmt.Errorf("the line has %d columns, and the header %d", len(cells), len(header))
	}
	var e entry
	var symbols []string
	for i, cell := range cells {
		if strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`) == 1 {
			return fmt.Errorf("the quote in column %d is not closed: a cell can hold no tab or line break", i+1)
		}
		for value := range strings.SplitSeq(cell, "|") {
			prefix, isID := database(header[i])
			switch value = strings.TrimSpace(value); {
			case value == "":
			case isID && strings.Contains(value, ":"):
				e.refs = append(e.refs, value)
			case isID:
				e.refs = append(e.refs, prefix+value)
			case header[i] == "type":
				e.class = value
			case header[i] == "symbol":
				symbols, e.names = append(symbols, value), append(e.names, value)
			case header[i] == "name" || header[i] == "aliases":
				e.names = append(e.names, value)
			}
		}
	}
	slices.Sort(e.refs)
	d.entries = append(d.entries, e)
	for _, symbol := range symbols {
		d.index(d.bySymbol, segment.Fold(symbol))
	}
	for _, name := range e.names {
		d.index(d.byName, loose(name))
	}
	return nil
}

// index lists the last entry under a key. Rows with the same identifiers are one thing.
func (d *Dictionary) index(by map[string]int32, key string) {
	last := int32(len(d.entries) - 1)
	if i, taken := by[key]; !taken {
		by[key] = last
	} else if i != ambiguous && !slices.Equal(d.entries[i].refs, d.entries[last].refs) {
		by[key] = ambiguous
	}
}

// lookUp returns the one entry whose symbol is spelled just so or, failing that, which has such a name.
func (d *Dictionary) lookUp(name string) (entry, bool) {
	i, ok := d.bySymbol[segment.Fold(name)]
	if !ok {
		i, ok = d.byName[loose(name)]
	}
	if !ok || i == ambiguous {
		return entry{}, false
	}
	return d.entries[i], true
}
