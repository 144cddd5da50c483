package segment

import "strings"

// wordEnd finds the end of the word or punctuation mark that starts at an
// offset, by the conventions of the GENIA treebank.
func wordEnd(text string, start int) int {
	if first := ahead(text, start, len("cannot")); first == "cannot" || first == "Cannot" {
		return start + len("can")
	}
	i := start
	for {
		for i < len(text) && isAlnum(text[i]) {
			i++
		}
		if isSpace(at(text, i)) {
			return i
		}
		n := inWord(text, start, i)
		if n == 0 {
			break
		}
		i += n
	}
	if i > start {
		return i
	}
	return start + markLength(text[start:])
}

// inWord is how many bytes, from the punctuation at i, belong to the word that
// began at start.
func inWord(text string, start, i int) int {
	previous, next, inside := at(text, i-1), at(text, i+1), i > start
	belongs := false
	switch text[i] {
	case '(', '[', '{': // CD4(+), [3H]thymidine
		if n := bracketed(text, i); inside && text[i:i+n] != "(s)" || !inside && isAlnum(at(text, i+n)) {
			return n
		}
	case ')', ']', '}', ';', '?', '!', '"', '`', '%', '<', '>', '=':
	case '*', '#', '~':
		belongs = inside
	case '-':
		belongs = next != '-' || previous == '/'
	case ',': // 1,25-dihydroxyvitamin
		belongs = inside && isDigit(next) && previous != ')'
	case ':':
		belongs = inside && (isAlnum(next) || next == '/' || next == ':' || previous == ':') && !openers[leadingLetters(text[i+1:])]
	case '\'': // 5'-flanking
		belongs = inside && (isDigit(previous) || isAlnum(next)) && !isPossessive(text[i:])
	case '.':
		belongs = keepsStop(text, start, i)
	default:
		belongs = true
	}
	if belongs {
		return 1
	}
	return 0
}

// markLength measures the punctuation with which s starts.
func markLength(s string) int {
	switch c := s[0]; {
	case isPossessive(s):
		return len("'s")
	case c == '.' || c == '`' || c == '\'':
		return span(s, func(b byte) bool { return b == c })
	case c == '-':
		return span(s, func(b byte) bool { return b == '-' || b == '>' })
	case c == '<' || c == '>' || c == '=':
		return span(s, func(b byte) bool { return b == '<' || b == '>' || b == '=' })
	}
	return 1
}

func isPossessive(s string) bool { return s[0] == '\'' && at(s, 1)|0x20 == 's' && !isAlnum(at(s, 2)) }

func isOpening(c byte) bool { return c == '(' || c == '[' || c == '{' }
func isClosing(c byte) bool { return c == ')' || c == ']' || c == '}' }

// bracketed is the length of the short group without spaces that opens at i, or 0.
func bracketed(text string, i int) int {
	depth := 0
	for n, c := range []byte(ahead(text, i, 24)) {
		switch {
		case isSpace(c):
			return 0
		case isOpening(c):
			depth++
		case isClosing(c):
			if depth--; depth == 0 {
				return n + 1
			}
		}
	}
	return 0
}

// keepsStop reports whether the full stop at i belongs to the word that began at start.
func keepsStop(text string, start, i int) bool {
	word, next := text[start:i], at(text, i+1)
	switch {
	case word == "":
		return isDigit(next) && !isClosing(at(text, i-1)) && !isAlnum(at(text, i-1))
	case len(word) <= len("approx") && abbreviations[word]:
		return true
	case isAlnum(next): // PU.1, unless a space is missing or a citation follows
		prose := len(word) > 3 && all(word[len(word)-3:], isLower)
		return !prose || !isCitation(text[i+1:]) && !openers[leadingLetters(text[i+1:])]
	case isDotted(word):
		return true
	}
	after := ahead(text, i+1, 80)
	after = after[span(after, isSpace):]
	if word == "no" || word == "No" {
		return isDigit(at(after, 0))
	}
	if len(word) > 1 || !isUpper(word[0]) {
		return false
	}
	// "E. coli" and "J. D. Smith", but not "kinase C. The".
	species := leadingLetters(after)
	return next == ',' || len(species) > 2 && all(species, isLower) && !isAlnum(at(after, len(species))) ||
		isUpper(at(after, 0)) && at(after, 1) == '.' && at(text, start-2) == ',' ||
		at(text, start-2) == '.' && isUpper(at(text, start-3)) && isSpace(at(text, start-4))
}

// isDotted reports whether a word is like "e.g" or "U.S.A".
func isDotted(word string) bool {
	for i := range len(word) {
		if i%2 == 0 && !isLetter(word[i]) || i%2 == 1 && word[i] != '.' {
			return false
		}
	}
	return len(word) >= 3
}

// isCitation reports whether s starts with numbers such as "12,14-16" or "[3]", up to a space.
func isCitation(s string) bool {
	s = ahead(s, 0, 40)
	n := span(s, func(c byte) bool { return isDigit(c) || c == ',' || c == '-' || isOpening(c) || isClosing(c) })
	return n > 0 && isSpace(at(s, n)) && strings.ContainsAny(s[:n], "0123456789") && s[0] != ','
}
