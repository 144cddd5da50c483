package learntest

import (
	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/schema"
)

// CheckComposer fails unless a composer makes only valid events of a random graph.
func CheckComposer(t *rapid.T, s *schema.Schema, composing doc.Stage) {
	d := doctest.Parse("A/PROT/2/nsubj b/VBZ/0/root c/NN/2/dobj of/IN/3/prep D/PROT/4/pobj e/NN/5/conj F/PROT/6/nn").Document
	d.Graph = graph.Project(d).Graph
	g, p := &d.Graph.Sentences[0], rapid.Float32Range(0.01, 1)
	for _, token := range []int{1, 2, 5} {
		node := doc.Node{Token: token}
		for _, l := range rapid.SliceOfNDistinct(rapid.SampledFrom(s.Labels), 0, 2, rapid.ID).Draw(t, "labels") {
			node.Labels = append(node.Labels, doc.Label{Type: l.Name, P: p.Draw(t, "p")})
		}
		g.Nodes = append(g.Nodes, node)
	}
	for from := len(d.Entities); from < len(g.Nodes); from++ {
		for _, to := range rapid.SliceOfDistinct(rapid.IntRange(0, len(g.Nodes)-1), rapid.ID).Draw(t, "targets") {
			g.Edges = append(g.Edges, doc.Edge{From: from, To: to, Role: rapid.SampledFrom(s.Roles).Draw(t, "role"), P: p.Draw(t, "p")})
		}
	}
	if err := doc.Chain(composing, doc.Stage{Run: (*doc.Document).Check}).Apply(d); err != nil || d.Events == nil {
		t.Fatalf("got %v, %v", d.Events, err)
	}
	classes := map[string]schema.Class{}
	for _, e := range d.Entities {
		classes[e.ID] = s.Class(e.Type)
	}
	for _, e := range d.Events {
		typ, uses := s.Label(e.Type).Type, map[*schema.Slot]int{}
		for _, a := range e.Args {
			slot := typ.Slot(s.Role(a.Role))
			if uses[slot]++; !slot.Takes(classes[a.Ref]) || uses[slot] > 1 && !slot.Repeats && slot.Follows == schema.Unknown {
				t.Fatalf("%+v cannot have %+v", e, a)
			}
		}
		for _, slot := range typ.Slots {
			if slot.Required && uses[slot] == 0 {
				t.Fatalf("%+v lacks a %s", e, s.Roles[slot.Role])
			}
		}
		classes[e.ID] = typ.Class
	}
}
