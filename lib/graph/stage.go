package graph

import (
	"fmt"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
)

// Losses counts what graphs cannot hold of the gold events.
type Losses struct {
	Events        int // in all
	CrossSentence int // events with an argument in another sentence
	NoToken       int // events whose trigger is in no parsed sentence
	InEntity      int // events whose trigger lies within a given entity, where none is looked for
	SecondRole    int // arguments on an edge that already has another role
	Loops         int // arguments on their own trigger's token
}

func (l Losses) String() string {
	return fmt.Sprintf("%d gold events; the graphs cannot hold: %d with an argument in another sentence, %d outside the parsed sentences, "+
		"%d second roles of one edge; %d arguments on their trigger's own token need merged labels; %d triggers within an entity cannot be learned",
		l.Events, l.CrossSentence, l.NoToken, l.SecondRole, l.Loops, l.InEntity)
}

// Projector adds the graph layer, and adds up the losses.
type Projector struct {
	Losses Losses
	mu     sync.Mutex
}

// Stage is the work of a2graph on a parsed document.
func (p *Projector) Stage() doc.Stage {
	return doc.Stage{
		Needs: doc.EntitiesLayer | doc.SentencesLayer, Uses: doc.GoldLayer, Writes: doc.GraphLayer,
		Drops: doc.TrainingLayers &^ doc.GoldLayer, // they describe the graph that this one replaces
		Run: func(d *doc.Document) error {
			projection := Project(d)
			d.Graph = projection.Graph
			p.add(projection.Losses)
			return nil
		},
	}
}

func (p *Projector) add(l Losses) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Losses.Events += l.Events
	p.Losses.CrossSentence += l.CrossSentence
	p.Losses.NoToken += l.NoToken
	p.Losses.InEntity += l.InEntity
	p.Losses.SecondRole += l.SecondRole
	p.Losses.Loops += l.Loops
}
