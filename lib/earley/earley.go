// Package earley is the composer of Tran and others. Simple events are chosen by
// the probability of their pattern of arguments, and complex ones among the best
// trees of a probabilistic Earley parser, whose grammar is the training frames.
//
// Triggers are parsed from the innermost out, and an event that is done enters
// the next parse as one symbol at its trigger. So an inner event's arguments may
// lie beyond its parent's trigger ("X inhibits its own expression"), which no
// single context-free tree allows.
package earley

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/chart"
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/schema"
)

// maxSteps bounds the work of one parse.
const maxSteps = 1 << 20

// Options are the settings of the paper's section 2.6.
type Options struct {
	Lambda    float64 `default:"0.5" help:"Weight of the classifier's probability of an edge; the rest goes to the training prior."`
	Filter    float64 `default:"0.2" help:"Least probability of an edge."`
	Cutoff    float64 `default:"0.45" help:"Least score of an event: the mean probability of its edges plus that of its pattern."`
	Product   bool    `help:"Multiply those two probabilities."`
	NoBackoff bool    `help:"Allow only the patterns that were seen in training, as the paper does."`
}

// Defaults are the paper's values.
var Defaults = Options{Lambda: 0.5, Filter: 0.2, Cutoff: 0.45}

// Validate checks the options.
func (o *Options) Validate() error {
	if !(0 <= o.Lambda && o.Lambda <= 1 && 0 <= o.Filter && o.Filter <= 1 && 0 <= o.Cutoff && o.Cutoff <= 2) {
		return errors.New("--lambda and --filter must be from 0 to 1, and --cutoff from 0 to 2")
	}
	return nil
}

// Composer composes events. Several goroutines may use it at once.
type Composer struct {
	Options
	schema   *schema.Schema
	patterns map[*schema.Type]*patterns
	grammars map[*schema.Type]*grammar
	parsers  sync.Pool
}

