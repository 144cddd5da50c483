package bioc

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
)

// sample has the length of "TNF-α", the offset of the abstract, and that of "p53" to be filled in.
const sample = `<collection><source/><document><id>12345</id>
<passage><infon key="type">title</infon><offset>0</offset><text>TNF-α acts</text>
<annotation id="0"><infon key="type">Gene</infon><infon key="identifier">7124</infon><location offset="0" length="%d"/><text>TNF-a</text></annotation></passage>
<passage><infon key="type">abstract</infon><offset>%d</offset><text>𝛽 and p53.</text>
<annotation id="1"><infon key="type">Gene</infon><location offset="%d" length="3"/><text>p53</text></annotation></passage>
<relation id="r"><infon key="type">Bind</infon><node refid="0" role=""/><node refid="1" role=""/></relation></document></collection>`

func TestAnnotationsSettleTheUnit(t *testing.T) {
	for unit, content := range map[string]string{
		"characters": fmt.Sprintf(sample, 5, 11, 17),
		"bytes":      fmt.Sprintf(sample, 6, 12, 21),
		"UTF-16":     fmt.Sprintf(sample, 5, 11, 18),
		"overlap":    fmt.Sprintf(sample, 5, 0, 6),
		"huge gap":   fmt.Sprintf(sample, 5, 2000000000, 2000000006),
	} {
		d := ft.One(t, XML, content)
		ft.Equal(t, unit, d.Text, "TNF-α acts\n𝛽 and p53.")
		ft.Equal(t, unit, ft.Entities(d), []string{"Gene TNF-α NCBIGene:7124", "Gene p53"})
		ft.Equal(t, unit, fmt.Sprint(d.Gold.Relations), "[{R1 Bind [{Arg T1 1} {Arg T2 2}]}]")
	}
	ft.Refuses(t, XML, fmt.Sprintf(sample, 5, 11, 13), `in.x:5: document "12345", annotation "1": the offsets of "p53" fit neither`)
}

const jsonDocument = `{"id": 9, "infons": {"year": 2020, "x": null}, "passages": [{"offset": 2, "sentences": [
 {"offset": 2, "text": "Breast and"}, {"offset": 13, "text": "ovarian cancer", "annotations": [
  {"infons": {"type": "Disease", "MESH": "D010051"}, "text": "ovarian cancer", "locations": [{"offset": 13, "length": 14}]}]}],
 "annotations": [{"infons": {"type": "Disease"}, "text": "Breast ... cancer", "locations": [{"offset": 2, "length": 6}, {"offset": 21, "length": 6}]}]}]}`

func TestJSONInEveryWrapping(t *testing.T) {
	for _, wrapping := range []string{"%s", "[%s]", `{"source": "x", "documents": [%s], "key": {}}`, `[{"documents": [%s]}]`, `{"PubTator3": [%s]}`} {
		content := fmt.Sprintf(wrapping, jsonDocument)
		d := ft.One(t, JSON, content)
		ft.Equal(t, wrapping, d.ID+d.Meta.Year.String()+d.Text, "92020\n\nBreast and ovarian cancer")
		ft.Equal(t, wrapping, ft.Entities(d), []string{"Disease Breast cancer", "Disease ovarian cancer MESH:D010051"})
		for end := 1; end < len(content); end += 1 + end%5 {
			ft.Refuses(t, JSON, content[:end], "cut short")
		}
		ft.Refuses(t, JSON, content[:len(content)-1], "cut short")
	}
	ft.Refuses(t, JSON, strings.Replace(jsonDocument, `"offset": 13`, `"offset": "x"`, 1), `"x" is no offset`)
	ft.Refuses(t, JSON, strings.Replace(jsonDocument, `"Breast and"`, "1", 1), `in.x:2: "text" cannot be a JSON number`)
	ft.One(t, JSON, strings.NewReplacer(": 13", `: "13"`, ": 14", ": 14.0").Replace(jsonDocument))
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ft.Document(t)
		written, _ := Append([]byte(Header), d)
		written = append(written, Footer...)
		var independent struct {
			Texts []string `xml:"document>passage>text"`
		}
		if err := xml.Unmarshal(written, &independent); err != nil || len(independent.Texts) != 2 {
			t.Fatalf("encoding/xml finds %d passages, and %v", len(independent.Texts), err)
		}
		ft.SameAnnotations(t, ft.One(t, XML, string(written)), d)
	})
}

func FuzzXML(f *testing.F)  { ft.Fuzz(f, XML, fmt.Sprintf(sample, 6, 12, 21)) }
func FuzzJSON(f *testing.F) { ft.Fuzz(f, JSON, jsonDocument, `{"documents": [`+jsonDocument+`]}`) }
