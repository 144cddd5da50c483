package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/doc"
)

// Part is one of the files of a document.
type Part struct {
	Ext     string // with its dot
	Content []byte
}

// Dir is the folder of --dir, which gets files named after the documents' ids.
type Dir struct {
	env     *Env
	path    string
	inputs  []string
	origins map[string]string // of the documents so far, by id in lower case
}

// OpenDir creates the folder if need be. The inputs are the paths that the tool reads.
func (e *Env) OpenDir(path string, inputs []string) (*Dir, error) {
	if e.Output != "" || e.Compress {
		return nil, Usagef("--dir writes plain files of its own: leave out -o and -z")
	}
	e.NotAStream()
	return &Dir{e, path, inputs, map[string]string{}}, Blame(path, os.MkdirAll(path, 0o777))
}

// Render applies a stage to each document and writes the parts that render gives for it.
func (dir *Dir) Render(in *Input, stage doc.Stage, render func(*doc.Document) ([]Part, error)) error {
	type rendered struct {
		document *doc.Document
		parts    []Part
	}
	in.repeats = nil // Write refuses them
	return Map(dir.env, in, stage, func(d *doc.Document) (rendered, error) {
		if err := checkFileName(d.ID); err != nil {
			return rendered{}, err
		}
		parts, err := render(d)
		return rendered{d, parts}, err
	}, func(r rendered) error { return dir.Write(r.document, r.parts...) })
}

// maxID leaves room for an extension in the 255 bytes that file systems allow.
const maxID = 240

func checkFileName(id string) error {
	if id == "" || strings.ContainsAny(id, "/\\\x00") || strings.HasPrefix(id, ".") {
		return fmt.Errorf("the id %q cannot name a file in the folder: it must not hold a slash or start with a dot", id)
	}
	if len(id) > maxID {
		return fmt.Errorf("the id %.40q... cannot name a file: it is longer than %d bytes", id, maxID)
	}
	if runtime.GOOS == "windows" && (!filepath.IsLocal(id) || strings.ContainsAny(id, `<>:"|?*`)) {
		return fmt.Errorf(`the id %q cannot name a file on Windows: it must not be a device, such as CON, or hold any of <>:"|?*`, id)
	}
	return nil
}

// Write writes the files of one document, each atomically. It is not for
// concurrent use. Ids that differ only in case, or in how accents are encoded,
// count as a repeat, since many file systems would give them one file.
func (dir *Dir) Write(d *doc.Document, parts ...Part) error {
	if err := checkFileName(d.ID); err != nil {
		return Blame(d.Origin, err)
	}
	name := norm.NFC.String(strings.ToLower(d.ID))
	if first, repeated := dir.origins[name]; repeated {
		return &doc.BadInput{Where: d.Origin, Err: fmt.Errorf("the id %q repeats that of %s, whose files it would replace", d.ID, first)}
	}
	dir.origins[name] = d.Origin
	stem := filepath.Join(dir.path, d.ID)
	for _, part := range parts {
		if err := dir.protect(stem+part.Ext, part.Content, d.Origin); err != nil {
			return err
		}
	}
	for _, part := range parts {
		if err := WriteAtomic(stem+part.Ext, part.Content); err != nil {
			return err
		}
	}
	return nil
}

// protect refuses to change a file that was read. At the end of a pipe nobody
// knows which those were, so it also spares whatever looks like a corpus: a
// text with annotations beside it.
func (dir *Dir) protect(path string, content []byte, origin string) error {
	old, err := os.Stat(path)
	if err != nil || old.Size() == 0 || !old.Mode().IsRegular() {
		return nil
	}
	if before, err := os.ReadFile(path); err == nil && bytes.Equal(before, content) {
		return nil
	}
	for _, input := range append([]string{origin}, dir.inputs...) {
		if isFile(input, old) {
			return Usagef("%s is both an input and an output", path)
		}
	}
	if files := standoff.Find(path); standoff.Owns(path) && files.Text != "" && files.Annotated() {
		return fmt.Errorf("%s: belongs to an annotated text, which may be the input or somebody's work: choose another folder, or delete the file first", path)
	}
	return nil
}
