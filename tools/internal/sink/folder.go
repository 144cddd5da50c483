package sink

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"

	"github.com/evpipe/evpipe/formats/bratconf"
	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// writeFolder writes each document to files of its own.
func (s *Sink) writeFolder(env *cli.Env, in *cli.Input, stage doc.Stage, f format) error {
	dir, err := env.OpenDir(s.Dir, env.Command.Args) // the inputs are among those
	if err != nil {
		return err
	}
	var mu sync.Mutex
	conf := bratconf.New()
	err = dir.Render(in, stage, func(d *doc.Document) ([]cli.Part, error) {
		content, err := f.render([]byte(f.header), d)
		parts := []cli.Part{{Ext: f.extension, Content: append(content, f.footer...)}}
		switch text := (cli.Part{Ext: ".txt", Content: []byte(d.Text)}); s.To {
		case "a2":
			parts = standoffParts(d, text, parts[0])
		case "brat":
			parts = append(parts, text)
			mu.Lock()
			defer mu.Unlock()
			conf.Add(d)
		}
		return parts, err
	})
	if err != nil || s.To != "brat" {
		return err
	}
	return writeConf(env, filepath.Join(s.Dir, "annotation.conf"), conf.Bytes())
}

// standoffParts leaves out the file of a layer that was never looked for, since
// an empty one would say that there is nothing to find.
func standoffParts(d *doc.Document, text, a2 cli.Part) []cli.Part {
	parts := []cli.Part{text}
	if d.Entities != nil {
		parts = append(parts, cli.Part{Ext: ".a1", Content: standoff.AppendA1(nil, d)})
	}
	if d.Events != nil || d.Gold != nil {
		parts = append(parts, a2)
	}
	return parts
}

// writeConf spares a project's own configuration.
func writeConf(env *cli.Env, path string, conf []byte) error {
	if old, err := os.ReadFile(path); err == nil {
		if !bytes.Equal(old, conf) {
			env.Warnf("%s: kept as it was, though it may not declare every type of these documents", path)
		}
		return nil
	}
	return cli.WriteAtomic(path, conf)
}
