package mention

import (
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
)

// The kinds of evidence on a candidate.
const (
	always         = iota
	ownOdds        // its log-odds in the lattice
	repeated       // grows from 0 towards 1 with the other candidates of its name
	meanOdds       // that, times the log-odds of their mean probability
	bestElsewhere  // their greatest probability
	abbreviated    // its name is on one side of an abbreviation's definition
	partnerOdds    // the log-odds of what is on the other side
	trained        // it was a mention of this class in training
	listed         // it is in the dictionary
	multiple       // it has several pieces
	multipleKnown  // and was trained or is listed
	unbalanced     // its brackets do not match
	evidenceLength // the number of kinds
)

// candidate is a span that may be a mention.
type candidate struct {
	doc.Range
	span
	name     hash
	p        float64 // in the lattice
	evidence [evidenceLength]float64
	score    float32 // the judge's
}

// usage is what a document says about one name as one class.
type usage struct {
	count           int
	sum, best, next float64 // of the probabilities; next is the second best
	defined         bool
	partner         hash    // the likeliest name on the other side of its definition
	partnerP        float64 // and its probability there
}

// hearing gathers the candidates of one document, and the evidence on them.
type hearing struct {
	heard  []candidate
	usages map[hash]usage
}

func (h *hearing) open() {
	const roomy = 1 << 10 // a larger map is slow to clear
	if h.heard = h.heard[:0]; h.usages == nil || len(h.usages) > roomy {
		h.usages = map[hash]usage{}
	}
	clear(h.usages)
}

func (h *hearing) hear(sentence []piece, s span, p float64) {
	pieces := sentence[s.first:s.end]
	c := candidate{Range: doc.Range{Start: pieces[0].Start, End: pieces[len(pieces)-1].End}, span: s, name: nameOf(pieces...), p: p}
	if c.Start == c.End { // within one character, such as ±
		return
	}
	c.evidence[always], c.evidence[ownOdds] = 1, learn.Logit(p)
	c.evidence[multiple], c.evidence[unbalanced] = indicator(len(pieces) > 1), indicator(!isBalanced(pieces))
	h.heard = append(h.heard, c)

	u := h.usages[c.key()]
	u.count, u.sum, u.best, u.next = u.count+1, u.sum+p, max(u.best, p), max(u.next, min(u.best, p))
	h.usages[c.key()] = u
}

func (c *candidate) key() hash { return c.name.as(c.class) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func isBalanced(pieces []piece) bool {
	depth := 0
	for _, p := range pieces {
		switch p.Text {
		case "(", "[":
			depth++
		case ")", "]":
			if depth--; depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}

// pairAbbreviations links the two names in "long form (short form)", among the
// candidates of one sentence.
func (h *hearing) pairAbbreviations(sentence []piece, candidates []candidate) {
	for _, short := range candidates {
		if !isShortForm(sentence, short.span) {
			continue
		}
		h.define(short.key(), 0, 0)
		for _, long := range candidates {
			if long.end == short.first-1 && long.class == short.class {
				h.define(short.key(), long.key(), long.p)
				h.define(long.key(), short.key(), short.p)
			}
		}
	}
}

func (h *hearing) define(key, partner hash, p float64) {
	u := h.usages[key]
	if u.defined = true; p > u.partnerP {
		u.partner, u.partnerP = partner, p
	}
	h.usages[key] = u
}

// isShortForm reports whether a span fills a bracket, and starts as one of the words before it does.
func isShortForm(sentence []piece, s span) bool {
	const maxWords, reach = 3, 8
	if s.first < 2 || s.end == len(sentence) || s.end-s.first > maxWords ||
		sentence[s.first-1].Text != "(" || !strings.ContainsAny(sentence[s.end].Text[:1], "),;") {
		return false
	}
	initial := lower(sentence[s.first].Text[0])
	return slices.ContainsFunc(sentence[max(s.first-1-reach, 0):s.first-1], func(p piece) bool { return lower(p.Text[0]) == initial })
}

// close completes the evidence with what needs the whole document.
func (h *hearing) close(known names) []candidate {
	for i := range h.heard {
		c := &h.heard[i]
		u, e := h.usages[c.key()], &c.evidence
		if others := float64(u.count - 1); others > 0 {
			e[repeated] = others / (others + 1)
			e[meanOdds] = e[repeated] * learn.Logit((u.sum-c.p)/others)
			if e[bestElsewhere] = u.best; c.p == u.best {
				e[bestElsewhere] = u.next
			}
		}
		if u.defined {
			partner := h.usages[u.partner]
			e[abbreviated], e[partnerOdds] = 1, learn.Logit(max(partner.sum/float64(max(partner.count, 1)), minCandidate))
		}
		e[trained], e[listed] = indicator(knows(known, c.key())), indicator(knows(known, c.name))
		e[multipleKnown] = e[multiple] * max(e[trained], e[listed])
	}
	return h.heard
}
