package tools_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

// prose draws a text in which events are likely, among characters of every width.
var prose = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"IL-4 induces ", "TNF‐α does not inhibit ", "the expression of CD23", "IκBα phosphorylation", "TRAF2 binds CD40", "VEGF-induced angiogenesis",
	" and ", ", ", ". ", " ", "\u00a0", "\r\n", "\n\n", "acti-\nvation of STAT3", "speciﬁc ", "𝛽-catenin ", "😀", "e\u0301", "\ufeff", "\x00", "(", "<b>",
}), 0, 25), func(pieces []string) string { return strings.Join(pieces, "") })

// Starting the tools takes far longer than a document, so all examples go through them at once.
func TestAnyTextGivesTheSameBytesByPipeOrInOneProcessWithOffsetsIntoIt(t *testing.T) {
	seed, _ := strconv.Atoi(os.Getenv("RAPID_SEED"))
	var input bytes.Buffer
	texts := make([]string, 300)
	for i := range texts {
		texts[i] = prose.Example(seed*len(texts) + i)
		if err := json.NewEncoder(&input).Encode(map[string]string{"id": strconv.Itoa(i), "text": texts[i]}); err != nil {
			t.Fatal(err)
		}
	}
	path := "PATH=" + builtTools(t) + string(os.PathListSeparator) + os.Getenv("PATH")
	for _, model := range []string{"ge", "cg"} {
		var stderr strings.Builder
		shell := exec.Command("bash", "-e", "-o", "pipefail", "-c", `cat > in; evpipe models $0 -o m
			ner-tag -j 2 -m m in | a2graph -j 3 -m m | featurize -j 1 -m m | decode -j 5 -m m | graph2a2 -j 4 -m m | tee out
			for j in 1 7; do evpipe -j $j -m $0 in | cmp - out >&2; done`, model)
		shell.Dir, shell.Env, shell.Stdin, shell.Stderr = t.TempDir(), append(os.Environ(), path), bytes.NewReader(input.Bytes()), &stderr
		output, err := shell.Output()
		if err != nil {
			t.Fatal(model, err, stderr.String())
		}
		results, events := json.NewDecoder(bytes.NewReader(output)), 0
		for _, text := range texts {
			var d doc.Document
			if err := results.Decode(&d); err != nil || d.Text != text {
				t.Fatalf("%s: %q came back as %q, %v", model, text, d.Text, err)
			}
			check := func(s doc.Span) {
				if s.Text == "" || string([]rune(text)[s.Start:s.End]) != s.Text {
					t.Errorf("%s: %+v is not in %q", model, s, text)
				}
			}
			for _, e := range d.Entities {
				check(e.Span)
			}
			for _, e := range d.Events {
				check(e.Trigger.Span)
			}
			events += len(d.Events)
		}
		if events < len(texts)/2 {
			t.Errorf("%s: only %d events were checked", model, events)
		}
	}
}
