package syntax

import (
	"strings"
	"unicode"

	"github.com/evpipe/evpipe/lib/segment"
)

func isPunctuation(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func isNumber(word string) bool {
	return strings.Trim(word, "0123456789.") == "" && !isPunctuation(word)
}

func isNoun(tag string) bool    { return strings.HasPrefix(tag, "NN") }
func isNominal(tag string) bool { return isNoun(tag) || tag == "JJ" }

// partTag tags a token that the network did not see by itself, from its usual
// tag, if it has one, and the tag of its whole unit.
func partTag(word, usual, whole string, isHead, named bool) string {
	predicate := !named && segment.IsPredicate(strings.ToLower(word))
	switch last := word[len(word)-1] | 0x20; {
	case segment.IsSeparator(word):
		return "HYPH"
	case isPunctuation(word) && (usual == "" || !isPunctuation(usual) && usual[0] != '-'):
		return "SYM"
	case isHead && (isNoun(whole) || !named && strings.HasPrefix(whole, "VB")):
		return whole
	case predicate && last == 'd':
		return "VBN"
	case predicate && last == 'g':
		return "VBG"
	case predicate:
		return "JJ"
	case isNumber(word):
		return "CD"
	case usual == "" || named && !isNominal(usual) && (isHead || segment.IsIndex(word) && !isPunctuation(word)):
		return "NN"
	}
	return usual
}

// modifierLabel names the arc to a token from the head of its unit.
func modifierLabel(word, tag string) string {
	switch {
	case isPunctuation(word):
		return "punct"
	case tag == "CD":
		return "num"
	case tag == "CC":
		return "cc"
	case tag == "JJ" || tag == "VBN" || tag == "VBG":
		return "amod"
	case isNoun(tag) || tag == "FW":
		return "nn"
	}
	return "dep"
}
