package feature

import (
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/schema"
)

// facial has a clue word and an entity, but in no event.
const facial = "Facial/JJ/2/amod expression/NN/3/nsubj changed/VBD/0/root ,/,/3/punct unlike/IN/3/prep Ras/PROT/5/pobj"

func sieved(t *testing.T, copies int) *Extractor {
	t.Helper()
	var docs []*doc.Document
	for range copies {
		docs = append(append(docs, doctest.Corpus()...), doctest.Parse(facial).Document, doctest.Parse(facial).Document)
	}
	for _, d := range docs {
		d.Graph = graph.Project(d).Graph
	}
	s, err := schema.Fit(docs, true)
	if err != nil {
		t.Fatal(err)
	}
	set := NewSet(docs, s, lexicon.Fit(docs, s, lexicon.Options{}))
	if err := set.FitSieve(docs, s); err != nil {
		t.Fatal(err)
	}
	x, err := NewExtractor(s, set)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestTheSieveKeepsWhatIsGoldAndDropsTheUnlikely(t *testing.T) {
	x := sieved(t, 800)
	d := featurized(t, x, doctest.Parse(inhibits, facial))
	got := edgesOf(t, x, d)
	if want := "inhibits>il4 inhibits>expression expression>cd23"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	names, w := d.Names(), x.worker(d, false)
	for i, want := range []bool{true, false} {
		passes := x.Screen().Passes(d, w.tokensOf(&d.Sentences[i]), names.TakeBefore(d.Sentences[i].Range().End))
		if passes != want || (d.Features.Sentences[i] != nil) != want {
			t.Errorf("sentence %d: it passes the screen: %v; it has %d features", i, passes, len(d.Features.Sentences[i]))
		}
	}
}

func TestASmallCorpusGetsNoSieve(t *testing.T) {
	if x := sieved(t, 2); x.set.Sieve != (Sieve{}) || x.Screen().Name != doc.Partial {
		t.Errorf("got %+v", x.set.Sieve)
	}
}

func TestSentencesThatAnotherModelScreenedAreRefused(t *testing.T) {
	d := doctest.Parse(inhibits).Document
	d.Graph, d.Parser = graph.Project(d).Graph, "t1 "+sieved(t, 30).Screen().Name
	if err := extractor(t).Stage(false).Apply(d); err == nil || !strings.Contains(err.Error(), "run a2graph again") {
		t.Errorf("got %v", err)
	}
}

func TestANodeWithoutLabelsIsNoTrigger(t *testing.T) {
	if isInnermost(&doc.SentenceGraph{Nodes: []doc.Node{{Token: 1}}}, 1) {
		t.Error("it was taken for an innermost one")
	}
}
