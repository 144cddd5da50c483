package mention

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

// marked makes a document of a text in which mentions are written <Class|so>.
func marked(text string) *doc.Document {
	d := &doc.Document{ID: "d", Entities: []doc.Entity{}}
	for {
		before, rest, found := strings.Cut(text, "<")
		if d.Text += before; !found {
			return d
		}
		class, rest, _ := strings.Cut(rest, "|")
		name, rest, _ := strings.Cut(rest, ">")
		start := d.Offsets().Len()
		d.Text, text = d.Text+name, rest
		d.Entities = append(d.Entities, doc.Entity{ID: fmt.Sprint("T", len(d.Entities)+1), Type: class, Span: d.Span(start, d.Offsets().Len())})
	}
}

// invented is a corpus of made-up sentences.
func invented(n int) (docs []*doc.Document) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	protein := func() string {
		return "<Protein|" + pick("IL-2", "IL-4", "CD4", "CD23", "p50", "p65", "NF-kappaB", "TNF-alpha", "STAT3", "protein kinase C") + ">"
	}
	for range n {
		var text string
		for range 4 {
			cell := "<Cell|" + pick("T cells", "monocytes", "B cells") + ">"
			text += pick(
				"We saw "+protein()+"-induced growth of "+cell+". ", "The "+protein()+"/"+protein()+" dimer was absent. ",
				"Here "+protein()+" binds "+protein()+" in "+cell+". ", "Most "+protein()+"+ samples were cold. ", "Nothing else changed. ")
		}
		docs = append(docs, marked(text))
	}
	return docs
}

var small = Options{Passes: 10}

var trainedModel = sync.OnceValue(func() *Model {
	m, _, err := Train(Data{Docs: invented(30)}, small, 1, func() {})
	if err != nil {
		panic(err)
	}
	return m
})

func describe(entities []doc.Entity) string {
	var all []string
	for _, e := range entities {
		all = append(all, fmt.Sprintf("%s %s %d-%d %s", e.ID, e.Type, e.Start, e.End, e.Text))
	}
	return strings.Join(all, "; ")
}

func checkFinds(t *testing.T, m *Model, text string) {
	t.Helper()
	d := marked(text)
	found := m.Find(d)
	number(&doc.Document{}, found)
	if got, want := describe(found), describe(d.Entities); got != want {
		t.Errorf("in %q\n got %s\nwant %s", d.Text, got, want)
	}
}

func TestFind(t *testing.T) {
	for _, text := range []string{
		"", " \n", "Nothing else changed.",
		"We saw <Protein|IL-2>-induced growth of <Cell|T cells>.",
		"The <Protein|p50>/<Protein|p65> dimer was absent. Most <Protein|CD4>+ samples were cold.",
		"Here <Protein|protein kinase C> binds <Protein|CD28> in <Cell|monocytes>.",
		"Here <Protein|NF‐κB> binds <Protein|TNF–α> in <Cell|T\u00a0cells>.",
		"Most <Protein|TNF‑α>⁺ samples were cold.",
		"Most <Protein|IL-\r\n  2>+ samples were cold.",
	} {
		checkFinds(t, trainedModel(), text)
	}
}

func TestUnicodeFormsScoreAlike(t *testing.T) {
	scores := func(text string) (scores []float32) {
		for _, e := range trainedModel().Find(&doc.Document{Text: text}) {
			scores = append(scores, e.Score)
		}
		return scores
	}
	ascii, unicode := scores("NF-kappaB-induced IL-1beta binds p50."), scores("NF−κB‐induced IL‑1β binds ｐ50.")
	if len(ascii) == 0 || !slices.Equal(ascii, unicode) {
		t.Errorf("%v and %v differ", ascii, unicode)
	}
}

func TestMentionsAreSpansInOrder(t *testing.T) {
	bits := rapid.SampledFrom([]string{"IL-2", "CD4", "T cells", "κ", "±", "½", "-", "/", "(", ")", ".", " ", "\n", "\u00ad", "é", "😀"})
	rapid.Check(t, func(t *rapid.T) {
		d, end := &doc.Document{Text: strings.Join(rapid.SliceOf(bits).Draw(t, "text"), "")}, 0
		for _, e := range trainedModel().Find(d) {
			if _, err := d.SpanText(e.Span); err != nil || e.Start < end || e.Score < minScore || e.Score > 1 {
				t.Fatalf("%+v: %v", e, err)
			}
			end = e.End
		}
	})
}

func TestThreeDocumentsSuffice(t *testing.T) {
	texts := []string{"Here <Drug|aspirin> eases pain.", "We gave <Drug|folic acid> to them.", "It was <Drug|heparin>, not water."}
	m, heldOut, err := Train(Data{Docs: []*doc.Document{marked(texts[0]), marked(texts[1]), marked(texts[2])}}, Options{}, 1, func() {})
	if err != nil || heldOut.Given != 0 {
		t.Fatal(heldOut, err)
	}
	for _, text := range texts {
		checkFinds(t, m, text)
	}
}

