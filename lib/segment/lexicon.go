package segment

import "strings"

func set(words string) map[string]bool {
	m := map[string]bool{}
	for _, w := range strings.Fields(words) {
		m[w] = true
	}
	return m
}

var (
	// abbreviations keep their full stop, and end a sentence only before an opener.
	abbreviations = set(`al approx ca cf Co Corp Dr Drs eq Eq eqs Eqs etc fig Fig FIG figs Figs Inc Jr Ltd Mr Mrs
		Prof ref Ref refs Refs resp sp spp ssp St subsp suppl Suppl Supp Tab var viz vol Vol vs Vs`)
	// openers are words that are capitalised only at the start of a sentence.
	openers = set(`The This These Those We Our Here In It Its To However Thus Therefore Although Moreover Furthermore
		An As At By For From On When While Whereas Using Both There They Since Because After Among Finally Together`)
	// linkers cannot end a sentence or a title.
	linkers = set(`a an the of in on by to for with from at as and or but that which than between into via
		is are was were be been has have had not its their`)
	conjunctions = set(`and or to`)

	// boundPrefixes and particles make one word with what they are hyphenated to.
	boundPrefixes = set(`up down co over under trans cis non pre post re de un auto hyper hypo sub super inter intra
		extra multi semi bi di tri mono poly pro proto cross self mis dys hetero homo micro neo pan`)
	particles  = set(`up down out in off on`)
	aminoAcids = set(`ala arg asn asp cys gln glu gly his ile leu lys met phe ser thr trp tyr val
		serine threonine tyrosine lysine arginine cysteine asparagine`)
	// predicates take what is hyphenated before them as an argument, as participles do.
	predicates = set(`dependent independent specific like responsive unresponsive inducible deficient sensitive
		insensitive resistant positive negative null free rich driven bound reactive selective defective competent
		related regulatory inhibitory stimulatory activatable repressible refractory high low proximal`)
	// compoundStarts and compoundEnds keep their hyphen where a line breaks at it.
	compoundStarts = set(`acid amino antigen calcium cell cis colony cross cytokine dose double factor full
		granulocyte half helix high immediate interferon kinase ligand long low mitogen monocyte non promoter protein
		proto real receptor self serum short single site steady time tissue tumor virus well wild zinc`)
	compoundEnds = set(`acting activated activating associated based bearing binding called cell chain containing
		coupled derived directed dose expressing forming induced inducing infected interacting length level linked
		mediated producing protein regulate regulated regulates regulating regulation restricted stimulated
		stimulating term terminal transfected transformed treated triggered type`)
	greekNames = set(strings.Join(greek, " "))
)

// IsPredicate reports whether a word in lower case is a participle or an
// adjective like those of "X-induced", "X-binding" and "X-dependent".
func IsPredicate(word string) bool {
	return len(word) > 4 && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")) || predicates[word]
}

// IsIndex reports whether a word only tells members of a family apart, as do
// "2", "1beta", "C", "II" and "kappaB".
func IsIndex(word string) bool {
	letters := leadingLetters(word)
	if len(letters) <= 1 && (len(word) <= 2 || letters == "") || strings.Trim(word, "IVX") == "" {
		return true
	}
	return greekNames[strings.TrimRightFunc(letters, func(r rune) bool { return r <= 'Z' })] ||
		isUpper(word[0]) && greekNames[strings.ToLower(strings.TrimSuffix(letters, "B"))]
}

func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isSpace(c byte) bool  { return c <= ' ' || c == 0x7f }

// isAlnum counts all that folding left outside ASCII as letters.
func isAlnum(c byte) bool { return alnum[c] }

var alnum = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c)) || c >= 0x80
	}
	return table
}()

// span counts the bytes at the start of s that pass a test.
func span(s string, test func(byte) bool) int {
	n := 0
	for n < len(s) && test(s[n]) {
		n++
	}
	return n
}

func all(s string, test func(byte) bool) bool { return span(s, test) == len(s) }

func leadingLetters(s string) string { return s[:span(s, isLetter)] }

// at is the byte at i, or a space outside the string.
func at(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return ' '
}

// ahead is at most n bytes from i on. Looking no further keeps the work linear.
func ahead(s string, i, n int) string { return s[i:min(i+n, len(s))] }
