package stream

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

const allLayers = ^doc.Layer(0)

func rewrite(t *testing.T, line string, stage doc.Stage) string {
	t.Helper()
	d, err := Decode([]byte(line), stage.Reads())
	if err == nil {
		err = stage.Apply(d)
	}
	if err != nil {
		t.Fatal(err)
	}
	out, err := Append(nil, d)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func TestFieldsPassThroughUntouched(t *testing.T) {
	const line = `{"id":7,"text":"\u03ba B","meta":{"mine":123456789012345678901234567890},"graph":"not read","own":[1.10, {"b":2,"a":null}],"":0}`
	if got := rewrite(t, line, doc.Stage{}); got != line {
		t.Errorf("got %s", got)
	}
}

func TestAChangedEntityKeepsTheUsersFields(t *testing.T) {
	got := rewrite(t, `{"id":"a","text":"p53","entities":[{"id":"T1","type":"Gene","start":0,"end":3,"mine":[1]}]}`, doc.Stage{
		Needs: doc.EntitiesLayer, Writes: doc.EntitiesLayer, Run: func(d *doc.Document) error {
			d.Entities[0].Type = "Protein"
			return nil
		}})
	if want := `"entities":[{"id":"T1","type":"Protein","start":0,"end":3,"text":"p53","mine":[1]}]}`; !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestDocumentsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		packed := doc.Packed(rapid.SliceOf(rapid.Uint32()).Draw(t, "features"))
		d := &doc.Document{ID: "a", Text: rapid.String().Draw(t, "text"), Entities: []doc.Entity{}, Features: &doc.Features{Sentences: []doc.Packed{packed}}}
		line, err := Append(nil, d)
		if err != nil {
			t.Fatal(err)
		}
		back, err := Decode(bytes.ReplaceAll(line, []byte("/"), []byte(`\/`)), allLayers)
		if err != nil || back.Text != d.Text || back.Entities == nil || back.Events != nil || !slices.Equal(back.Features.Sentences[0], packed) {
			t.Fatalf("%s came back as %+v, %v", line, back, err)
		}
	})
}

func TestOffsetsMayBeWrittenAsDataFramesDo(t *testing.T) {
	d, err := Decode([]byte(`{"id":"a","text":"a p53","entities":[{"id":"T1","type":"Gene","start":2.0,"end":"5"}]}`), allLayers)
	if err != nil || d.Entities[0].Text != "p53" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestNoLineIsWrittenThatCouldNotBeRead(t *testing.T) {
	d := &doc.Document{ID: "a", Raw: slices.Repeat([]doc.Field{{Name: "own", Value: make([]byte, MaxLine/64)}}, 64)}
	if line, err := Append(nil, d); err == nil || len(line) > 0 {
		t.Errorf("got %d bytes and %v", len(line), err)
	}
}

func TestBadLinesNameTheirCause(t *testing.T) {
	for line, want := range map[string]string{
		`{"id":"a","text":"b","entities":[{"start":0.5}]}`: `:0.5}]`,
		`PMID 1`:                               "not a JSON object",
		`{"id":"a","text":"b`:                  "cut short",
		`{"id":"a","text":"b"} {}`:             "one document per line",
		`{"text":"b"}`:                         `needs an "id"`,
		`{"id":"a","text":null}`:               `needs a "text"`,
		"{\"id\":\"a\",\"text\":\"\xe9\"}":     "not UTF-8",
		`{"id":"a","text":"b","entities":"c"}`: `field "entities"`,
	} {
		if _, err := Decode([]byte(line), allLayers); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

type note struct {
	Text string `json:"text"`
	kind doc.Kind
}

func (n *note) Kind() doc.Kind { return n.kind }
func (*note) Prepare() error   { return nil }

var small, large = doc.Kind{Name: "small", Version: 1}, doc.Kind{Name: "large", Version: 2}

func reader(text string) *Reader {
	plain, _ := Uncompress(strings.NewReader(text))
	return NewReader(plain, "m")
}

func modelText(t testing.TB) string {
	var m Model
	var out strings.Builder
	if err := errors.Join(m.Put(&note{"a long text", large}, &note{"a", small}), m.Write(&out, 0, func() error { return nil })); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAModelIsReadNoFurtherThanNeeded(t *testing.T) {
	text := modelText(t)
	m, err := reader(text[:len(text)-8]).Model()
	n := &note{kind: small}
	if err = errors.Join(err, m.Load(n)); err != nil || n.Text != "a" {
		t.Fatalf("got %q, %v", n.Text, err)
	}
	if err := m.Load(&note{kind: large}); err == nil || err.Error() != "m:3: the model is cut short at its large record" {
		t.Errorf("got %v", err)
	}
}

func TestANewerRecordIsRefused(t *testing.T) {
	m, _ := reader(modelText(t)).Model()
	if err := m.Load(&note{kind: doc.Kind{Name: "large", Version: 1}}); err == nil || !strings.Contains(err.Error(), "upgrade evpipe") {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorRecordFailsTheReader(t *testing.T) {
	r := reader("\ufeff{}\r\n\r\n" + string(ErrorRecord(&Upstream{"decode", "no model"})))
	if line, err := r.Next(); string(line) != "{}" || err != nil {
		t.Fatalf("got %q, %v", line, err)
	}
	if _, err := r.Next(); err == nil || err.Error() != "decode failed earlier in the pipe: no model" {
		t.Errorf("got %v", err)
	}
}

func FuzzStream(f *testing.F) {
	f.Add(modelText(f) + `{"id":"a","text":"b c","entities":[{"id":"T1","type":"P","start":0,"end":1}],"features":{"sentences":["AAAAAA=="]}}`)
	f.Add(`{"id":1,"text":"b","sentences":[{"start":[0],"end":[1],"lemma":["b"],"tag":["N"],"head":[-1],"dep":["root"]}],"graph":{"sentences":[{}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		plain, err := Uncompress(strings.NewReader(text))
		if err != nil {
			return
		}
		r := NewReader(plain, "f")
		for _, err = r.Head(); err == nil; {
			var line []byte
			line, err = r.Next()
			if d, bad := Decode(line, allLayers); bad == nil {
				d.Changed = allLayers
				if line, bad = Append(nil, d); bad == nil {
					_, bad = Decode(line, allLayers)
				}
				if bad != nil {
					t.Fatalf("%s: %v", line, bad)
				}
			}
		}
	})
}
