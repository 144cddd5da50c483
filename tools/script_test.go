// Package tools_test runs the command lines in testdata/*.txtar against freshly built tools.
package tools_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts gives each script $ROOT, the repository, and $DATA, the corpora,
// which a script asks for with the condition [data], or [data:FOLDER] for a part that
// make data does not fetch. [pyspark] asks for $PYSPARK_PYTHON.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	bin := builtTools(t)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"manual": manual, "share-go": shareGo},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("ROOT", root)
			env.Setenv("GOMAXPROCS", os.Getenv("GOMAXPROCS")) // the default of -j
			env.Setenv("DATA", os.Getenv("DATA"))
			env.Setenv("PYSPARK_PYTHON", os.Getenv("PYSPARK_PYTHON"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if part, ok := strings.CutPrefix(name, "data:"); ok {
				_, err := os.Stat(filepath.Join(os.Getenv("DATA"), part))
				return os.Getenv("DATA") != "" && err == nil, nil
			}
			variable, known := map[string]string{"data": "DATA", "pyspark": "PYSPARK_PYTHON"}[name]
			if !known {
				return false, os.ErrInvalid
			}
			return os.Getenv(variable) != "", nil
		},
	})
}

// builtTools returns the folder of the tools: $EVPIPE_BIN, or else a fresh build.
func builtTools(t testing.TB) string {
	bin := os.Getenv("EVPIPE_BIN")
	if bin == "" {
		bin = t.TempDir()
		if out, err := exec.Command("go", "build", "-o", bin+string(filepath.Separator), "./...").CombinedOutput(); err != nil {
			t.Fatalf("building the tools: %v\n%s", err, out)
		}
	}
	return bin
}
