package pubtator

import (
	"strings"
	"testing"

	ft "github.com/evpipe/evpipe/formats/internal/formattest"
)

const sample = "11|t|TNF-α and IL-6\n11|a|SOD1 and 2 fall in rats with gout.\n" +
	"11\t0\t5\tTNF-a\tGene\t7124(Tax:9606)\n" +
	"11\t15\t25\tSOD1 and 2\tGene\t6647;6648\n" +
	"11\t34\t38\trats\tSpecies\t10116\n" +
	"11\t44\t48\tgout\tDisease\tD006073|-1\tgout\n" +
	"11\t26\t30\tfall\tSequenceVariant\tp|SUB|R|1|W\n" +
	"11\tCID\tD1\tD006073\n\n"

func TestOrdinaryFilesGiveOneResult(t *testing.T) {
	for name, content := range map[string]string{
		"clean":            sample,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"blank lines":      "\n" + strings.ReplaceAll(sample, "\n", "\n\n"),
		"no final newline": strings.TrimSpace(sample),
		"trailing spaces":  strings.ReplaceAll(sample, "\n", "  \n"),
		"stray NUL":        strings.Replace(sample, "fall in", "fall\x00in", 1) + "\x00\n",
		"spelled out":      strings.Replace(sample, "TNF-a", "TNF-alpha", 1),
		"bytes":            strings.NewReplacer("0\t5\t", "0\t6\t", "15\t25", "16\t26", "34\t38", "35\t39", "44\t48", "45\t49", "26\t30", "27\t31").Replace(sample),
	} {
		d := ft.One(t, Format, content)
		ft.Equal(t, name, strings.TrimSpace(d.Text), "TNF-α and IL-6\nSOD1 and 2 fall in rats with gout.")
		ft.Equal(t, name, ft.Entities(d), []string{
			"Gene TNF-α NCBIGene:7124", "Gene SOD1 and 2 NCBIGene:6647 NCBIGene:6648", "Species rats NCBITaxon:10116",
			"Disease gout MESH:D006073", "SequenceVariant fall p|SUB|R|1|W",
		})
	}
}

func TestDocumentsNeedNoBlankLineAbstractOrMentions(t *testing.T) {
	result := ft.Read(t, Format, "1|t|One\n1|a|\n2|t|Two\n"+sample)
	ft.Equal(t, "texts", []string{result.Docs[0].Text, result.Docs[1].Text}, []string{"One", "Two"})
	ft.Equal(t, "entities that were not looked for", result.Docs[0].Entities, nil)
	ft.Equal(t, "relations noted", len(result.Notes), 1)
}

func TestFaultsNameTheirLines(t *testing.T) {
	for message, damage := range map[string][2]string{
		`in.x:5: the offsets of "rats" fit neither`: {"34\t38", "31\t35"},
		`in.x:5: the offsets of "rats" mark no`:     {"34\t38", "34\t380"},
		"in.x:1: the lines end in CR":               {"\n", "\r"},
		"in.x:5: a line of document":                {"11\t34", "12\t34"},
		"in.x:5: a mention needs":                   {"\tSpecies\t10116", ""},
		`in.x:5: "34" and "x" are not offsets`:      {"34\t38", "34\tx"},
	} {
		ft.Refuses(t, Format, strings.Replace(sample, damage[0], damage[1], 1), message)
	}
}

func FuzzFormat(f *testing.F) { ft.Fuzz(f, Format, sample, "1|t|\n1|a|x\n") }
