package eval

import "slices"

// The roles that the rules single out.
const (
	theme = "Theme"
	site  = "Site"
)

// matcher decides whether an answer matches a gold annotation.
type matcher struct {
	rules  Rules
	strict bool
	known  map[[2]*node]bool // nested events, which many parents may share
}

func newMatcher(rules Rules, mode Mode) *matcher {
	return &matcher{rules, mode == Strict, map[[2]*node]bool{}}
}

func (m *matcher) items(answer, gold *item) bool {
	switch {
	case answer.kind != gold.kind:
		return false
	case answer.modification:
		return m.nested(answer.event, gold.event)
	}
	return m.events(answer.event, gold.event)
}

func (m *matcher) events(answer, gold *node) bool {
	return m.spans(answer, gold) && m.args(answer.args, gold.args)
}

func (m *matcher) spans(answer, gold *node) bool {
	return m.offsets(answer, gold) && answer.typ == gold.typ
}

func (m *matcher) offsets(answer, gold *node) bool {
	if m.strict {
		return sameSpan(answer.span, gold.span)
	}
	return gold.wide.Start <= answer.span.Start && answer.span.End <= gold.wide.End
}

func (m *matcher) nested(answer, gold *node) bool {
	if !m.spans(answer, gold) {
		return false
	}
	pair := [2]*node{answer, gold}
	match, known := m.known[pair]
	if !known {
		match = m.args(m.nestedArgs(answer), m.nestedArgs(gold))
		m.known[pair] = match
	}
	return match
}

// nestedArgs returns the arguments that count in a nested event.
func (m *matcher) nestedArgs(n *node) []arg {
	if m.strict {
		return n.args
	}
	var themes []arg
	for _, a := range n.args {
		if a.role == theme {
			a.site = nil
			themes = append(themes, a)
		}
	}
	return themes
}

func (m *matcher) fillers(answer, gold *node) bool {
	switch {
	case answer == nil || gold == nil:
		return answer == gold
	case answer.event != nil || gold.event != nil:
		return answer.event != nil && gold.event != nil && m.nested(answer, gold)
	case m.rules == GE && gold.given && gold.typ != "Entity":
		return answer.group[0] == gold.group[0]
	}
	return slices.ContainsFunc(answer.group, func(a *node) bool {
		return slices.ContainsFunc(gold.group, func(g *node) bool { return m.spans(a, g) })
	})
}

func (m *matcher) arg(answer, gold arg) bool {
	return answer.role == gold.role && answer.number == gold.number &&
		m.fillers(answer.filler, gold.filler) && m.fillers(answer.site, gold.site)
}

// args reports whether the arguments pair off. One may fit several, so an
// earlier pair is undone where that frees a partner (Kuhn's algorithm).
func (m *matcher) args(answer, gold []arg) bool {
	if len(answer) != len(gold) {
		return false
	}
	if len(answer) == 1 {
		return m.arg(answer[0], gold[0])
	}
	partners, tried := make([]*arg, len(gold)), make([]bool, len(gold))
	var pair func(a *arg) bool
	pair = func(a *arg) bool {
		for g := range gold {
			if !tried[g] && m.arg(*a, gold[g]) {
				if tried[g] = true; partners[g] == nil || pair(partners[g]) {
					partners[g] = a
					return true
				}
			}
		}
		return false
	}
	for a := range answer {
		if clear(tried); !pair(&answer[a]) {
			return false
		}
	}
	return true
}
