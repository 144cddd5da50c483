package syntax

import (
	"math"

	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
)

// tutor knows the right answers for one sentence. Subtracting them from the
// network's probabilities gives the gradient of the cross-entropy.
type tutor interface {
	// correctTag subtracts the distribution of a word's tag.
	correctTag(word int, p []float32)
	// moves is the distribution of the next move, given the network's own.
	moves(s *state, p []float32) [moves]float32
	// labels is the distribution of the label of an arc, and how much it matters.
	// It is called after moves.
	labels(s *state, m move) (p []float32, weight float32)
}

// correctActions turns the scores of actions into their gradient, and returns the tutor's move.
func correctActions(t tutor, s *state, scores []float32, labels int) move {
	s.probabilities(scores)
	wanted := t.moves(s, scores)
	vec.Axpy(scores[:moves], -1, wanted[:])
	for m := left; m <= right; m++ {
		own := labelScores(scores, m, labels)
		p, weight := t.labels(s, m)
		if weight == 0 {
			clear(own)
			continue
		}
		neural.Softmax(own)
		for i := range own {
			own[i] = weight * (own[i] - p[i])
		}
	}
	clear(scores[moves+2*labels:])
	return s.best(wanted[:])
}

// annotation is the tutor of a sentence from a treebank.
type annotation struct {
	tag, head, label []int
	certain          []float32 // zeros, with a 1 in the middle, as long as two lists of labels
}

func (a *annotation) correctTag(word int, p []float32) { p[a.tag[word]]-- }

// moves shares the probability among the cheapest moves as the network does.
func (a *annotation) moves(s *state, p []float32) (wanted [moves]float32) {
	costs, least, sum := s.costs(a.head), math.MaxInt, float32(0)
	for m := range move(moves) {
		if s.allows(m) {
			least = min(least, costs[m])
		}
	}
	for m := range move(moves) {
		if s.allows(m) && costs[m] == least {
			wanted[m] = p[m] + 1e-9
			sum += wanted[m]
		}
	}
	for m := range wanted {
		wanted[m] /= sum
	}
	return wanted
}

func (a *annotation) labels(s *state, m move) ([]float32, float32) {
	if word := s.top(0); s.allows(m) && a.head[word] == s.governor(m) {
		return a.certain[len(a.certain)/2-a.label[word]:], 1
	}
	return nil, 0
}

// teachers are the tutor of an unlabelled sentence, which they have encoded. They
// answer with the mean of their scores.
type teachers struct {
	parsers []*parser
	mean    []float32
}

func (t *teachers) average(scores func(*parser) []float32) []float32 {
	for i, p := range t.parsers {
		own := scores(p)
		if i == 0 {
			t.mean = append(t.mean[:0], make([]float32, len(own))...)
		}
		vec.Axpy(t.mean, 1/float32(len(t.parsers)), own)
	}
	return t.mean
}

func (t *teachers) correctTag(word int, p []float32) {
	wanted := t.average(func(teacher *parser) []float32 { return teacher.tagScores.Row(word)[:len(p)] })
	neural.Softmax(wanted)
	vec.Axpy(p, -1, wanted)
}

func (t *teachers) moves(s *state, _ []float32) [moves]float32 {
	s.probabilities(t.average(func(teacher *parser) []float32 { return teacher.score(s) }))
	return [moves]float32(t.mean)
}

func (t *teachers) labels(_ *state, m move) ([]float32, float32) {
	const unlikely = 0.05
	if t.mean[m] < unlikely {
		return nil, 0
	}
	p := labelScores(t.mean, m, len(t.parsers[0].Labels))
	neural.Softmax(p)
	return p, t.mean[m]
}
