package standoff

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// tidyLines drops what a round trip may change: the order of lines and the
// white space between fields.
func tidyLines(content string) []string {
	var lines []string
	for line := range strings.Lines(content) {
		if fields := strings.Fields(line); len(fields) > 0 {
			lines = append(lines, strings.Join(fields, " "))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestCorporaSurviveARoundTrip(t *testing.T) {
	data := os.Getenv("DATA")
	if data == "" {
		t.Skip("DATA does not name the corpora")
	}
	for _, folder := range []string{"corpora", "formats/brat"} {
		list, err := List(filepath.Join(data, folder))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range list {
			d, err := f.Read()
			if err != nil {
				t.Error(err)
				continue
			}
			for path, written := range map[string][]byte{f.A1: AppendA1(nil, d), f.A2: AppendA2(nil, d), f.Ann: AppendAnn(nil, d)} {
				if original, _ := os.ReadFile(path); path != "" && !slices.Equal(tidyLines(string(original)), tidyLines(string(written))) {
					t.Errorf("%s came back as\n%s", path, written)
				}
			}
		}
	}
}
