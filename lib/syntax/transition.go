package syntax

import (
	"math"

	"github.com/evpipe/evpipe/lib/neural"
)

// move is a transition of the arc-hybrid system.
type move int

const (
	shift move = iota // push the next word
	left              // pop a word, which depends on the next one
	right             // pop a word, which depends on the one below it
	moves = 3
)

// The scores of actions are those of the moves, then those of the labels of a
// left arc, then those of the labels of a right one.
func actionWidth(labels int) int { return neural.Width(moves + 2*labels) }

func labelScores(actions []float32, m move, labels int) []float32 {
	return actions[moves+int(m-left)*labels:][:labels]
}

// state is a parse under way. The root stands after the last word.
type state struct {
	stack []int
	next  int
	nodes []node // for each word, the root, and a slot without a word
}

type node struct {
	head, label int
	// The labels of the two outermost dependents on each side, plus 1.
	lefts, rights [2]int32
}

func (s *state) reset(words int) {
	s.stack, s.next, s.nodes = s.stack[:0], 0, append(s.nodes[:0], make([]node, words+2)...)
}

func (s *state) root() int  { return len(s.nodes) - 2 }
func (s *state) done() bool { return s.next == s.root() && len(s.stack) == 0 }

// top is the word at a depth of the stack, or one past the root if there is none.
func (s *state) top(depth int) int {
	if depth < len(s.stack) {
		return s.stack[len(s.stack)-1-depth]
	}
	return s.root() + 1
}

// allows lets only one word depend on the root.
func (s *state) allows(m move) bool {
	switch m {
	case shift:
		return s.next < s.root()
	case left:
		return len(s.stack) == 1 || len(s.stack) > 1 && s.next < s.root()
	}
	return len(s.stack) > 1
}

// best is the allowed move with the highest score.
func (s *state) best(scores []float32) move {
	best := move(-1)
	for m := range move(moves) {
		if s.allows(m) && (best < 0 || scores[m] > scores[best]) {
			best = m
		}
	}
	return best
}

// probabilities turns the scores of moves into a distribution over those allowed.
func (s *state) probabilities(scores []float32) {
	for m := range move(moves) {
		if !s.allows(m) {
			scores[m] = -math.MaxFloat32
		}
	}
	neural.Softmax(scores[:moves])
}

// governor is the head that an arc gives the top word.
func (s *state) governor(m move) int {
	if m == left {
		return s.next
	}
	return s.top(1)
}

func (s *state) apply(m move, label int) {
	if m == shift {
		s.stack = append(s.stack, s.next)
		s.next++
		return
	}
	word, head := &s.nodes[s.top(0)], s.governor(m)
	word.head, word.label, s.stack = head, label, s.stack[:len(s.stack)-1]
	side := &s.nodes[head].lefts
	if m == right {
		side = &s.nodes[head].rights
	}
	*side = [2]int32{int32(label + 1), side[0]}
}

// costs counts the arcs of a gold tree that each move would put out of reach:
// the dynamic oracle of Goldberg and Nivre.
func (s *state) costs(heads []int) (costs [moves]int) {
	if s.allows(shift) {
		for _, word := range s.stack {
			if heads[word] == s.next || heads[s.next] == word && word != s.top(0) {
				costs[shift]++
			}
		}
	}
	if len(s.stack) > 0 {
		word, orphans := s.top(0), 0
		for _, head := range heads[s.next:] {
			if head == word {
				orphans++
			}
		}
		for _, m := range []move{left, right} {
			costs[m] = orphans
			if head := heads[word]; head != s.governor(m) && (head == s.top(1) || head >= s.next) {
				costs[m]++
			}
		}
	}
	return costs
}

const (
	slots          = 4 // the three top words of the stack, and the next one
	labelFeatures  = 8
	distances      = 12
	structureCount = labelFeatures + 2
)

// structureRows is the size of the table that features indexes.
func structureRows(labels int) int { return slots + labelFeatures*(labels+1) + 2*distances }

// features describes the state by rows of a table. That has structureRows rows,
// the first of which stand for empty slots, and after them one for each word in each slot.
func (s *state) features(labels int, rows *[slots + structureCount]int32) {
	words := [slots]int{s.top(0), s.top(1), s.top(2), s.next}
	for slot, word := range words {
		if rows[slot] = int32(slot); word < s.root() {
			rows[slot] += int32(structureRows(labels) + word*slots)
		}
	}
	first, second, next := &s.nodes[words[0]], &s.nodes[words[1]], &s.nodes[s.next]
	base := int32(slots)
	for i, label := range [labelFeatures]int32{
		first.lefts[0], first.lefts[1], first.rights[0], first.rights[1],
		second.lefts[0], second.rights[0], next.lefts[0], next.lefts[1],
	} {
		rows[slots+i] = base + label
		base += int32(labels + 1)
	}
	rows[slots+labelFeatures] = base + distance(s.next-words[0])
	rows[slots+labelFeatures+1] = base + distances + distance(words[0]-words[1])
}

func distance(words int) int32 {
	if words <= 6 {
		return int32(max(words, 0))
	}
	return int32(min(6+(words-3)/4, distances-1))
}
