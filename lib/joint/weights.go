package joint

import (
	"slices"

	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/vec"
)

// layout says which columns of the weights score what. A label has its own
// column and shares one with its group. A role has one for each group that uses
// it and, if there are several, one that they share.
type layout struct {
	schema       *schema.Schema
	labelColumns [][]int
	roleColumns  [][schema.Groups][]int
	nodeWidth    int
	edgeWidth    int
}

func newLayout(s *schema.Schema) *layout {
	l := &layout{schema: s, roleColumns: make([][schema.Groups][]int, len(s.Roles))}
	l.nodeWidth = len(s.Labels) + int(schema.Groups)
	users := make([][]schema.Group, len(s.Roles))
	for _, label := range s.Labels {
		l.labelColumns = append(l.labelColumns, []int{label.ID, len(s.Labels) + int(label.Group)})
		for _, role := range label.Roles {
			if !slices.Contains(users[role], label.Group) {
				users[role] = append(users[role], label.Group)
			}
		}
	}
	for role, groups := range users {
		var shared []int
		if len(groups) > 1 {
			shared = []int{l.edgeWidth}
			l.edgeWidth++
		}
		for _, group := range groups {
			l.roleColumns[role][group] = append([]int{l.edgeWidth}, shared...)
			l.edgeWidth++
		}
	}
	l.nodeWidth, l.edgeWidth = linear.Width(l.nodeWidth), linear.Width(l.edgeWidth)
	return l
}

func (l *layout) columnsOf(c *choice) []int {
	return l.roleColumns[c.role][l.schema.Labels[c.label].Group]
}

// weights are the parameters of the model.
type weights struct{ nodes, edges *linear.Table }

func (l *layout) newWeights() weights {
	return weights{linear.NewTable(l.nodeWidth), linear.NewTable(l.edgeWidth)}
}

// scores holds the score of each option's labels and of each choice.
type scores struct {
	options, choices []float32

	own, typing, source, target []float32 // a row for each node
	edges                       []float32 // a row for each edge
	batch                       linear.Batch
}

func zeros(s []float32, n int) []float32 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func sum(row []float32, columns []int) (total float32) {
	for _, c := range columns {
		total += row[c]
	}
	return total
}

func (s *scores) compute(p *problem, l *layout, w weights) {
	nw, ew := l.nodeWidth, l.edgeWidth
	s.own, s.typing = zeros(s.own, len(p.Nodes)*nw), zeros(s.typing, len(p.Nodes)*nw)
	s.source, s.target = zeros(s.source, len(p.Nodes)*ew), zeros(s.target, len(p.Nodes)*ew)
	s.options, s.choices, s.edges = zeros(s.options, len(p.options)), s.choices[:0], zeros(s.edges, len(p.Edges)*ew)
	for i := range p.Nodes {
		node := &p.Nodes[i]
		s.batch.Score(w.nodes, s.own[i*nw:][:nw], node.Own)
		s.batch.Score(w.edges, s.source[i*ew:][:ew], node.AsSource)
		s.batch.Score(w.edges, s.target[i*ew:][:ew], node.AsTarget)
		s.batch.Score(w.nodes, s.typing[i*nw:][:nw], node.Typing)
	}
	s.batch.Finish()
	for e := range p.Edges {
		edge, row := &p.Edges[e], s.edges[e*ew:][:ew]
		copy(row, s.source[edge.From*ew:])
		vec.Axpy(row, 1, s.target[edge.To*ew:][:ew])
		s.batch.Score(w.edges, row, edge.Features)
	}
	s.batch.Finish()
	for i := range p.Nodes {
		for o, end := p.optionsOf(i); o < end; o++ {
			for _, label := range p.options[o].each() {
				s.options[o] += sum(s.own[i*nw:], l.labelColumns[label])
			}
		}
	}
	for i := range p.choices {
		c := &p.choices[i]
		s.choices = append(s.choices, sum(s.edges[int(c.edge)*ew:], l.columnsOf(c))+s.typing[p.Edges[c.edge].To*nw+int(c.label)])
	}
}

// total is the score of a solution.
func (s *scores) total(of *solution) (total float32) {
	for _, o := range of.options {
		if o != off {
			total += s.options[o]
		}
	}
	for _, c := range of.choices {
		if c != off {
			total += s.choices[c]
		}
	}
	return total
}

func addFeatures(t *linear.Table, features []uint32, amount float32, columns ...int) {
	for _, f := range features {
		row := t.Row(f)
		for _, c := range columns {
			row[c] += amount
		}
	}
}

// addDifference adds, times an amount, the features of what one solution has and another lacks.
func (w weights) addDifference(p *problem, l *layout, has, lacks *solution, amount float32) {
	for node := range p.Nodes {
		for _, label := range p.labelsAt(has, node) {
			if !slices.Contains(p.labelsAt(lacks, node), label) {
				addFeatures(w.nodes, p.Nodes[node].Own, amount, l.labelColumns[label]...)
			}
		}
	}
	for at, i := range has.choices {
		if i == off || i == lacks.choices[at] {
			continue
		}
		c, edge := &p.choices[i], &p.Edges[at]
		for _, features := range [...][]uint32{edge.Features, p.Nodes[edge.From].AsSource, p.Nodes[edge.To].AsTarget} {
			addFeatures(w.edges, features, amount, l.columnsOf(c)...)
		}
		addFeatures(w.nodes, p.Nodes[edge.To].Typing, amount, int(c.label))
	}
}
