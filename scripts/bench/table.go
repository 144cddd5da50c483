package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// row is a line of a table. Its String is its name.
type row interface {
	fmt.Stringer
	cells(*bench) []string
}

func choose[R row](rows []R, names *regexp.Regexp) []R {
	return slices.DeleteFunc(slices.Clone(rows), func(r R) bool { return !names.MatchString(r.String()) })
}

// table prints each row as soon as it is measured. One that fails does not stop the others.
func table[R row](out io.Writer, b *bench, heading []string, rows []R) (failures error) {
	if len(rows) == 0 {
		return nil
	}
	line := func(cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }
	fmt.Fprintln(out)
	line(heading...)
	line(slices.Repeat([]string{"---"}, len(heading))...)
	for _, r := range rows {
		b.err = nil
		cells := r.cells(b)
		if b.err != nil {
			cells, failures = []string{"failed"}, errors.Join(failures, fmt.Errorf("%s: %w", r, b.err))
		}
		line(append([]string{r.String()}, cells...)...)
	}
	return failures
}
