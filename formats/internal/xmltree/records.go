package xmltree

import (
	"bytes"
	"slices"

	"github.com/evpipe/evpipe/formats/record"
)

// Records cuts out the elements that have one of the names, wherever they stand.
// Such an element must not hold another of its own name.
func Records(f *record.File, names ...string) record.Records {
	return func(yield func(record.Record, error) bool) {
		w := record.NewWindow(f)
		depth := 0
		for at := w.Find("<", 0); at >= 0; at = w.Find("<", 0) {
			w.Drop(at)
			kind, name, length := nextTag(w)
			switch {
			case kind == damaged:
				yield(record.Record{}, w.Errorf(0, "the XML is damaged at %.30q", w.Data))
				return
			case kind == aside && bytes.HasPrefix(w.Data, []byte("<!ENTITY")):
				f.Note("definitions of entities in a DOCTYPE", f.Name)
			case kind == startTag && slices.Contains(names, name):
				if length = recordEnd(w, name, length); length > 0 {
					if !yield(w.Cut(length), nil) {
						return
					}
					continue
				}
				kind = unfinished
			case kind == startTag:
				depth++
			case kind == endTag:
				depth--
			}
			if kind == unfinished {
				yield(record.Record{}, w.Errorf(0, "the XML is cut short: %.30q never ends", w.Data))
				return
			}
			if depth < 0 {
				yield(record.Record{}, w.Errorf(0, "the XML is damaged: </%.40s> closes nothing", name))
				return
			}
			w.Drop(length)
		}
		if depth > 0 || w.Err() != nil {
			yield(record.Record{}, w.Errorf(0, "the XML is cut short: its outermost element never ends"))
		}
	}
}

// nextTag scans the tag at the start of the window.
func nextTag(w *record.Window) (kind tagKind, name string, length int) {
	for more := true; ; {
		kind, nameEnd, length := scanTag(w.Data)
		if kind != unfinished || !more {
			return kind, string(bytes.TrimLeft(w.Data[:nameEnd], "</")), length
		}
		// Doubling keeps the rescanning of a long tag linear.
		had := len(w.Data)
		for more = w.More(); more && had > 1<<16 && len(w.Data) < 2*had; {
			more = w.More()
		}
	}
}

// recordEnd finds the end of the element at the start of the window, or returns 0.
func recordEnd(w *record.Window, name string, from int) int {
	closing := "</" + name
	for {
		at := w.Find(closing, from)
		if at < 0 {
			return 0
		}
		from = at + len(closing)
		if from < len(w.Data) || w.More() {
			if c := w.Data[from]; c == '>' || isSpace[c] {
				return w.Find(">", from) + 1
			}
		}
	}
}

// Root returns the name of the first element of a file that begins as XML does, or "".
func Root(f *record.File) string {
	w := record.NewWindow(f)
	for at := w.Find("<", 0); at >= 0; at = w.Find("<", 0) {
		w.Drop(at)
		kind, name, length := nextTag(w)
		if kind != aside {
			return name
		}
		w.Drop(length)
	}
	return ""
}
