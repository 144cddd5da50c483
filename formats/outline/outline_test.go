package outline

import (
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
)

func TestSharedEventsAreNotSpelledOutForEver(t *testing.T) {
	text, _ := Style{}.Append(nil, ft.Tangle(t))
	if lines := strings.Count(string(text), "\n"); lines > 300 || !strings.Contains(string(text), "(as above)") {
		t.Errorf("got %d lines", lines)
	}
}

func TestTextCannotCommandATerminal(t *testing.T) {
	text, _ := Style{}.Append(nil, ft.Annotate(t, "x\x1b[2m \u009bA", "e1 Binding x\x1b[2m Theme=\u009bA"))
	if strings.ContainsAny(string(text), "\x1b\u009b") || !strings.Contains(string(text), "Theme: A") {
		t.Errorf("got %q", text)
	}
}
