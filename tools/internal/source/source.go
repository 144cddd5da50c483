// Package source opens files and folders in any format that evpipe reads.
package source

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"os"

	"github.com/evpipe/evpipe/formats/bioc"
	"github.com/evpipe/evpipe/formats/conllu"
	"github.com/evpipe/evpipe/formats/jats"
	"github.com/evpipe/evpipe/formats/medline"
	"github.com/evpipe/evpipe/formats/plain"
	"github.com/evpipe/evpipe/formats/pubannotation"
	"github.com/evpipe/evpipe/formats/pubmed"
	"github.com/evpipe/evpipe/formats/pubtator"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/formats/sniff"
	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/formats/table"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Source is the flags of a tool that reads any format.
type Source struct {
	Format sniff.Format `name:"from" placeholder:"FORMAT" default:"auto" enum:"auto, text, jsonl, json, table, standoff, brat, pubmed, medline, jats, pubtator, bioc, pubannotation, conllu" help:"The format of the input, if its content and name do not tell it: ${enum}."`
	Lines  bool         `help:"In plain text, take each line as a document."`
}

// Opener opens a file, a folder or stdin.
func (s Source) Opener(env *cli.Env) cli.Opener {
	o := &opener{Source: s, env: env, openedAs: map[standoff.Files]string{}}
	return o.open
}

type opener struct {
	Source
	env      *cli.Env
	openedAs map[standoff.Files]string
}

var formats = map[sniff.Format]record.Format{
	sniff.Text:          plain.Whole,
	sniff.JSON:          looseJSON,
	sniff.PubMed:        pubmed.Format,
	sniff.MEDLINE:       medline.Format,
	sniff.JATS:          jats.Format,
	sniff.PubTator:      pubtator.Format,
	sniff.BioCXML:       bioc.XML,
	sniff.BioCJSON:      bioc.JSON,
	sniff.PubAnnotation: pubannotation.Format,
}

// looseJSON reads documents of our own that are not one to a line.
var looseJSON = record.Format{
	Split: func(f *record.File) record.Records { return record.JSONObjects(f) },
	Parse: func(r record.Record) (*doc.Document, error) {
		var line bytes.Buffer
		if err := json.Compact(&line, r.Data); err != nil {
			return nil, err
		}
		return stream.Decode(line.Bytes(), ^doc.Layer(0))
	},
}

func (o *opener) open(path string) (*cli.Input, error) {
	if info, err := os.Stat(path); path != "-" && err == nil && info.IsDir() {
		return &cli.Input{Items: o.folder(path)}, nil
	}
	files, ok := o.standoff(path)
	if !ok && o.wantsStandoff() {
		return nil, cli.Usagef("%s: --from %s reads folders, and .txt, .a1, .a2 or .ann files", path, o.Format)
	} else if !ok {
		return o.file(path, false)
	}
	// A shell's "corpus/*" names each document up to three times.
	if first, opened := o.openedAs[files]; opened && first != path {
		return &cli.Input{Items: func(func(cli.Item, error) bool) {}}, nil
	}
	o.openedAs[files] = path
	return &cli.Input{Items: standoffItem(files)}, nil
}

func (o *opener) wantsStandoff() bool { return o.Format == "standoff" || o.Format == "brat" }

// standoff finds the files of the document that a path belongs to, if it is to be read as standoff.
func (o *opener) standoff(path string) (standoff.Files, bool) {
	if !standoff.Owns(path) || o.Format != "auto" && !o.wantsStandoff() {
		return standoff.Files{}, false
	}
	files := standoff.Find(path)
	return files, files.Annotated() || o.wantsStandoff()
}

func standoffItem(files standoff.Files) cli.Items {
	return func(yield func(cli.Item, error) bool) { yield(cli.Item{Parse: files.Read}, nil) }
}

// file opens a file that is not standoff. If it is optional and nothing says
// that it holds documents, the input is nil.
func (o *opener) file(path string, optional bool) (*cli.Input, error) {
	file, err := cli.OpenFile(path)
	if err != nil {
		return nil, err
	}
	f := &record.File{Reader: file.Reader, Name: file.Name, Note: o.env.LeaveOut}
	format, err := o.formatOf(f, optional)
	if err != nil || format == "" {
		_ = file.Close()
		return nil, cli.Blame(f.Name, err)
	}
	switch {
	case format == sniff.JSONL:
		file.Reader = bufio.NewReaderSize(f.Reader, file.Size())
		return file.Stream()
	case format == sniff.CoNLLU:
		return &cli.Input{Items: file.Closing(cli.Documents(conllu.Read(f, f.Name)))}, nil
	case format == sniff.Table:
		return &cli.Input{Items: file.Closing(items(format, table.NewFormat(), f))}, nil
	case format == sniff.Text && o.Lines:
		return &cli.Input{Items: file.Closing(items("lines", plain.Lines, f))}, nil
	}
	return &cli.Input{Items: file.Closing(items(format, formats[format], f))}, nil
}

func (o *opener) formatOf(f *record.File, optional bool) (sniff.Format, error) {
	named := o.Format
	if named != "auto" && named != "bioc" && !optional {
		return named, nil
	}
	found, err := sniff.File(f)
	switch {
	case optional && (found == "" || found == sniff.Text || err != nil):
		return "", nil
	case named == "bioc" && found != sniff.BioCXML && err == nil:
		return sniff.BioCJSON, nil
	case named == "bioc":
		return sniff.BioCXML, nil
	case named != "auto":
		return named, nil
	}
	return cmp.Or(found, sniff.Text), err
}

func items(name sniff.Format, format record.Format, f *record.File) cli.Items {
	return func(yield func(cli.Item, error) bool) {
		none := true
		for r, err := range format.Split(f) {
			none = false
			item := cli.Item{Line: r.Data, Format: string(name), Parse: func() (*doc.Document, error) { return format.Read(r) }}
			if name == sniff.Text || name == sniff.Table {
				item.Line, item.Held = nil, len(r.Data) // kept in one file, two texts would be read back as one, and a row would lack its header
			}
			if !yield(item, err) {
				return
			}
		}
		if none {
			f.Note("files in which no document was found", f.Name)
		}
	}
}
