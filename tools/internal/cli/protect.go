package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/evpipe/evpipe/formats/standoff"
)

// Protect fails if one of the paths does not exist, or is also an output.
func (e *Env) Protect(paths ...string) error {
	for _, path := range paths {
		input, err := os.Stdin.Stat()
		if path != "-" {
			if input, err = os.Stat(path); err != nil {
				return Blame(path, err)
			}
		}
		if err == nil && e.Out.toStdout() && IsStdout(input) {
			e.NotAStream() // an error record would land in the input
			return Usagef("%s is both an input and where the output is redirected", nameOf(path))
		}
		for _, output := range []string{e.Output, e.KeepBad} {
			if err == nil && isFile(output, input) || isInCorpus(output, path) {
				return Usagef("%s is both an input and an output", output)
			}
		}
	}
	return nil
}

// IsStdout reports whether the shell has redirected the output to this file.
func IsStdout(file fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && file.Mode().IsRegular() && os.SameFile(file, stdout)
}

// isFile reports whether a path leads to this regular file.
func isFile(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && os.SameFile(info, file)
}

// isInCorpus reports whether a file is among those that are read with a standoff folder or text.
func isInCorpus(file, corpus string) bool {
	info, err := os.Stat(file)
	if err != nil || !standoff.Owns(file) {
		return false
	}
	documents, _ := standoff.List(corpus) // its reader will report any fault
	return slices.ContainsFunc(documents, func(f standoff.Files) bool {
		return slices.ContainsFunc(f.Paths(), func(path string) bool { return isFile(path, info) })
	})
}

// samePath compares the names of files that need not exist yet.
func samePath(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
