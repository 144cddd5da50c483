package conllu

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

// sample is model-labelled.
var sample = strings.ReplaceAll(`# newdoc id = d1
# newpar
# sent_id = d1-1
# text = NF-κB binds.
1|NF-κB|nf-kappab|_|NN|_|2|nsubj|_|_
2|binds|bind|_|VBZ|_|0|root|_|SpaceAfter=No
3|.|.|_|.|_|2|punct|_|_

# newpar
# sent_id = d1-2
# text = Results
1|Results|result|_|NNS|_|0|root|_|_

# newdoc id = d2
# newpar
# sent_id = d2-1
# text = Yes
1|Yes|yes|_|UH|_|0|root|_|_

`, "|", "\t")

func readAll(text string) (docs []*doc.Document, err error) {
	for d, fault := range Read(strings.NewReader(text), "dir/x.conllu") {
		if err = errors.Join(err, fault); fault == nil {
			d.Origin = ""
			docs = append(docs, d)
		}
	}
	return docs, err
}

func writeAll(t rapid.TB, docs []*doc.Document) string {
	var buf []byte
	for _, d := range docs {
		var err error
		if buf, err = Append(buf, d); err != nil {
			t.Fatal(err)
		}
	}
	return string(buf)
}

func TestRoundTripOfFilesAsUsersSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean": sample, "BOM": "\ufeff" + sample, "CRLF": strings.ReplaceAll(sample, "\n", "\r\n"),
		"no final newline": strings.TrimSpace(sample), "trailing spaces": strings.ReplaceAll(sample, "\n", " \n"),
		"blank lines": "\n" + strings.ReplaceAll(sample, "\n\n", "\n\n\n"),
	} {
		docs, err := readAll(text)
		if err != nil {
			t.Fatal(name, err)
		}
		if got := writeAll(t, docs); got != sample || docs[0].Text != "NF-κB binds.\nResults" {
			t.Errorf("%s: the text %q gave\n%s", name, docs[0].Text, got)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	word := rapid.SampledFrom([]string{"IL-4", "κB", "𝛼", "#", "1-2", "a b", "."})
	rapid.Check(t, func(t *rapid.T) {
		d := &doc.Document{ID: "a"}
		for range rapid.IntRange(1, 4).Draw(t, "sentences") {
			var s doc.Sentence
			gaps := []string{" ", "\n"} // before a sentence
			for i := range rapid.IntRange(1, 6).Draw(t, "words") {
				if d.Text != "" {
					d.Text += rapid.SampledFrom(gaps).Draw(t, "gap")
				}
				gaps = []string{"", " "}
				s.Start = append(s.Start, d.Offsets().Len())
				d.Text += word.Draw(t, "form")
				s.End, s.Head = append(s.End, d.Offsets().Len()), append(s.Head, rapid.IntRange(doc.Root, i-1).Draw(t, "head"))
				s.Lemma, s.Tag, s.Dep = append(s.Lemma, word.Draw(t, "lemma")), append(s.Tag, "NN"), append(s.Dep, "dep")
			}
			d.Sentences = append(d.Sentences, s)
		}
		back, err := readAll(writeAll(t, []*doc.Document{d}))
		if err != nil || back[0].Text != d.Text || !reflect.DeepEqual(back[0].Sentences, d.Sentences) {
			t.Fatalf("%+v came back as %+v, %v", d, back, err)
		}
	})
}

func TestBadSentenceCostsOnlyItsDocument(t *testing.T) {
	for _, c := range [][3]string{
		{"\tnsubj\t_", "\tnsubj", "x.conllu:5: CoNLL-U has 10 columns"},
		{"3\t.", "4\t.", `x.conllu:7: the word's id is "4" where 3 is due`},
		{"2\tnsubj", "9\tnsubj", `x.conllu:1: word 1 has the head "9"`},
		{"0\troot\t_\tSpace", "1\troot\t_\tSpace", "depends on itself"},
		{"NNS\t_\t0", "NNS\t_\t_", "x.conllu:9: some sentences"},
		{"binds.\n", "binds.\r", "x.conllu:4: lines end in CR alone"},
		{"bind\t", "bin\xe9\t", "x.conllu:6: the line is not UTF-8"},
	} {
		docs, err := readAll(strings.Replace(sample, c[0], c[1], 1))
		if _, bad := errors.AsType[*doc.BadInput](err); !bad || !strings.Contains(err.Error(), c[2]) || len(docs) != 1 || docs[0].ID != "d2" {
			t.Errorf("got %d documents and %v, want one and %q", len(docs), err, c[2])
		}
	}
}

func TestWordsWithoutHeadsAreOnlyText(t *testing.T) {
	docs, err := readAll("1\tIt\t_\t_\t_\t_\t_\t_\t_\t_\n2\tbinds\t_\t_\t_\t_\t_\t_\t_\t_\n")
	if err != nil || docs[0].ID != "x" || docs[0].Text != "It binds" || docs[0].Sentences != nil {
		t.Fatalf("got %+v, %v", docs[0], err)
	}
	if _, err := Append(nil, docs[0]); err == nil || !strings.Contains(err.Error(), "dep-parse") {
		t.Errorf("writing it gave %v", err)
	}
}

// FuzzRead checks that what is read and written reads back with the same trees.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("1-2\tcannot\t_\t_\t_\t_\t_\t_\t_\t_\n1\tcan\t_\tAUX\t_\t_\t0\troot\t_\t_\n1.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n2\tnot\t_\t_\t_\t_\t1\tneg\t_\t_")
	f.Fuzz(func(t *testing.T, text string) {
		docs, _ := readAll(text)
		for _, d := range docs {
			if d.Sentences == nil {
				continue
			}
			again, err := readAll(writeAll(t, []*doc.Document{d}))
			if err != nil || len(again) != 1 || len(again[0].Sentences) != len(d.Sentences) {
				t.Fatalf("got %v, %v", again, err)
			}
			for i, s := range d.Sentences {
				if !reflect.DeepEqual(s.Head, again[0].Sentences[i].Head) {
					t.Fatalf("the heads %v became %v", s.Head, again[0].Sentences[i].Head)
				}
			}
		}
	})
}
