package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
)

func TestDirRefusesToLoseFiles(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"gold.txt", "gold.a2", "old.a2", "input.json"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("before"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	env := &Env{Common: &Common{}, Out: newOutput()}
	dir, err := env.OpenDir(folder, []string{filepath.Join(folder, "input.json")})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ id, ext, refusal, left string }{
		{"new", ".a2", "", "after"},
		{"old", ".a2", "", "after"},
		{"new", ".a1", "repeats", ""},
		{"\u00e9", ".a2", "", "after"},
		{"e\u0301", ".a1", "repeats", ""},
		{"../x", ".a2", "cannot name a file", ""},
		{"gold", ".a2", "belongs to an annotated text", "before"},
		{"input", ".json", "both an input and an output", "before"},
	} {
		err := dir.Write(&doc.Document{ID: c.id}, Part{c.ext, []byte("after")})
		if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", c.id, err, c.refusal)
		}
		if left, _ := os.ReadFile(filepath.Join(folder, c.id+c.ext)); string(left) != c.left {
			t.Errorf("%s holds %q, want %q", c.id, left, c.left)
		}
	}
}
