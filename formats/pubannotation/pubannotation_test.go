package pubannotation

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
)

const sample = `{"target": "http://example.org/docs/sourcedb/PMC/sourceid/12/divs/3", "text": "No κB loss in B and T cells", "tracks": [
{"denotations": [{"id": "a", "span": {"begin": 3, "end": 5}, "obj": "Gene"}, {"id": "b", "span": {"begin": 6, "end": 10}, "obj": "Loss"}],
 "relations": [{"subj": "a", "pred": "themeOf", "obj": "b"}], "modifications": [{"pred": "Negation", "obj": "b"}],
 "attributes": [{"subj": "a", "pred": "identifier", "obj": 4790}]},
{"denotations": [{"id": "a", "span": [{"begin": 14, "end": 15}, {"begin": 22, "end": 27}], "obj": "Cell"}, {"span": {"begin": 0, "end": 2}, "obj": null}]}]}`

func TestTracksEventsAndFragments(t *testing.T) {
	d := ft.One(t, Format, sample)
	ft.Equal(t, "id", d.ID, "PMC12-3")
	ft.Equal(t, "entities", ft.Entities(d), []string{"Gene κB NCBIGene:4790", "Cell B cells"})
	e := d.Gold.Events[0]
	ft.Equal(t, "event", fmt.Sprintln(e.ID, e.Type, e.Trigger.Text, e.Args, e.Modifiers), "E1 Loss loss [{Theme T1 0}] [Negation]\n")
}

func TestFaults(t *testing.T) {
	ft.Refuses(t, Format, strings.Replace(sample, "27", "270", 1), `denotation "a": offsets 14-270`)
	ft.Refuses(t, Format, strings.Replace(sample, `"subj": "a"`, `"subj": "b"`, 1), "contains itself")
	ft.Refuses(t, Format, strings.Replace(sample, `"subj": "a"`, `"subj": "z"`, 1), "an id that exists")
	ft.Refuses(t, Format, sample+"\n]", "damaged")
	ft.Refuses(t, Format, `{"denotations": []}`, `needs a "text"`)
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ft.Document(t)
		written, err := Append(nil, d)
		if err != nil {
			t.Fatal(err)
		}
		ft.SameAnnotations(t, ft.One(t, Format, string(written)), d)
	})
}

func FuzzFormat(f *testing.F) { ft.Fuzz(f, Format, sample, "["+sample+"]") }
