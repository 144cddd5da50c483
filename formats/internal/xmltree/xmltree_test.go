package xmltree

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/formats/record"
)

// standardText is the text of well-formed XML according to encoding/xml.
func standardText(content string) (string, bool) {
	var text strings.Builder
	decoder := xml.NewDecoder(strings.NewReader(content))
	for depth, closed := 0, false; ; {
		token, err := decoder.Token()
		if err != nil {
			return text.String(), errors.Is(err, io.EOF)
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		case xml.CharData:
			text.Write(token)
		case xml.Directive:
			return "", false
		}
		if closed || depth > MaxDepth {
			return "", false
		}
		closed = depth == 0
	}
}

func FuzzAgainstEncodingXML(f *testing.F) {
	f.Add(`one <b k="a>b" l='"'>two<c/></b >&lt;&amp;lt;&#954;&#x3ba;<!-- <d> --><?p <e>?><![CDATA[<f>&amp;]]>` + "\r\n")
	f.Fuzz(func(t *testing.T, inner string) {
		content := "<a>" + inner + "</a>"
		root, err := Parse(record.Record{File: &record.File{}, Data: []byte(content)})
		got := root.Text()
		root.Line()
		root.Child("b").Attr("l")
		// We read numbers from 128 to 159 as HTML does.
		want, wellFormed := standardText(content)
		differs := strings.ContainsFunc(want, func(c rune) bool { return 128 <= c && c < 160 })
		if wellFormed && !differs && (err != nil || got != want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
