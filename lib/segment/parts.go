package segment

import "strings"

// IsSeparator reports whether a token is one at which words are split.
func IsSeparator(token string) bool { return len(token) == 1 && isSeparator(token[0]) }

func isSeparator(c byte) bool { return c == '-' || c == '/' || c == ':' }

// addParts appends the tokens of the word between two offsets of the folded text.
func (s *Segmenter) addParts(start, end int) {
	word, marks := s.text[start:end], s.marks[start:end+1]
	plain, cutByEntity := isAlnum(word[0]), false
	for i := 1; i < len(word); i++ {
		plain = plain && isAlnum(word[i])
		cutByEntity = cutByEntity || marks[i]&entityEdge != 0
	}
	if !cutByEntity && (plain || len(word) == 1) {
		s.addToken(start, end)
		return
	}
	from := 0
	cut := func(i int) {
		if i > from && marks[i]&inCharacter == 0 {
			s.addToken(start+from, start+i)
			from = i
		}
	}
	piece, depth := 0, 0 // where the text since the last separator starts; open brackets
	for i := range len(word) {
		c := word[i]
		if marks[i]&entityEdge != 0 {
			cut(i)
		}
		if isAlnum(c) {
			continue
		}
		alone := false
		switch before, after := marks[i], marks[i+1]; {
		case isSeparator(c) && (i > 0 && before&entityEnd != 0 || i+1 < len(word) && after&entityStart != 0):
			alone = true
		case (before|after)&inEntity != 0:
		case isSeparator(c):
			alone = depth <= 0 && splitsAt(word, piece, i)
		default:
			alone = cutByEntity && (isOpening(c) || isClosing(c) || c == ',')
		}
		if alone {
			cut(i)
			cut(i + 1)
		}
		switch {
		case isSeparator(c):
			piece = i + 1
		case isOpening(c):
			depth++
		case isClosing(c):
			depth--
		}
	}
	cut(len(word))
}

// splitsAt reports whether the separator at i parts two words. The text since
// the separator before it starts at piece.
func splitsAt(word string, piece, i int) bool {
	left, right := word[piece:i], word[i+1:]
	right = right[:span(right, func(c byte) bool { return !isSeparator(c) })]
	switch {
	case i == 0: // (IL-2) -induced
		return isLetter(at(right, 0))
	case left == "" || right == "" && i+1 < len(word): // p53-/-
		return false
	case word[i] == '-':
		return splitsAtHyphen(left, right, piece == 0 || word[piece-1] != '-')
	case right != "" && !isAlnum(right[0]), !isLetter(left[0]) && piece == 0 && !isLetter(at(right, 0)):
		return false // +/+, 3/4
	}
	return (len(left) > 1 || piece > 0 || len(right) > 1 && !strings.HasPrefix(right, "EBP")) && word != "and/or"
}

// splitsAtHyphen is told whether left starts a name, or is already a suffix of one.
func splitsAtHyphen(left, right string, first bool) bool {
	lowerLeft, lowerRight := strings.ToLower(left), strings.ToLower(right)
	switch {
	case boundPrefixes[lowerLeft] || particles[lowerRight]:
		return false
	case right == "": // IL-2- and IL-4-induced
		return isAlnum(left[len(left)-1])
	case IsPredicate(lowerRight), lowerLeft == "anti", aminoAcids[lowerLeft] && all(right, isDigit):
		return true
	case IsIndex(right), first && IsIndex(left): // IL-2, c-Jun
		return false
	}
	// GM-CSF and Bcl-xL are single names.
	return all(right, isLower) && len(right) > 3 || len(right) > 2 && (len(left) > 2 || !first && IsIndex(left))
}
