package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the form of a word that features see: Greek letters spelled out
// ("NF-κB" as "NF-kappaB"), plain hyphens, quotes and spaces, no ligatures or
// accents, and no line break within it. Case is kept.
func Fold(word string) string {
	if isFolded(word) {
		return word
	}
	folded, _ := fold(make([]byte, 0, len(word)+16), nil, word)
	return string(folded)
}

func isFolded(s string) bool {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || c == '-' && lineBreakAfter(s, i, i+1) > 0 {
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
		skip := i < resume
		if r == '-' || r == '‐' || r == softHyphen {
			end := i + utf8.RuneLen(r)
			resume = end + lineBreakAfter(text, i, end)
			skip = resume > end && partsSyllables(text[:i], text[resume:])
		}
		switch {
		case skip:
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

// lineBreakAfter is the length of the line break, with any blanks around it, that
// follows the hyphen text[start:end] within a word. It is 0 if there is none.
func lineBreakAfter(text string, start, end int) int {
	rest := strings.TrimLeft(text[end:], " \t")
	after := strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
	if len(after) == len(rest) {
		return 0
	}
	after = strings.TrimLeft(after, " \t")
	last, _ := utf8.DecodeLastRuneInString(text[:start])
	if next, _ := utf8.DecodeRuneInString(after); !isWordRune(last) || !isWordRune(next) || conjunctions[leadingLetters(after)] {
		return 0
	}
	return len(text) - end - len(after)
}

// partsSyllables reports whether a hyphen at the end of a line is a typesetter's,
// as in "expres-sion", and not that of a compound, as in "wild-type".
func partsSyllables(before, after string) bool {
	left := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	right := after[:len(after)-len(strings.TrimLeftFunc(after, isWordRune))]
	if left, right = Fold(left), Fold(right); len(left) < 2 || len(right) < 2 || !all(left[1:], isLower) || !all(right, isLower) {
		return false
	}
	isGreek := func(word string) bool { return len(word) > 3 && greekNames[word] } // not the mu of "mu-tation"
	left = strings.ToLower(left)
	return !compoundStarts[left] && !compoundEnds[right] && !predicates[right] && !isGreek(left) && !isGreek(right)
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
