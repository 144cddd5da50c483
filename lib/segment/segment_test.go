package segment

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

// document makes entities of what stands between ‹ and ›, which may nest.
func document(marked string) *doc.Document {
	d := &doc.Document{}
	var text []rune
	var open []int
	for _, r := range marked {
		switch r {
		case '‹':
			open = append(open, len(text))
		case '›':
			d.Entities = append(d.Entities, doc.Entity{Span: doc.Span{Start: open[len(open)-1], End: len(text)}})
			open = open[:len(open)-1]
		default:
			text = append(text, r)
		}
	}
	d.Text = string(text)
	return d
}

// show writes " ¶ " between sentences, a space between words and "|" between their tokens.
func show(d *doc.Document) string {
	var sentences []string
	for s := range new(Segmenter).Sentences(d) {
		var words []string
		for _, w := range s.Words {
			var parts []string
			for _, t := range s.Tokens[w.First:w.End] {
				parts = append(parts, t.Text)
			}
			words = append(words, strings.Join(parts, "|"))
		}
		sentences = append(sentences, strings.Join(words, " "))
	}
	return strings.Join(sentences, " ¶ ")
}

func check(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := show(document(c[0])); got != c[1] {
			t.Errorf("%q\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestFold(t *testing.T) {
	for word, want := range map[string]string{
		"NF-κB": "NF-kappaB", "IL‑1β": "IL-1beta", "ΔNp63": "DeltaNp63", "speciﬁc": "specific", "naïve": "naive",
		"nai\u0308ve": "naive", "Ca²⁺": "Ca2+", "5′": "5'", "a\u00a0b": "a b", "ex\u00adpress": "express",
		"𝛼": "alpha", "NF-\r\n  kappaB": "NF-kappaB", "IL-2-\nand": "IL-2-\nand", "細胞": "細胞", "plain": "plain",
	} {
		if got := Fold(word); got != want {
			t.Errorf("Fold(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	check(t, [][2]string{
		{`Cells (95%) grew, e.g. in "rich" media; p<0.05.`, `Cells ( 95 % ) grew , e.g. in " rich " media ; p < 0.05 .`},
		{"CD4(+) 1,25(OH)2D3 [3H]thymidine PU.1 5' Crohn's", "CD4(+) 1,25(OH)2D3 [3H]thymidine PU.1 5' Crohn 's"},
		{"interleukin (IL)-induced cells—all", "interleukin ( IL ) -|induced cells -- all"},
	})
}

func TestTokens(t *testing.T) {
	whole := "IL-2 NF-kappaB TNF-alpha up-regulated down-regulation co-expression over-expressed trans-activation " +
		"non-specific c-Jun GM-CSF C/EBP and/or p53-/- +/- 3/4 knock-down beta-catenin IL-2Ralpha"
	check(t, [][2]string{
		{whole, whole},
		{"IL-2-induced NF-kappaB/Rel CD40-TRAF2 anti-CD3", "IL-2|-|induced NF-kappaB|/|Rel CD40|-|TRAF2 anti|-|CD3"},
		{"Ser-133 DNA-binding p65/p50 kinase C-dependent", "Ser|-|133 DNA|-|binding p65|/|p50 kinase C|-|dependent"},
		{"IL-2- and IL-4-INDUCED", "IL-2|- and IL-4|-|INDUCED"},
		{"‹DNA-binding protein› ‹CD4›+ p‹STAT3› non-‹p53›", "DNA-binding protein CD4|+ p|STAT3 non|-|p53"},
		{"‹‹p53›-null cells› ‹STAT3›(Y705F)", "p53|-|null cells STAT3|(|Y705F|)"},
	})
}

func TestSentences(t *testing.T) {
	check(t, [][2]string{
		{"It binds kinase C. p53 does not. Why?", "It binds kinase C . ¶ p53 does not . ¶ Why ?"},
		{"See Fig. 2 of Lee et al. on E. coli. It grows.", "See Fig. 2 of Lee et al. on E. coli . ¶ It grows ."},
		{"It grew (J. Biol. Chem. 12, 3). So did we.", "It grew ( J . Biol . Chem . 12 , 3 ) . ¶ So did we ."},
		{"It binds.12,13 Others do.[4] None fail.The end", "It binds . 12,13 ¶ Others do . [ 4 ] ¶ None fail . ¶ The end"},
		{"It is ‹Mt. Kinase› here.", "It is Mt . Kinase here ."},
		{"A title without a stop\r\nIL-4 acts on the cells of this tissue.", "A title without a stop ¶ IL-4 acts on the cells of this tissue ."},
		{"Findings:\n- IL-4 rose\n- p53 fell\n1. Bax rose\n2. Bad fell", "Findings : ¶ - IL-4 rose ¶ - p53 fell ¶ 1 . Bax rose ¶ 2 . Bad fell"},
		{"IL-4 induces CD23 expression in B cells\nIL-2 activates STAT5 in T cells", "IL-4 induces CD23 expression in B cells ¶ IL-2 activates STAT5 in T cells"},
		{"one\n\ntwo", "one ¶ two"},
		{"\ufeff \n", ""},
	})
}

func TestWrappingChangesNothing(t *testing.T) {
	const text = "In resting cells, IL-4 induces CD23 expression and STAT6 phosphorylation (Fig. 2), whereas IFN-gamma " +
		"blocks NF-kappaB DNA-binding activity. Mutant TRAF2 binds CD40 but not E. coli LPS, and 12 of 30 clones lost p53. " +
		"Both JAK1 and JAK3 activate STAT6 in Jurkat T cells."
	want := show(document(text))
	for width := minWidth; width <= 120; width++ {
		lines := regexp.MustCompile(`\S.{0,`+strconv.Itoa(width-1)+`}(\s|$)`).FindAllString(text, -1)
		if got := show(document(strings.Join(lines, "\r\n"))); got != want {
			t.Errorf("at width %d: %s", width, got)
		}
	}
}

func TestALineMayBreakAtAHyphen(t *testing.T) {
	check(t, [][2]string{
		{"Expres-\nsion of mu- \r\n  tant IL-4-in‐\nduced speciﬁ-\ncity", "Expression of mutant IL-4|-|induced specificity"},
		{"wild-\ntype Tax-\ninduced IL- \n2 β-\ncatenin c-\nmyc", "wild|-|type Tax|-|induced IL-2 beta-catenin c-myc"},
		{"pre-\nand post-treatment", "pre- and post-treatment"},
	})
}

func TestSectionEndsASentence(t *testing.T) {
	d := document("Rôle of p53 in cells we study")
	d.Meta = &doc.Meta{Sections: []doc.Section{{Name: "title", Range: doc.Range{End: 11}}}}
	if got, want := show(d), "Role of p53 ¶ in cells we study"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOverlongSentenceIsCutAndRecorded(t *testing.T) {
	d := document(strings.Repeat("one two three four five six, ", 100))
	if got := show(d); strings.Count(got, "¶") != 1 || !strings.Contains(got, ", ¶ one") || len(d.Capped) != 1 {
		t.Errorf("capped %v: %s", d.Capped, got)
	}
}

func TestSentenceOfTooManyTokensIsCutAndRecorded(t *testing.T) {
	d := document(strings.Repeat("STAT3/", MaxTokens))
	if got := show(d); strings.Count(got, "¶") != 1 || strings.Count(got, "STAT3") != MaxTokens || len(d.Capped) != 1 {
		t.Errorf("capped %v: %s", d.Capped, got)
	}
}

func TestUnicodeIsCutLikeASCII(t *testing.T) {
	pieces := []string{"NF", "κB", "‐", "–", "α", " ", "\u00a0", "ﬁ", "é", "induced", "The", ".", "(", ")", "/", "2", "’", "s", "±", "—"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		if strings.Contains(Fold(text), "---") {
			t.Skip("in ASCII this may be a dash and a hyphen in either order")
		}
		if got, want := show(document(text)), show(document(Fold(text))); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// FuzzSentences checks that tokens are in order, lose no text and respect an entity.
func FuzzSentences(f *testing.F) {
	f.Add("IL-2-induced NF-κB/Rel (p<0.05).\nA ½ ⑴ title\n- item", 3, 9)
	f.Add("expres-\nsion", 0, 6)
	f.Add("a-\r\n b E. coli's 5'-end... [1]", 0, 1)
	f.Fuzz(func(t *testing.T, text string, start, end int) {
		d := &doc.Document{Text: text}
		if !utf8.ValidString(text) || !d.Offsets().Holds(start, end) {
			return
		}
		d.Entities = []doc.Entity{{Span: doc.Span{Start: start, End: end}}}
		var joined strings.Builder
		reached := 0
		for s := range new(Segmenter).Sentences(d) {
			for _, token := range s.Tokens {
				if token.Start < reached || token.End <= token.Start || token.End > d.Offsets().Len() {
					t.Fatalf("token %v after offset %d", token, reached)
				}
				for _, edge := range []int{start, end} {
					if token.Start < edge && edge < token.End && strings.Trim(Fold(d.Slice(edge, token.End)), "- \t\r\n") != "" {
						t.Fatalf("token %v crosses the entity's edge at %d", token, edge)
					}
				}
				reached = token.End
				joined.WriteString(token.Text)
			}
		}
		if want := string(slices.DeleteFunc([]byte(Fold(text)), isSpace)); joined.String() != want {
			t.Fatalf("the tokens hold %q, and the text %q", joined.String(), want)
		}
	})
}
