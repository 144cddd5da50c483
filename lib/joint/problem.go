package joint

import (
	"slices"

	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/schema"
)

// maxNeeds is the most required roles that decoding enforces for one token.
const maxNeeds = 4

// off stands for no option or no choice.
const off = -1

// problem lists all that the schema allows in one sentence.
type problem struct {
	*learn.Example
	options []option
	first   []int32 // where each node's options begin
	choices []choice
}

// option is a way to label a token: with one label, or with a pair.
type option struct {
	labels     [2]int16 // the second may be off
	needs      uint8    // a bit for each set of roles of which it needs an edge
	kinds      kinds
	first, end int32 // its choices, in the order of their edges
}

// choice is a role that an edge may have under an option.
type choice struct {
	edge      int32
	role      int16
	label     int16 // the one of the option's that takes it
	satisfies uint8
	target    kinds // what the edge's target must be labelled as; none for an entity
}

// kinds is a set of event and secondary.
type kinds uint8

const (
	event kinds = 1 << iota
	secondary
)

func kindOf(l *schema.Label) kinds {
	if l.Type == nil {
		return secondary
	}
	return event
}

func (o *option) each() []int16 {
	if o.labels[1] == off {
		return o.labels[:1]
	}
	return o.labels[:]
}

func (p *problem) optionsOf(node int) (first, end int32) { return p.first[node], p.first[node+1] }

func (p *problem) build(e *learn.Example, s *schema.Schema, singleLabel bool) {
	p.Example, p.options, p.first, p.choices = e, p.options[:0], p.first[:0], p.choices[:0]
	for node := range e.Nodes {
		p.first = append(p.first, int32(len(p.options)))
		ids := e.Nodes[node].Labels
		for _, id := range ids {
			label := s.Labels[id]
			p.addOption(node, s, label)
			for _, partner := range label.Partners {
				if !singleLabel && partner.ID > label.ID && slices.Contains(ids, uint32(partner.ID)) {
					p.addOption(node, s, label, partner)
				}
			}
		}
	}
	p.first = append(p.first, int32(len(p.options)))
}

func (p *problem) addOption(node int, s *schema.Schema, labels ...*schema.Label) {
	o := option{labels: [2]int16{off, off}, first: int32(len(p.choices))}
	needs := make([][]schema.Role, 0, maxNeeds)
	for i, l := range labels {
		o.labels[i], o.kinds = int16(l.ID), o.kinds|kindOf(l)
		needs = append(needs, l.Needs[:min(len(l.Needs), maxNeeds-len(needs))]...)
	}
	o.needs = 1<<len(needs) - 1
	for edge := p.Nodes[node].FirstEdge; edge < p.Nodes[node].EndEdge; edge++ {
		to, first := &p.Nodes[p.Edges[edge].To], len(p.choices)
		for _, l := range labels {
			for _, role := range l.Roles {
				filler, ok := to.Filler(s, l, role)
				if !ok || slices.ContainsFunc(p.choices[first:], func(c choice) bool { return c.role == int16(role) }) {
					continue
				}
				c := choice{edge: int32(edge), role: int16(role), label: int16(l.ID)}
				if filler != nil {
					c.target = kindOf(filler)
				}
				for bit, roles := range needs {
					if slices.Contains(roles, role) {
						c.satisfies |= 1 << bit
					}
				}
				p.choices = append(p.choices, c)
			}
		}
	}
	o.end = int32(len(p.choices))
	p.options = append(p.options, o)
}

// solution is an option for each node and a choice for each edge, or off.
type solution struct{ options, choices []int32 }

func (s *solution) reset(p *problem) {
	s.options, s.choices = s.options[:0], s.choices[:0]
	for range p.Nodes {
		s.options = append(s.options, off)
	}
	for range p.Edges {
		s.choices = append(s.choices, off)
	}
}

func (p *problem) labelsAt(s *solution, node int) []int16 {
	if s.options[node] == off {
		return nil
	}
	return p.options[s.options[node]].each()
}

// provides reports whether a solution labels the target of a choice as that needs.
func (p *problem) provides(s *solution, c *choice) bool {
	o := s.options[p.Edges[c.edge].To]
	return c.target == 0 || o != off && p.options[o].kinds&c.target != 0
}

// widest returns the option of a node that has the most of a graph's labels and no others.
func (p *problem) widest(node int, g *learn.Graph) int32 {
	best := int32(off)
	for o, end := p.optionsOf(node); o < end; o++ {
		labels := p.options[o].each()
		foreign := slices.ContainsFunc(labels, func(l int16) bool { return !learn.Has(g.Labels, node, int(l)) })
		if !foreign && (best == off || len(labels) > len(p.options[best].each())) {
			best = o
		}
	}
	return best
}

// reach returns the most of a graph that decoding could ever give. Training
// toward more than that would never settle.
func (p *problem) reach(g *learn.Graph) (s solution) {
	s.reset(p)
	for _, pick := range g.Labels {
		s.options[pick.At] = p.widest(pick.At, g)
	}
	for changed := true; changed; {
		changed = false
		for edge := range s.choices {
			s.choices[edge] = off
		}
		for node, at := range s.options {
			if at == off {
				continue
			}
			o, met := &p.options[at], uint8(0)
			for i := o.first; i < o.end; i++ {
				if c := &p.choices[i]; learn.Has(g.Edges, int(c.edge), int(c.role)) && p.provides(&s, c) {
					s.choices[c.edge], met = i, met|c.satisfies
				}
			}
			if met != o.needs {
				s.options[node], changed = off, true
			}
		}
	}
	return s
}

func (p *problem) graph(s *solution) (g learn.Graph) {
	for node := range s.options {
		for _, label := range p.labelsAt(s, node) {
			g.Labels = append(g.Labels, learn.Pick{At: node, As: int(label)})
		}
	}
	for edge, c := range s.choices {
		if c != off {
			g.Edges = append(g.Edges, learn.Pick{At: edge, As: int(p.choices[c].role)})
		}
	}
	return g
}
