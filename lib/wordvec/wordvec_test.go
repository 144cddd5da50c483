package wordvec

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/vec"
)

func TestLookUp(t *testing.T) {
	v := NewVocabulary([]string{"il-0", "induced", "0"})
	for word, want := range map[string]int32{"IL-4": 0, "Induced": 1, "Fas-induced": 1, "Bcl-2": Unknown, "": Unknown} {
		if got := v.Row(word); got != want {
			t.Errorf("Row(%q) = %d, want %d", word, got, want)
		}
	}
}

func TestWordsInLikeContextsGetLikeVectors(t *testing.T) {
	nouns, verbs := []string{"kinase", "ligand", "receptor"}, []string{"binds", "blocks", "induces"}
	var c Corpus
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		c.Add(&doc.Document{Text: fmt.Sprintf("The %s often %s it.", nouns[random.IntN(3)], verbs[random.IntN(3)])})
	}
	train := func() *Model {
		m, err := Train(&c, Options{Words: 100, Passes: 5, Seed: 1}, func() {})
		if err != nil || m.Prepare() != nil {
			t.Fatal(err, m.Prepare())
		}
		return m
	}
	m := train()
	likeness := func(a, b string) float32 {
		x, y := m.Vector(m.Words.Row(a)), m.Vector(m.Words.Row(b))
		return vec.Dot(x[:], y[:]) / Width
	}
	if like, unlike := likeness("binds", "induces"), likeness("binds", "kinase"); like < 0.8 || unlike > 0.5 {
		t.Errorf("two verbs have the cosine %v, and a verb and a noun %v", like, unlike)
	}
	if !reflect.DeepEqual(m, train()) {
		t.Error("the same seed gave another model")
	}
}
