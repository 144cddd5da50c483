package sink

import (
	"github.com/evpipe/evpipe/formats/bioc"
	"github.com/evpipe/evpipe/formats/conllu"
	"github.com/evpipe/evpipe/formats/outline"
	"github.com/evpipe/evpipe/formats/page"
	"github.com/evpipe/evpipe/formats/pubannotation"
	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/formats/tsv"
	"github.com/evpipe/evpipe/lib/doc"
)

type renderer = func([]byte, *doc.Document) ([]byte, error)

// format is a file: a header, what render appends for each document, and a footer.
type format struct {
	extension      string
	header, footer string
	render         renderer
	needs          doc.Layer
	findsEvents    bool // and shows nothing else
	list           bool // several documents make a JSON array
	single         bool // a file cannot hold several
}

var formats = map[string]format{
	"text":          {extension: ".text", render: outline.Style{}.Append, findsEvents: true},
	"tsv":           {extension: ".tsv", header: tsv.Header, render: tsv.Append, findsEvents: true},
	"network":       {findsEvents: true},
	"html":          {extension: ".html", render: page.Append, footer: page.Footer},
	"jsonl":         {extension: ".jsonl", render: stream.Append},
	"a2":            {extension: ".a2", render: infallible(standoff.AppendA2), single: true},
	"brat":          {extension: ".ann", render: infallible(standoff.AppendAnn)},
	"pubannotation": {extension: ".json", render: pubannotation.Append, list: true},
	"bioc":          {extension: ".xml", header: bioc.Header, render: bioc.Append, footer: bioc.Footer},
	"conllu":        {extension: ".conllu", render: conllu.Append, needs: doc.SentencesLayer},
}

var byExtension = map[string]string{".tsv": "tsv", ".html": "html", ".htm": "html", ".xml": "bioc", ".conllu": "conllu", ".a2": "a2"}

func infallible(render func([]byte, *doc.Document) []byte) renderer {
	return func(buf []byte, d *doc.Document) ([]byte, error) { return render(buf, d), nil }
}
