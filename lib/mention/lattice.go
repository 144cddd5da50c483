package mention

import (
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
)

// A piece has a score for each place that it may have in a mention of each class.
// Being in no mention scores 0.
const (
	tagOnly = iota
	tagFirst
	tagInner
	tagLast
	tagsPerClass
)

// span is a mention within a sentence: pieces[first:end].
type span struct{ first, end, class int }

// tag is the column of the score for piece i of the span.
func (s span) tag(i int) int {
	place := tagInner
	switch {
	case s.end-s.first == 1:
		place = tagOnly
	case i == s.first:
		place = tagFirst
	case i+1 == s.end:
		place = tagLast
	}
	return s.class*tagsPerClass + place
}

// lattice sums over all the ways to mark a sentence with spans that do not
// overlap, by the forward-backward algorithm. Between two pieces, either a span of
// some class is open or all are closed, so a step is linear in the classes.
type lattice struct {
	classes int
	// weights has a row for each piece: e to its scores. What keeps the forward sums
	// from overflowing is in scales, a factor for each piece.
	weights vec.Matrix[float32]
	scales  []float64
	// These have a row for each gap, with a column for each class and a last one for closed.
	forward, backward vec.Matrix[float64]
}

// maxScore keeps the weights far from overflowing.
const maxScore = 24

func (l *lattice) fill(scores neural.Matrix, classes int) {
	n, closed := scores.Rows, classes
	l.classes, l.scales = classes, l.scales[:0]
	l.weights.Resize(n, linear.Width(classes*tagsPerClass))
	l.forward.Resize(n+1, classes+1)
	l.backward.Resize(n+1, classes+1)
	from := l.forward.Row(0)
	clear(from)
	from[closed] = 1
	for i := range n {
		weights, to := l.weights.Row(i), l.forward.Row(i+1)
		vec.Exp(weights, scores.Row(i)[:len(weights)], maxScore)
		free := from[closed]
		shut, open := free, 0.0
		for c := range classes {
			w := (*[tagsPerClass]float32)(weights[c*tagsPerClass:])
			shut += free*float64(w[tagOnly]) + from[c]*float64(w[tagLast])
			to[c] = free*float64(w[tagFirst]) + from[c]*float64(w[tagInner])
			open += to[c]
		}
		scale := 1 / (shut + open)
		to[closed], l.scales = shut, append(l.scales, scale)
		for c := range to {
			to[c] *= scale
		}
		from = to
	}
	after := l.backward.Row(n)
	clear(after)
	after[closed] = 1 / from[closed]
	for i := n - 1; i >= 0; i-- {
		weights, before, scale := l.weights.Row(i), l.backward.Row(i), l.scales[i]
		free := after[closed]
		sum := free
		for c := range classes {
			w := (*[tagsPerClass]float32)(weights[c*tagsPerClass:])
			sum += free*float64(w[tagOnly]) + after[c]*float64(w[tagFirst])
			before[c] = scale * (free*float64(w[tagLast]) + after[c]*float64(w[tagInner]))
		}
		before[closed], after = scale*sum, before
	}
}

// weight is that of a place in a class for piece i, scaled.
func (l *lattice) weight(i, class, place int) float64 {
	return l.scales[i] * float64(l.weights.Row(i)[class*tagsPerClass+place])
}

// gradient replaces the scores by the gradient of the negative log-likelihood of the right spans.
func (l *lattice) gradient(scores neural.Matrix, right []span) {
	closed := l.classes
	for i := range scores.Rows {
		row, before, after := scores.Row(i), l.forward.Row(i), l.backward.Row(i+1)
		clear(row)
		for c := range l.classes {
			for place, states := range [tagsPerClass][2]int{{closed, closed}, {closed, c}, {c, c}, {c, closed}} {
				if p := before[states[0]] * l.weight(i, c, place) * after[states[1]]; p > 1e-6 { // else it might be a slow subnormal
					row[c*tagsPerClass+place] = float32(p)
				}
			}
		}
	}
	for _, s := range right {
		for i := s.first; i < s.end; i++ {
			scores.Row(i)[s.tag(i)]--
		}
	}
}

// likely visits the spans whose probability is at least floor, in order of their first pieces.
func (l *lattice) likely(floor float64, visit func(span, float64)) {
	n, closed := len(l.scales), l.classes
	for first := range n {
		free := l.forward.Row(first)[closed]
		if outside := free * l.scales[first] * l.backward.Row(first + 1)[closed]; outside > 1-floor {
			continue
		}
		weights, next := l.weights.Row(first), l.backward.Row(first+1)
		for c := range l.classes {
			w := (*[tagsPerClass]float32)(weights[c*tagsPerClass:])
			if starts := float64(w[tagOnly])*next[closed] + float64(w[tagFirst])*next[c]; free*l.scales[first]*starts < floor/2 {
				continue // as most classes are far from it
			}
			path, ending, going := free, tagOnly, tagFirst
			for i := first; i < n; i, ending, going = i+1, tagLast, tagInner {
				after := l.backward.Row(i + 1)
				if p := path * l.weight(i, c, ending) * after[closed]; p >= floor {
					visit(span{first, i + 1, c}, p)
				}
				if path *= l.weight(i, c, going); path*after[c] < floor {
					break
				}
			}
		}
	}
}
