// Ingest reads files and folders in any format that evpipe knows, and writes a stream.
package main

import (
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/source"
)

type ingest struct {
	source.Source
	cli.Common
	cli.Files
}

func (*ingest) Help() string {
	return `It reads plain text, JSON lines, CSV and TSV, standoff and brat, PubMed XML, MEDLINE
(.nbib), PMC JATS, PubTator, BioC XML and JSON, PubAnnotation and CoNLL-U, each plain,
gzip or zstd. It tells the format by content or name, and a folder may mix them.

    ingest pubmed.xml.gz papers/ | ner-tag -m m | a2graph -m m | ...
    ingest corpus.pubtator | emit --to brat --dir out/`
}

func (t *ingest) Run(env *cli.Env) error {
	in, err := env.OpenWith(t.Opener(env), t.Files.Files)
	if err != nil {
		return err
	}
	in.ReportRepeats()
	return env.Filter(in, doc.Stage{Uses: ^doc.InnerLayers})
}

func main() { cli.Main("ingest", "Read documents in any format, and write a stream.", &ingest{}) }
