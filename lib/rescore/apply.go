package rescore

import (
	"errors"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/vec"
)

// Stage rescores the graph that a learner has predicted.
func (m *Model) Stage(s *schema.Schema) (doc.Stage, error) {
	if m.Outputs != outputs(s) {
		return doc.Stage{}, errors.New("the model's network belongs to another schema")
	}
	judges := sync.Pool{New: func() any { return newJudge(m, s) }}
	return doc.Stage{Needs: doc.EntitiesLayer | doc.SentencesLayer | doc.GraphLayer, Writes: doc.GraphLayer, Run: func(d *doc.Document) error {
		if d.Graph.Source != doc.FromModel {
			return nil // gold triggers are not to be doubted
		}
		j := judges.Get().(*judge)
		defer judges.Put(j)
		err := j.judge(d, d.Graph, m.mix)
		chooseAll(d.Graph)
		return err
	}}, nil
}

// judge runs a frozen network on one goroutine.
type judge struct {
	*Model
	reader
	schema *schema.Schema

	input, encoded vec.Matrix[uint8]
	projected      neural.Matrix
	projections    []neural.Layer // for each part
	isProjected    []bool         // for each state
	scratch        neural.Scratch
	sum, answer    []float32
	active         []uint8
	rows           []int32
}

func newJudge(m *Model, s *schema.Schema) *judge {
	return &judge{
		Model: m, reader: reader{Sentence: feature.NewSentence(), vocabulary: m.vocabulary}, schema: s,
		projections: m.Parts.Split(parts), sum: make([]float32, m.hidden()), active: make([]uint8, m.hidden()), answer: make([]float32, m.Output.Out()),
	}
}

// judge gives an opinion on everything in a graph of a document.
func (j *judge) judge(d *doc.Document, predicted *doc.Graph, tell func(opinion)) error {
	mentions, err := graph.MentionsOf(d, predicted)
	for i := 0; i < len(predicted.Sentences) && err == nil; i++ {
		g := &predicted.Sentences[i]
		if !slices.ContainsFunc(g.Nodes, hasAChance) {
			continue
		}
		j.load(d, i, mentions[i])
		j.encode()
		for node := len(mentions[i]); node < len(g.Nodes); node++ {
			answer := j.ask(j.askLabel(g.Nodes[node].Token))
			for k := range g.Nodes[node].Labels {
				if l := &g.Nodes[node].Labels[k]; j.schema.Label(l.Type) != nil {
					tell(opinion{sentence: i, node: node, label: l, odds: prior + answer[j.schema.Label(l.Type).ID]})
				}
			}
		}
		for k := range g.Edges {
			if e := &g.Edges[k]; j.schema.Role(e.Role) != schema.Unknown {
				tell(opinion{sentence: i, edge: e, odds: prior + j.ask(j.askEdge(g, e.From, e.To))[roleOutput(j.schema, j.schema.Role(e.Role))]})
			}
		}
	}
	return err
}

func (j *judge) encode() {
	n := len(j.reader.words)
	j.input.Resize(n, inputWidth)
	for i, w := range j.reader.words {
		var x [inputWidth]float32
		w.addVector(x[:], j.Vectors)
		j.rows = w.rows(j.rows, j.Model)
		j.Words.Add(x[:], j.rows)
		neural.Signed.Encode(j.input.Row(i), x[:])
	}
	j.encoded.Resize(n, j.Encoder.Out())
	j.Encoder.Encode(j.encoded, j.input, &j.scratch)
	j.projected.Resize(n*parts, j.hidden())
	j.isProjected = append(j.isProjected[:0], make([]bool, n*parts)...)
}

func (j *judge) ask(q question) []float32 {
	for _, state := range q.states { // most are in no question
		if !j.isProjected[state] {
			j.isProjected[state] = true
			j.projections[state%parts].ApplyRow(j.projected.Row(int(state)), j.encoded.Row(int(state/parts)))
		}
	}
	clear(j.sum)
	vec.AddRows(j.sum, j.projected.Data, q.states)
	j.rows = j.questions.AppendRows(j.rows[:0], q.features)
	j.Questions.Add(j.sum, j.rows)
	neural.Rectified.Encode(j.active, j.sum)
	j.Output.ApplyRow(j.answer, j.active)
	return j.answer
}
