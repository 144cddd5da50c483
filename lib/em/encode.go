package em

import (
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// encoder tells which events a graph encodes, apart from their triggers.
type encoder struct {
	sentence *compose.Sentence
	doc      *doc.Document
	mentions [][]graph.Mention
	// same maps an entity to the one that stands for its Equiv group.
	same map[string]string
}

func newEncoder(s *schema.Schema, m *compose.Model) *encoder {
	return &encoder{sentence: compose.NewSentence(s, m), same: map[string]string{}}
}

func (e *encoder) open(d *doc.Document) (err error) {
	clear(e.same)
	if d.Gold != nil {
		for _, group := range d.Gold.Equivs {
			for _, id := range group {
				e.same[id] = group[0]
			}
		}
	}
	e.doc = d
	e.mentions, err = graph.MentionsOf(d, d.Graph)
	return err
}

func (e *encoder) load(sentence int) {
	e.sentence.Load(e.doc, sentence, e.mentions[sentence], &doc.SentenceGraph{})
}

// entity names the entity of a node, or its Equiv group.
func (e *encoder) entity(node int) string {
	id := e.sentence.Mentions[node].ID
	if representative, ok := e.same[id]; ok {
		return representative
	}
	return id
}

// events returns the set of events of a graph of the loaded sentence, each in a
// form such as "Positive_regulation(Theme:Gene_expression(Theme:T1))".
func (e *encoder) events(g *doc.SentenceGraph) []string {
	e.sentence.SetGraph(g)
	var set []string
	for _, event := range compose.Rules(e.sentence) {
		set = append(set, e.spell(event))
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (e *encoder) spell(event *compose.Event) string {
	s := e.sentence
	var args []string
	for _, a := range event.Args {
		var filler string
		switch {
		case a.Event != nil:
			filler = e.spell(a.Event)
		case s.IsSecondary(a):
			filler = e.word(s.Nodes[a.Node].Token)
		default:
			filler = e.entity(a.Node)
		}
		args = append(args, s.Schema.Roles[a.Role]+":"+filler)
	}
	slices.Sort(args)
	return event.Type.Name + "(" + strings.Join(args, " ") + ")"
}

func (e *encoder) word(token int) string {
	return e.doc.Slice(e.sentence.Start[token], e.sentence.End[token])
}
