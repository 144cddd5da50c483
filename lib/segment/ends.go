package segment

import "strings"

// endsBetween reports whether a sentence ends with the words so far, given the next one.
func (s *Segmenter) endsBetween(next stretch) bool {
	last := s.pending[len(s.pending)-1]
	gap := s.text[last.end:next.start]
	if gap == " " && isAlnum(s.text[last.end-1]) && !s.stopped || s.marks[next.start]&inEntity != 0 {
		return false
	}
	word, following := s.text[last.start:last.end], s.text[next.start:next.end]
	if gap == "" {
		return word == "." && openers[following]
	}
	if lines := lineBreaks(gap); lines > 1 || lines == 1 && !s.wraps(last, next) {
		return true
	}
	if s.open > 0 && closesSoon(ahead(s.text, next.start, 120)) {
		return false
	}
	if s.stopped {
		return opensSentence(ahead(s.text, next.start, 40))
	}
	return strings.HasSuffix(word, ".") && openers[following]
}

// note keeps track of brackets, and of whether a full stop has been followed by
// nothing but closing marks and citations.
func (s *Segmenter) note(w stretch) {
	word := s.text[w.start:w.end]
	switch c := word[0]; {
	case word == "." || c == '?' || c == '!':
		s.stopped = len(s.pending) != 1 || !isListMarker(s.text[s.pending[0].start:])
	case s.stopped:
		s.stopped = !isSpace(at(s.text, w.start-1)) && !isLetter(c) && c != ';' && c != ':' && (c != ',' || isDigit(at(s.text, w.end)))
	}
	if len(word) == 1 && isOpening(word[0]) {
		s.open++
	} else if isClosing(word[0]) {
		s.open = max(s.open-1, 0)
	}
}

func lineBreaks(gap string) int {
	if gap == " " {
		return 0
	}
	return max(strings.Count(gap, "\n"), strings.Count(gap, "\r")) + strings.Count(gap, "\f")
}

func closesSoon(text string) bool {
	i := strings.IndexAny(text, "()[]")
	return i >= 0 && isClosing(text[i])
}

// opensSentence rules out only ordinary words in lower case, since a sentence may
// start with "p53", "c-Jun" or "mRNA".
func opensSentence(text string) bool {
	if isListMarker(text) {
		return true
	}
	text = strings.TrimLeft(text, `(["'`+"`")
	n := span(text, isLower)
	return isAlnum(at(text, n)) || n > 0 && at(text, n) == '-' || greekNames[text[:n]]
}

// isListMarker reports whether text starts with a bullet, or like "1. ", "b) " or "(iv) ".
func isListMarker(text string) bool {
	if c := at(text, 0); c == '-' || c == '*' || c == '#' {
		return isSpace(at(text, 1)) || c != '-'
	}
	text = strings.TrimPrefix(ahead(text, 0, 8), "(")
	n := span(text, isAlnum)
	label, mark := text[:n], at(text, n)
	counts := n > 0 && n <= 2 && all(label, isDigit)
	letters := n == 1 || n > 0 && strings.Trim(label, "ivx") == ""
	return (counts && mark == '.' || (counts || letters) && mark == ')') && isSpace(at(text, n+1))
}

// Text is wrapped at a width between these, if at all.
const (
	minWidth = 30
	maxWidth = 160
)

// wraps reports whether the line break between two words is there only because
// the line was full, and so means no more than a space.
func (s *Segmenter) wraps(last, next stretch) bool {
	word, following := s.text[last.start:last.end], s.text[next.start:next.end]
	text, offsets := s.document.Text, s.document.Offsets()
	before, line := lastLine(text[:offsets.Byte(s.point(last.end))])
	_, above := lastLine(strings.TrimRight(before, "\r\n "))
	after := ahead(text, offsets.Byte(s.point(next.start)), 8*maxWidth)
	below := span(after, func(c byte) bool { return c != '\n' && c != '\r' })
	if above > maxWidth {
		above = 0
	}
	filled := line + 1 + span(after, func(c byte) bool { return !isSpace(c) })
	full := max(line, below) <= maxWidth && filled >= max(minWidth, max(above, below)*9/10)

	switch {
	case isListMarker(s.text[next.start:]):
		return full && (s.open > 0 || following == "(") && !isListMarker(text[len(before):])
	case s.stopped:
		return full
	case linkers[word] || word == "," || all(following, isLower) && !greekNames[following]:
		return true
	}
	paragraph, _, _ := strings.Cut(strings.ReplaceAll(after, "\r", ""), "\n\n")
	if below < minWidth*2/3 { // a heading, unless it ends the sentence
		paragraph = after[:below]
	}
	return full && !openers[following] && strings.Contains(paragraph, ".")
}

// lastLine cuts off the last line of a text and measures it, up to just over maxWidth.
func lastLine(text string) (before string, length int) {
	from := max(len(text)-maxWidth-1, 0)
	from += strings.LastIndexAny(text[from:], "\r\n") + 1
	return text[:from], len(text) - from
}
