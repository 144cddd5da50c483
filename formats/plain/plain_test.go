package plain

import (
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
	"github.com/evpipe/evpipe/formats/record"
)

const text = "One κB. \r\n\n \nTwo"

func TestTextStaysAsGiven(t *testing.T) {
	d := ft.One(t, Whole, text)
	ft.Equal(t, "whole", d.ID+" "+d.Text, "in "+text)
	docs := ft.Read(t, Lines, text).Docs
	ft.Equal(t, "lines", []string{docs[0].ID, docs[0].Text, docs[1].ID, docs[1].Text}, []string{"in-1", "One κB. ", "in-4", "Two"})
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	ft.Refuses(t, Whole, "One\nna\xefve", "in.x:2: the text is not UTF-8")
	ft.Refuses(t, Lines, "One\nna\xefve\nTwo", "in.x:2: the text is not UTF-8")
	ft.Refuses(t, Whole, "O\x00n\x00e\x00", "UTF-16")
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputMeetsTheLimit(t *testing.T) {
	for _, format := range []record.Format{Whole, Lines} {
		var last error
		for _, last = range format.Split(&record.File{Reader: endless{}}) {
			continue
		}
		if last == nil || !strings.Contains(last.Error(), "limit of 64 MB") {
			t.Errorf("got %v", last)
		}
	}
}

func FuzzLines(f *testing.F) { ft.Fuzz(f, Lines, text) }
