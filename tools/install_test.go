package tools_test

import (
	"os/exec"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// shareGo is the script command "share-go". It lets a script's go commands use the
// caches of ours, so that they build little and need no network.
func shareGo(ts *testscript.TestScript, _ bool, _ []string) {
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value, err := exec.Command("go", "env", name).Output()
		ts.Check(err)
		ts.Setenv(name, strings.TrimSpace(string(value)))
	}
	ts.Setenv("GOFLAGS", "-trimpath -modcacherw")
	ts.Setenv("GOPROXY", "off")
	ts.Setenv("CGO_ENABLED", "0")
}
