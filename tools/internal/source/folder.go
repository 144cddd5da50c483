package source

import (
	"errors"
	"fmt"
	"os"

	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/formats/sniff"
	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

var errStopped = errors.New("no more documents are wanted")

// folder gives the documents of the files in a folder and below it, by name.
func (o *opener) folder(folder string) cli.Items {
	return func(yield func(cli.Item, error) bool) {
		found := false
		err := standoff.Walk(folder, func(path string) error {
			items, err := o.member(path)
			if items == nil {
				return err
			}
			found = true
			for item, err := range cli.OneOfMany(path, items) {
				if !yield(item, err) {
					return errStopped
				}
			}
			return nil
		})
		if err == nil && !found {
			err = fmt.Errorf("%s: no documents: the folder has no file in a format that evpipe reads", folder)
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(cli.Item{}, err)
		}
	}
}

// member opens a file of a folder. The items are nil for one that is passed over.
func (o *opener) member(path string) (cli.Items, error) {
	files, isStandoff := o.standoff(path)
	switch {
	case isStandoff && path != files.Paths()[0]:
		return nil, nil
	case !files.Annotated() && (standoff.IsAboutTheFolder(record.Stem(path)) || record.Extension(path) == ".conf"):
		return nil, nil
	case isStandoff:
		return standoffItem(files), nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return cli.Failed(cli.Blame(path, err)), nil
	}
	if cli.IsStdout(info) {
		return nil, nil // as in "ingest . > all.jsonl"
	}
	var in *cli.Input
	if info.Mode().IsRegular() && !o.wantsStandoff() {
		if in, err = o.file(path, !sniff.IsNamedAsInput(path)); err != nil {
			return cli.Failed(err), nil
		}
	}
	if in == nil || in.Head != nil && in.Head.Documents == 0 {
		o.env.LeaveOut("files that hold no documents in a format that evpipe reads", path)
		return nil, nil
	}
	if err := o.env.Protect(path); err != nil {
		return nil, err
	}
	return in.Items, nil
}
