package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the form of a word that features see: Greek letters spelled out
// ("NF-κB" as "NF-kappaB"), plain hyphens, quotes and spaces, no ligatures or
// accents, and no line break after a hyphen. Case is kept.
func Fold(word string) string {
	if isFolded(word) {
		return word
	}
	folded, _ := fold(make([]byte, 0, len(word)+16), nil, word)
	return string(folded)
}

func isFolded(s string) bool {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || c == '\n' && wrapAfterHyphen(s, i) > 0 {
			return false
		}
	}
	return true
}

// fold appends the folded text to out. Unless origins is nil, it appends to that
// the code point that each byte comes from, and then the length of the text.
func fold(out []byte, origins []int32, text string) ([]byte, []int32) {
	point, resume := int32(0), 0
	for i, r := range text {
		if r == '\n' || r == '\r' {
			resume = max(resume, i+wrapAfterHyphen(text, i))
		}
		switch {
		case i < resume:
		case r < utf8.RuneSelf:
			out = append(out, byte(r))
		default:
			out = appendFolded(out, r)
		}
		for origins != nil && len(origins) < len(out) {
			origins = append(origins, point)
		}
		point++
	}
	if origins != nil {
		origins = append(origins, point)
	}
	return out, origins
}

// wrapAfterHyphen is the length of the line break at i, with any indentation, if
// it falls within a word, after a hyphen. Otherwise it is 0.
func wrapAfterHyphen(text string, i int) int {
	before := strings.TrimSuffix(text[:i], "\r")
	last, size := utf8.DecodeLastRuneInString(before)
	if last != '-' && last != '‐' && last != softHyphen {
		return 0
	}
	if letter, _ := utf8.DecodeLastRuneInString(before[:len(before)-size]); !isWordRune(letter) {
		return 0
	}
	after := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(text[i:], "\r"), "\n"), " \t")
	if next, _ := utf8.DecodeRuneInString(after); !isWordRune(next) || conjunctions[leadingLetters(after)] {
		return 0
	}
	return len(text) - i - len(after)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func appendFolded(out []byte, r rune) []byte {
	if spelled, ok := spellings[r]; ok {
		return append(out, spelled...)
	}
	if unicode.IsSpace(r) {
		return append(out, ' ')
	}
	for _, part := range norm.NFKD.String(string(r)) {
		spelled, ok := spellings[part]
		switch {
		case ok:
			out = append(out, spelled...)
		case unicode.Is(unicode.Pd, part):
			out = append(out, '-')
		case part != ' ' && !unicode.In(part, unicode.Mn, unicode.Cf, unicode.Cc):
			out = utf8.AppendRune(out, part)
		}
	}
	return out
}

const softHyphen = '\u00ad'

var greek = strings.Fields(`alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu
	nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega`)

// spellings follow PubMed's ASCII conventions, which the corpora have. In this
// literature, ß is nearly always a stand-in for β.
var spellings = func() map[rune]string {
	m := map[rune]string{
		'µ': "micro", 'ß': "beta", 'ĸ': "kappa", 'ɛ': "epsilon", 'ɑ': "alpha", 'ɣ': "gamma", '∆': "Delta",
		'−': "-", '—': "--", '―': "--", '⁄': "/", '∕': "/", '±': "+/-", '×': "x", '·': ".", '°': "degrees",
		'‘': "'", '’': "'", '′': "'", '´': "'", '“': `"`, '”': `"`, '„': `"`, '«': `"`, '»': `"`,
		'≤': "<=", '≥': ">=", '≠': "<>", '∼': "~", '≈': "~", '→': "-->", '®': "", '™': "",
		'•': "*", '◦': "*", '▪': "*", '●': "*", '‣': "*", '∗': "*", '\u2028': "\n", '\u2029': "\f", '\u0085': "\n",
		'æ': "ae", 'Æ': "AE", 'œ': "oe", 'Œ': "OE", 'ø': "o", 'Ø': "O", 'ł': "l", 'Ł': "L", 'ı': "i",
	}
	for i, name := range greek {
		m['α'+rune(i)] = name
		m['Α'+rune(i)] = strings.ToUpper(name[:1]) + name[1:]
	}
	return m
}()