// New learns the patterns and the grammar from a schema.
func New(s *schema.Schema, o Options) (c *Composer, err error) {
	c = &Composer{Options: o, schema: s, patterns: map[*schema.Type]*patterns{}, grammars: map[*schema.Type]*grammar{}}
	c.parsers.New = func() any { return &chart.Parser{Limit: maxSteps} }
	for _, t := range s.Types {
		if c.patterns[t] = newPatterns(s, t); t.Complex {
			if c.grammars[t], err = newGrammar(s, t, !o.NoBackoff); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

// candidate is a possible event, with the paper's score.
type candidate struct {
	*compose.Event
	score float64
	kept  bool
}

// Compose implements compose.Composer.
func (c *Composer) Compose(s *compose.Sentence) []*compose.Event {
	return c.compose(s, func([]candidate) {})
}

// compose shows each trigger's candidates to an observer.
func (c *Composer) compose(s *compose.Sentence, observe func([]candidate)) []*compose.Event {
	return s.BottomUp(true, func(node int, l compose.Label, t *schema.Type, args []compose.Arg) (events []*compose.Event) {
		if l.RunnerUp {
			return nil
		}
		args = c.filter(t, args)
		var groups [][]compose.Arg
		if t.Complex {
			groups = c.parse(s, node, t, args)
		} else {
			groups = c.simple(s, node, t, args)
		}
		var candidates []candidate
		for _, group := range groups {
			if compose.Complete(t, group) {
				candidates = append(candidates, candidate{Event: compose.NewEvent(node, l, t, group), score: c.score(l, t, group)})
			}
		}
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		for i := range candidates {
			passes := func(x candidate) bool { return x.score > 0 && x.score >= c.Cutoff }
			contains := func(x candidate) bool { return passes(x) && x.Contains(candidates[i].Event) }
			if candidates[i].kept = passes(candidates[i]) && !slices.ContainsFunc(candidates, contains); candidates[i].kept {
				events = append(events, candidates[i].Event)
			}
		}
		observe(candidates)
		return events
	})
}

// edge is P(edge | argument).
func (c *Composer) edge(t *schema.Type, a compose.Arg) float64 {
	return c.Lambda*float64(a.P) + (1-c.Lambda)*c.patterns[t].prior(a)
}

// filter drops unlikely edges. A role that does not repeat has one filler in an
// event: each that the learner chose, as in a list, or else its best runner-up.
func (c *Composer) filter(t *schema.Type, args []compose.Arg) []compose.Arg {
	args = slices.DeleteFunc(args, func(a compose.Arg) bool { return c.edge(t, a) < c.Filter })
	return slices.DeleteFunc(slices.Clone(args), func(a compose.Arg) bool {
		return a.RunnerUp && (a.P < leastRunnerUp || slices.ContainsFunc(args, func(b compose.Arg) bool {
			return (b.Role == a.Role) != (b.Node == a.Node) && (!b.RunnerUp || c.edge(t, b) > c.edge(t, a))
		}))
	})
}

// leastRunnerUp keeps a strong prior from carrying an edge that the learner rules out.
const leastRunnerUp = 0.25

// score is the paper's score of an event, or 0 for a pattern that is not allowed.
// An event without arguments has its trigger's probability for that of its edges.
func (c *Composer) score(l compose.Label, t *schema.Type, args []compose.Arg) float64 {
	mean := float64(l.P)
	if len(args) > 0 {
		mean = 0
		for _, a := range args {
			mean += c.edge(t, a) / float64(len(args))
		}
	}
	pattern := c.patterns[t].probability(args, !c.NoBackoff)
	if c.Product || pattern == 0 {
		return mean * pattern
	}
	return mean + pattern
}

// simple offers each group of arguments and, in case its pattern fails, what is
// left as its least likely arguments go one by one.
func (c *Composer) simple(s *compose.Sentence, node int, t *schema.Type, args []compose.Arg) (groups [][]compose.Arg) {
	for _, group := range s.Groups(node, t, args) {
		for {
			if groups = addGroup(groups, group); len(group) == 0 {
				break
			}
			weakest := slices.MinFunc(group, func(a, b compose.Arg) int { return cmp.Compare(c.keep(t, a), c.keep(t, b)) })
			group = slices.DeleteFunc(slices.Clone(group), func(a compose.Arg) bool { return a == weakest })
		}
	}
	return groups
}

// keep is how much an event needs an argument.
func (c *Composer) keep(t *schema.Type, a compose.Arg) float64 {
	if t.Slot(a.Role).Required {
		return 1 + c.edge(t, a)
	}
	return c.edge(t, a)
}

func addGroup(groups [][]compose.Arg, group []compose.Arg) [][]compose.Arg {
	if slices.ContainsFunc(groups, func(known []compose.Arg) bool { return slices.Equal(known, group) }) {
		return groups
	}
	return append(groups, group)
}

// parse offers the arguments of the best trees, where they all go together.
func (c *Composer) parse(s *compose.Sentence, node int, t *schema.Type, args []compose.Arg) (groups [][]compose.Arg) {
	g, token := c.grammars[t], func(a compose.Arg) int { return s.Nodes[a.Node].Token }
	slices.SortStableFunc(args, func(a, b compose.Arg) int { return token(a) - token(b) })
	trigger, _ := slices.BinarySearchFunc(args, s.Nodes[node].Token, func(a compose.Arg, at int) int { return token(a) - at })
	var input [][]chart.Token
	for _, a := range args {
		input = append(input, g.tokens(a, c.edge(t, a)))
	}
	parser := c.parsers.Get().(*chart.Parser)
	defer c.parsers.Put(parser)
	trees, err := parser.Parse(g.Grammar, slices.Insert(input, trigger, []chart.Token{{Symbol: g.trigger, P: 1}}))
	if err != nil {
		s.Cap()
	}
	tried := 0
	for tree := range trees {
		if tried++; tried > 4*compose.MaxEvents || len(groups) == compose.MaxEvents {
			s.Cap()
			break
		}
		var group []compose.Arg
		for _, at := range positions(tree) {
			if at < trigger {
				group = append(group, args[at])
			} else if at > trigger {
				group = append(group, args[at-1])
			}
		}
		if s.LeastTogether(node, t, group) > 0 {
			groups = addGroup(groups, group)
		}
	}
	return groups
}
