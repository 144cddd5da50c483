package stream

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

func FuzzScannerAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -0.5e+3, true, false, null, {}], "": [ ]}`, `[1,]`, `{"a":1,}`, `01`, `1.`, `-`, `nul`, `[1}`, "\"a\tb\"",
		`"a long string with \" and \\ and \u03ba\ud83d\ude00, and a lone \ud83d too"`, `"\x"`, `"\u12"`, `"κ-casein is Greek: κκκκ`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := scanner{data: []byte(text)}
		s.skip()
		s.peek()
		if valid := s.err == nil && s.at == len(text); valid != json.Valid(s.data) && len(text) < maxDepth {
			t.Fatalf("%q: valid is %v: %v", text, valid, s.err)
		}
		var want string
		if s = (scanner{data: s.data}); s.peek() == '"' && utf8.ValidString(text) && json.Unmarshal(s.data, &want) == nil {
			if got := s.text(); got != want {
				t.Fatalf("%q: got %q, want %q", text, got, want)
			}
		}
	})
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := Decode([]byte(`{"id":"a","text":"","own":`+strings.Repeat("[", 1<<20)), 0)
	if err == nil || !strings.Contains(err.Error(), "nested more than 1000 deep") {
		t.Errorf("got %v", err)
	}
}

// fill sets every field, so that one which the scanner does not know is noticed.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0))
		fill(v.Index(1))
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	case reflect.String:
		v.SetString(`a "b"`)
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(7.25).Convert(v.Type()))
	}
}

func TestScannedLayersKeepEveryField(t *testing.T) {
	var want, got doc.Document
	for _, l := range doc.Layers {
		if l.Layer&scannedLayers != 0 {
			fill(reflect.ValueOf(l.Field(&want)).Elem())
		}
	}
	line, err := Append(nil, &want)
	if err == nil {
		err = split(&got, line, scannedLayers)
	}
	if got.Raw = nil; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s came back as %+v, %v", line, got, err)
	}
}
