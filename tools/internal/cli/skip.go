package cli

import (
	"errors"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// skipping is the state of --skip-bad and --keep-bad.
type skipping struct {
	skipped, kept int
	keptFile      *AtomicFile
	keptFormat    string // one file cannot hold two
}

// startKeeping creates the file of --keep-bad even if it will stay empty, so
// that one from an earlier run is not taken for this run's.
func (e *Env) startKeeping() (err error) {
	if e.KeepBad == "" {
		return nil
	}
	if e.SkipBad = true; samePath(e.KeepBad, e.Output) {
		return Usagef("-o and --keep-bad name the same file")
	}
	e.keptFile, err = CreateAtomic(e.KeepBad)
	return err
}

// skip reports a bad document and keeps its record, if the flags allow that.
// Otherwise it returns the error.
func (e *Env) skip(cause error, item Item) error {
	if _, bad := errors.AsType[*doc.BadInput](cause); !bad || !e.SkipBad {
		return cause
	}
	e.skipped++
	e.Warnf("skipped %v", cause)
	if e.keptFile == nil || item.Line == nil || e.kept > 0 && item.Format != e.keptFormat {
		return nil
	}
	e.kept, e.keptFormat = e.kept+1, item.Format
	_, err := e.keptFile.Write(append(item.Line, '\n'))
	return err
}

// OneOfMany lets --skip-bad pass over a file that fails before its first
// document, since the input may be a million files of one article each.
func OneOfMany(path string, items Items) Items {
	return func(yield func(Item, error) bool) {
		first := true
		for item, err := range items {
			if first {
				err, first = onlyThisFile(path, err), false
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

func onlyThisFile(path string, err error) error {
	if _, skippable := errors.AsType[*doc.BadInput](err); err == nil || skippable {
		return err
	}
	place, cause, ok := strings.Cut(strings.TrimPrefix(err.Error(), path), ": ")
	if !ok || !strings.HasPrefix(err.Error(), path) {
		return err
	}
	return &doc.BadInput{Where: path + place, Err: errors.New(cause)}
}

func (e *Env) closeSkipped() error {
	if e.skipped > 0 {
		e.Warnf("bad documents skipped: %d", e.skipped)
	}
	if e.keptFile == nil {
		return nil
	}
	if e.kept < e.skipped {
		e.Warnf("%s holds %d of them: the others cannot share a file, so retry them from the places named above", e.KeepBad, e.kept)
	}
	return e.keptFile.Commit()
}
