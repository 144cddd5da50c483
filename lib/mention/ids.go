package mention

import (
	"strconv"

	"github.com/evpipe/evpipe/lib/doc"
)

// idSet is the ids that are taken. It hands out the others from T1 on.
type idSet struct {
	taken map[string]bool
	last  int
}

func (s *idSet) take(id *string) { s.taken[*id] = true }

func (s *idSet) fresh() string {
	for {
		s.last++
		if id := "T" + strconv.Itoa(s.last); !s.taken[id] {
			return id
		}
	}
}

// number gives ids to new entities of a document. Gold has no say in them: where
// it uses one, it is gold that gets another.
func number(d *doc.Document, found []doc.Entity) {
	ids := idSet{taken: map[string]bool{}}
	eachID(&doc.Gold{Entities: d.Entities, Events: d.Events}, ids.take)
	for i := range found {
		found[i].ID = ids.fresh()
	}
	if d.Gold == nil {
		return
	}
	eachID(d.Gold, ids.take)
	moved := map[string]string{}
	for _, e := range found {
		if ids.taken[e.ID] {
			moved[e.ID], d.Changed = ids.fresh(), d.Changed|doc.GoldLayer
		}
	}
	eachID(d.Gold, func(id *string) {
		if to, ok := moved[*id]; ok {
			*id = to
		}
	})
}

// eachID visits every place where annotations declare or refer to an id.
func eachID(g *doc.Gold, visit func(*string)) {
	args := func(args []doc.Arg) {
		for i := range args {
			visit(&args[i].Ref)
		}
	}
	remarks := func(remarks []doc.Remark) {
		for i := range remarks {
			visit(&remarks[i].Ref)
		}
	}
	for i := range g.Entities {
		visit(&g.Entities[i].ID)
		remarks(g.Entities[i].Remarks)
	}
	for i := range g.Events {
		visit(&g.Events[i].ID)
		visit(&g.Events[i].Trigger.ID)
		args(g.Events[i].Args)
	}
	for i := range g.Relations {
		visit(&g.Relations[i].ID)
		args(g.Relations[i].Args)
	}
	for _, group := range g.Equivs {
		for i := range group {
			visit(&group[i])
		}
	}
	remarks(g.Remarks)
}
