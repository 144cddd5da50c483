package mention_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/mention"
	"github.com/evpipe/evpipe/lib/segment"
)

func BenchmarkFind(b *testing.B) {
	if os.Getenv("DATA") == "" {
		b.Skip("DATA is not set")
	}
	for _, corpus := range []string{"ge11", "cg13"} {
		var docs []*doc.Document
		tokens := 0
		for d, err := range standoff.Read(filepath.Join(os.Getenv("DATA"), "corpora", corpus, "train")) {
			if err != nil {
				b.Fatal(err)
			}
			docs = append(docs, d)
			for s := range new(segment.Segmenter).Sentences(&doc.Document{Text: d.Text}) {
				tokens += len(s.Tokens)
			}
		}
		m, _, err := mention.Train(mention.Data{Docs: docs}, mention.Options{Passes: 3}, 1, func() {})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(corpus, func(b *testing.B) {
			for b.Loop() {
				for _, d := range docs {
					m.Find(d)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*tokens), "ns/token")
		})
	}
}
