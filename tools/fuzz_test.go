package tools_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// makeSubjects writes streams that together hold every kind of record and every layer.
const makeSubjects = `
ingest "$0"/train0[1-4].txt > corpus
evpipe models ge > ge
ingest "$0" | vec-train > words
dep-parse corpus | emit --to conllu > treebank
dep-train --passes 1 treebank > syntax
a2graph corpus | featurize | lr-train --checkpoint > cascade
a2graph corpus | featurize | pa-train --passes 1 --checkpoint | em-step | pa-train --passes 1 --checkpoint | em-step > proposals
decode cascade | earley --keep > events`

// readers are the commands that read each subject, as the file named damaged.
var readers = map[string][]string{
	"ge":     {"evpipe -m damaged $0/../../abstracts", "evpipe -m damaged --to tsv corpus", "a2graph corpus | featurize -m damaged | decode -m damaged | earley -m damaged", "evpipe models damaged"},
	"words":  {"ner-train -m damaged corpus", "nn-train --passes 1 --words damaged cascade"},
	"syntax": {"dep-parse -m damaged corpus"},
	"cascade": {
		"featurize damaged", "featurize --coverage damaged", "featurize --explain expression damaged", "lr-train damaged",
		"decode damaged | earley", "decode --gold-triggers damaged | graph2a2", "earley --trees 2 damaged", "graph2a2 damaged",
		"rank-train damaged", "nn-train --passes 1 --words words damaged", "grep '^{\"id' damaged | featurize", "a2graph damaged",
	},
	"proposals": {"constrain --beta 2 --noc damaged", "constrain --list damaged", "em-step --forced damaged", "em-step damaged", "pa-train --passes 1 damaged"},
	"events": {
		"for to in text tsv network html pubannotation bioc conllu; do emit --to $to damaged; done", "rm -rf out; emit --to brat --dir out damaged",
		"emit --gold corpus --min-score 0.5 damaged", "score --gold corpus --analyse --list damaged", "evpipe -m cascade damaged",
	},
}

// FuzzDamagedModelsAndLayers damages one value of a model or a stream, so that it is
// still JSON, and gives it to a tool. The tool may refuse it, but must not crash or hang.
func FuzzDamagedModelsAndLayers(f *testing.F) {
	corpus, err := filepath.Abs("../testdata/corpus/train")
	if err != nil {
		f.Fatal(err)
	}
	folder, path := f.TempDir(), "PATH="+builtTools(f)+string(os.PathListSeparator)+os.Getenv("PATH")
	run := func(ctx context.Context, script string) (messages string, err error) {
		var stderr strings.Builder
		shell := exec.CommandContext(ctx, "bash", "-e", "-o", "pipefail", "-c", script, corpus)
		shell.Dir, shell.Env, shell.Stderr, shell.WaitDelay = folder, append(os.Environ(), path), &stderr, time.Second
		err = shell.Run()
		return stderr.String(), err
	}
	if messages, err := run(f.Context(), makeSubjects); err != nil {
		f.Fatal(err, messages)
	}
	type trial struct {
		command string
		stream  []byte
		places  []place
	}
	var trials []trial
	for _, name := range slices.Sorted(maps.Keys(readers)) {
		stream, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			f.Fatal(err)
		}
		places := placesIn(stream)
		for _, command := range readers[name] {
			if messages, err := run(f.Context(), "cp "+name+" damaged; "+command); err != nil {
				f.Fatalf("%s fails before any damage: %s", command, messages)
			}
			trials = append(trials, trial{command, stream, places})
		}
	}
	for i := range 40 {
		f.Add(strconv.Itoa(i))
	}
	f.Fuzz(func(t *testing.T, seed string) {
		random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(seed))))
		trial := pick(random, trials)
		at := pick(random, trial.places)
		value := pick(random, harms(trial.stream[at.start:at.end], random))
		damaged := slices.Concat(trial.stream[:at.start], []byte(value), trial.stream[at.end:])
		if err := os.WriteFile(filepath.Join(folder, "damaged"), damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		// A panic shows its goroutine, and so does running out of memory.
		messages, _ := run(t.Context(), "ulimit -d 2000000; ulimit -t 8; "+trial.command+" || [ $? = 1 ] || echo 'goroutine killed' >&2")
		if strings.Contains(messages, "goroutine ") {
			t.Errorf("%s, with %.40s at %s:\n%.1500s", trial.command, value, at.path, messages)
		}
	})
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// place is where a value stands in a stream.
type place struct {
	path       string
	start, end int
}

// placesIn finds the first and the last value at each path. The indices of an array
// and the keys of a table are no part of a path, or their values would crowd out the rest.
func placesIn(stream []byte) (places []place) {
	decoder, last := json.NewDecoder(bytes.NewReader(stream)), map[string]int{}
	var visit func(path string) json.Token
	visit = func(path string) json.Token {
		start := len(stream) - len(bytes.TrimLeft(stream[decoder.InputOffset():], ",:\n"))
		token, _ := decoder.Token()
		if _, opens := token.(json.Delim); opens {
			for decoder.More() {
				step := "[]"
				if token == json.Delim('{') {
					if name, _ := decoder.Token(); !table.MatchString(path) {
						step = fmt.Sprint(".", name)
					}
				}
				if value := visit(path + step); step == ".evpipe" {
					path = fmt.Sprint(value) // the kind of the record
				}
			}
			_, _ = decoder.Token()
		}
		here := place{path, start, int(decoder.InputOffset())}
		if i, seen := last[path]; seen {
			places[i] = here
		} else {
			places, last[path] = append(places, here, here), len(places)
		}
		return token
	}
	for decoder.More() {
		visit("")
	}
	return places
}

var table = regexp.MustCompile(`(lexicon\.\w+|neighbours|linked(\[])?|biases)$`)

// harms lists what a value may be replaced with.
func harms(value []byte, random *rand.Rand) []string {
	var items []json.RawMessage
	switch inner := string(value[1:max(1, len(value)-1)]); {
	case value[0] == '[' && json.Unmarshal(value, &items) == nil && len(items) > 0:
		first := string(items[0])
		return []string{"null", "[]", "[null]", "[" + first + "]", "[" + first + "," + inner + "]", "[" + inner + "," + inner + "]"}
	case value[0] == '"': // which may be weights in base64: none, fewer, more, not numbers, huge, and small integers
		texts := []string{"", inner[:len(inner)/32*16], strings.Repeat("A", 64) + inner, "Theme", "Protein", "Binding", "T1", "E1"}
		for _, quad := range []string{"////", "f39/", "AQAA"} {
			texts = append(texts, strings.Repeat(quad, max(len(inner)/4-1, 0))+inner[max(len(inner)-4, 0):])
		}
		for range min(len(inner), 6) { // or have one wrong character
			i := random.IntN(len(inner))
			texts = append(texts, inner[:i]+pick(random, []string{"A", "B", "g", "/"})+inner[i+1:])
		}
		for i := range texts {
			texts[i] = `"` + texts[i] + `"`
		}
		return texts
	case value[0] == '{' || value[0] == '[':
		return []string{"null", "{}", "[{}]"}
	case value[0] == 't' || value[0] == 'f':
		return []string{"true", "false"}
	}
	n, _ := strconv.Atoi(string(value))
	return []string{"0", "-1", "-2", "1e38", "2000000000", "9000000000000000000", strconv.Itoa(n + 1), strconv.Itoa(n - 1), strconv.Itoa(2 * n)}
}
