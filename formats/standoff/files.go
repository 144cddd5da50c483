// Package standoff reads and writes annotations that stand beside their text:
// the .txt, .a1 and .a2 files of the BioNLP shared tasks, and brat's .ann.
package standoff

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// Files holds the paths of one document's files. One that is absent is "".
type Files struct{ Text, A1, A2, Ann string }

var extensions = []string{".txt", ".a1", ".a2", ".ann"}

// slot returns the field for a path, by its extension, or nil.
func (f *Files) slot(path string) *string {
	if i := slices.Index(extensions, strings.ToLower(filepath.Ext(path))); i >= 0 {
		return []*string{&f.Text, &f.A1, &f.A2, &f.Ann}[i]
	}
	return nil
}

// Paths lists the files that exist, the text first.
func (f Files) Paths() []string {
	return slices.DeleteFunc([]string{f.Text, f.A1, f.A2, f.Ann}, func(path string) bool { return path == "" })
}

// ID is the id of the document: the stem of its files' names.
func (f Files) ID() string { return stem(filepath.Base(f.Paths()[0])) }

// Annotated reports whether there is a file besides the text.
func (f Files) Annotated() bool { return f != Files{Text: f.Text} }

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// Owns reports whether a path is named as a .txt, .a1, .a2 or .ann file.
func Owns(path string) bool { return new(Files).slot(path) != nil }

// Find returns the files that exist with the same stem as the given one.
func Find(path string) Files {
	var f Files
	for _, ext := range extensions {
		for _, sibling := range []string{path, stem(path) + ext, stem(path) + strings.ToUpper(ext)} {
			if slot := f.slot(ext); *slot == "" && slot == f.slot(sibling) {
				if _, err := os.Lstat(sibling); err == nil {
					*slot = sibling
				}
			}
		}
	}
	return f
}

// List returns the documents in a folder and below it, in the order of their
// names, or the one document that a file belongs to. It lists at least one.
func List(path string) ([]Files, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	case !info.IsDir() && !Owns(path):
		return nil, fmt.Errorf("%s: not a folder, nor a .txt, .a1, .a2 or .ann file", path)
	case !info.IsDir():
		return []Files{Find(path)}, nil
	}
	found := map[string]*Files{}
	if err := Walk(path, func(file string) error { return gather(file, found) }); err != nil {
		return nil, err
	}
	var list []Files
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if f := found[name]; f.Annotated() || !IsAboutTheFolder(f.ID()) {
			list = append(list, *f)
		}
	}
	if list == nil {
		return nil, fmt.Errorf("%s: no documents: the folder has no .txt, .a1, .a2 or .ann files", path)
	}
	return list, nil
}

// IsAboutTheFolder reports whether the stem of a file's name is README, LICENSE or the like.
func IsAboutTheFolder(stem string) bool {
	return slices.Contains([]string{"README", "LICENSE", "LICENCE", "NOTICE", "COPYING"}, strings.ToUpper(stem))
}

// Walk visits the files in a folder and below it, other than hidden ones. Unlike
// filepath.WalkDir it follows links, with which corpora are often put together,
// except those to a folder above.
func Walk(folder string, visit func(path string) error) error {
	info, err := os.Stat(folder)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, cause(err))
	}
	return walk(folder, []fs.FileInfo{info}, visit)
}

func walk(folder string, above []fs.FileInfo, visit func(path string) error) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, cause(err))
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if info := folderAt(path, entry); info == nil {
			err = visit(path)
		} else if !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
			err = walk(path, append(above, info), visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func folderAt(path string, entry fs.DirEntry) fs.FileInfo {
	if !entry.Type().IsRegular() {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return info
		}
	}
	return nil
}

func gather(path string, found map[string]*Files) error {
	if !Owns(path) {
		return nil
	}
	if found[stem(path)] == nil {
		found[stem(path)] = &Files{}
	}
	slot := found[stem(path)].slot(path)
	if *slot != "" {
		return fmt.Errorf("%s and %s differ only in case: keep one", *slot, path)
	}
	*slot = path
	return nil
}

// Read gives the documents that List finds at a path. After a *doc.BadInput it
// goes on to the next.
func Read(path string) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		list, err := List(path)
		if err != nil {
			yield(nil, err)
		}
		for _, files := range list {
			if !yield(files.Read()) {
				return
			}
		}
	}
}

// cause strips the system call and the path from a file's error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
