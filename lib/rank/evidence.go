package rank

import (
	"math"
	"slices"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/logistic"
)

// The probabilities that speak for or against an event.
const (
	label         = iota
	mainEdge      // the least likely in the type's commonest role
	otherEdge     // in its other roles
	secondaryEdge // to a secondary entity
	inner         // the least likely event that it takes
	innerArgs     // that event, given its label
	together      // of the two arguments that go together least
	missing       // the likeliest edge that it could have had as well
	missingShare  // that edge, given the label
	rivalMain     // the likeliest edge that it could have had instead
	rivalOther
	rivalLabel   // of the trigger
	parent       // the likeliest edge to the trigger
	rivalTrigger // the likeliest edge to its main argument from another trigger of its type
	otherTrigger // or of another type
	kinds
)

// evidence holds each of those, or 0 where there is no such thing.
type evidence [kinds]float32

func (v *evidence) least(kind int, p float32) {
	if v[kind] == 0 || p < v[kind] {
		v[kind] = p
	}
}

func (v *evidence) most(kind int, p float32) { v[kind] = max(v[kind], p) }

// terms is how many features a probability gives: that it is there, and the
// logarithms of it and of its complement.
const terms = 3

// features are what the ranker weighs.
type features [kinds * terms]float32

func (v *evidence) features() (x features) {
	const scale, margin = 0.5, 0.01 // the first brings them near 1, the second keeps them finite
	for kind, p := range v {
		if p > 0 {
			x[terms*kind] = 1
			x[terms*kind+1] = scale * float32(math.Log(float64(p)+margin))
			x[terms*kind+2] = scale * float32(math.Log(1-float64(p)+margin))
		}
	}
	return x
}

// weigh gathers the evidence on an event, one of those that the arguments on offer allow.
func weigh(s *compose.Sentence, e *compose.Event, offered []compose.Arg) (v evidence) {
	v[label] = e.Label.P
	v.addArguments(s, e)
	v.addLeftOut(s, e, offered)
	v.addSurroundings(s, e)
	return v
}

func isMain(e *compose.Event, a compose.Arg) bool { return a.Role == e.Type.Slots[0].Role }

func (v *evidence) addArguments(s *compose.Sentence, e *compose.Event) {
	for _, a := range e.Args {
		switch {
		case isMain(e, a):
			v.least(mainEdge, a.P)
		case s.IsSecondary(a):
			v.least(secondaryEdge, a.P)
		default:
			v.least(otherEdge, a.P)
		}
		if a.Event != nil {
			p := min(a.Event.Score/mentionsRight(s, a), 1) // training never doubts a mention
			v.least(inner, p)
			v.least(innerArgs, min(p/a.Event.Label.P, 1))
		}
	}
	if len(e.Args) > 1 {
		v[together] = logistic.Probability(s.LeastTogether(e.Node, e.Type, e.Args))
	}
}

func (v *evidence) addLeftOut(s *compose.Sentence, e *compose.Event, offered []compose.Arg) {
	for _, a := range offered {
		if slices.ContainsFunc(e.Args, func(b compose.Arg) bool { return b.Node == a.Node && b.Role == a.Role }) {
			continue
		}
		rival := slices.ContainsFunc(e.Args, func(b compose.Arg) bool { return compose.Rivals(e.Type, b, a) })
		odds := float32(-compose.Never)
		if !rival && a.P <= v[missing] {
			continue // it would change nothing, and Together is costly
		}
		for i := 0; i < len(e.Args) && !rival; i++ {
			odds = min(odds, s.Together(e.Node, e.Type, e.Args[i], a))
		}
		switch {
		case !rival && odds > compose.Never:
			v.most(missing, a.P*logistic.Probability(odds))
			v.most(missingShare, min(a.P/e.Label.P, 1)*logistic.Probability(odds))
		case isMain(e, a):
			v.most(rivalMain, a.P)
		default:
			v.most(rivalOther, a.P)
		}
	}
}

func (v *evidence) addSurroundings(s *compose.Sentence, e *compose.Event) {
	for node, n := range s.Nodes {
		alike := false
		for _, l := range n.Labels {
			if alike = alike || l.Type == e.Type; node == e.Node && l.Label != e.Label.Label {
				v.most(rivalLabel, l.P)
			}
		}
		for _, edge := range n.Edges {
			switch shared := node != e.Node && len(e.Args) > 0 && edge.Node == e.Args[0].Node && edge.Role == e.Args[0].Role; {
			case edge.Node == e.Node:
				v.most(parent, edge.P)
			case shared && alike:
				v.most(rivalTrigger, edge.P)
			case shared:
				v.most(otherTrigger, edge.P)
			}
		}
	}
}

// eachShape names an event three ways: by its label and type, with its roles, and
// with their fillers' classes. A name is valid only during its visit.
func eachShape(s *compose.Sentence, e *compose.Event, visit func(shape []byte)) {
	var buffer [128]byte
	join := func(name []byte, parts ...string) []byte {
		for _, part := range parts {
			name = append(name, part...)
		}
		return name
	}
	visit(join(buffer[:0], e.Label.Name, " as ", e.Type.Name))
	roles := join(buffer[:0], e.Type.Name, ":")
	for _, a := range e.Args {
		roles = join(roles, " ", s.Schema.Roles[a.Role])
	}
	visit(roles)
	filled := join(buffer[:0], e.Type.Name, "=")
	for _, a := range e.Args {
		filled = join(filled, " ", s.Schema.Roles[a.Role], ":", s.Schema.Classes[a.Class])
	}
	visit(filled)
}