func TestOnlyGivenEntitiesCount(t *testing.T) {
	docs := invented(30)
	for _, d := range docs {
		d.Entities = append(d.Entities, doc.Entity{ID: "S", Type: "Site", Span: d.Span(0, 2), Secondary: true})
		d.Gold = &doc.Gold{Entities: []doc.Entity{{ID: "G", Type: "Entity", Span: d.Span(0, 2)}}}
	}
	steps := 0
	m, heldOut, err := Train(Data{Docs: docs}, small, 2, func() { steps++ })
	if err != nil || heldOut.F() < 90 || steps != Steps {
		t.Fatal(heldOut, steps, err)
	}
	got, _ := json.Marshal(m)
	if want, _ := json.Marshal(trainedModel()); !slices.Equal(got, want) {
		t.Error("gold, secondary entities or the number of workers changed the model")
	}
}

func TestRelatedCorpusKeepsItsRules(t *testing.T) {
	related := slices.Repeat([]*doc.Document{marked("<Gene|Nothing> else <Verb|changed>.")}, 100)
	m, _, err := Train(Data{Docs: invented(30), Related: [][]*doc.Document{related}}, Options{Passes: 20}, 1, func() {})
	if err != nil || !slices.Equal(m.Classes, []string{"Cell", "Protein"}) {
		t.Fatal(err)
	}
	checkFinds(t, m, "Nothing else changed. Most <Protein|CD4>+ samples were cold.")
}

func TestSwappedNamesKeepTheirPlaces(t *testing.T) {
	docs := []*doc.Document{marked("Here <Protein|TNF> and <Protein|kinase C> meet <Cell|T cells> too")}
	c, err := newCorpus(Data{Docs: docs})
	if err != nil {
		t.Fatal(err)
	}
	lessons := c.lessons(docs)
	s, got := c.newSwapper(lessons, rand.New(rand.NewPCG(1, 1))), map[string]bool{}
	s.listed[1] = []*word{c.newWord("MICE")}
	s.phrases[0] = [][]*word{{c.newWord("red"), c.newWord("blood"), c.newWord("cells")}}
	for range 200 {
		l := s.swap(lessons[0])
		for _, m := range l.spans {
			got[fmt.Sprint(c.classNames[m.class], " ", l.words[m.first].text, " ", m.end-m.first)] = true
		}
	}
	want := map[string]bool{"Protein TNF 1": true, "Protein kinase 2": true, "Protein MICE 1": true, "Cell T 2": true, "Cell red 3": true}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the mentions are %v", got)
	}
}

func TestStoredModel(t *testing.T) {
	stored, _ := json.Marshal(trainedModel())
	load := func(damage func(*Model)) (*Model, error) {
		m := &Model{}
		if err := json.Unmarshal(stored, m); err != nil {
			t.Fatal(err)
		}
		damage(m)
		return m, m.Prepare()
	}
	d := invented(1)[0]
	if m, err := load(func(*Model) {}); err != nil || !reflect.DeepEqual(m.Find(d), trainedModel().Find(d)) {
		t.Errorf("the stored model differs: %v", err)
	}
	for name, damage := range map[string]func(*Model){
		"tokenizer": func(m *Model) { m.Tokenizer++ },
		"features":  func(m *Model) { m.Features++ },
		"classes":   func(m *Model) { m.Classes = slices.Repeat(m.Classes, 20) },
		"words":     func(m *Model) { m.Vocabulary = nil },
		"spelling":  func(m *Model) { m.Spelling.Weights = nil },
		"encoder":   func(m *Model) { m.Encoders[0].Input.Bias = nil },
	} {
		if _, err := load(damage); err == nil {
			t.Errorf("damage to the %s went unnoticed", name)
		}
	}
}

func TestAbbreviationLendsItsEvidence(t *testing.T) {
	var cut cutter
	var h hearing
	h.open()
	for pieces := range cut.sentences(&doc.Document{Text: "nerve factor (NF) binds NF"}) {
		h.hear(pieces, span{0, 2, 0}, 0.9)
		h.hear(pieces, span{3, 4, 0}, 0.3)
		h.hear(pieces, span{6, 7, 0}, 0.1)
		h.pairAbbreviations(pieces, h.heard)
	}
	last := h.close(nil)[2].evidence
	if last[abbreviated] != 1 || last[partnerOdds] < 2 || last[bestElsewhere] != 0.3 {
		t.Errorf("the later short form has the evidence %v", last)
	}
}

func TestKnowsFindsJustTheListedNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		listed, other := rapid.SliceOf(rapid.Uint32()).Draw(t, "listed"), rapid.Uint32().Draw(t, "other")
		slices.Sort(listed)
		for _, name := range append(slices.Clone(listed), other) {
			if got := knows(listed, hash(name)); got != slices.Contains(listed, name) {
				t.Fatalf("knows(%d) is %v", name, got)
			}
		}
	})
}
