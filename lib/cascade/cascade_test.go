package cascade

import (
	"reflect"
	"testing"

	"github.com/evpipe/evpipe/lib/internal/learntest"
)

func TestTheCascadeLearnsItsGraphsOnAnyWorkers(t *testing.T) {
	set := learntest.New(t)
	train := func(workers int) *Model {
		trainer := Trainer{Schema: set.Schema, Fingerprint: set.Fingerprint, Cost: 5, Folds: 5, Workers: workers, Fitted: func() {}}
		m, heldOut, err := trainer.Train(set.Examples)
		if err != nil || len(heldOut) != len(set.Examples) {
			t.Fatalf("got %d held-out predictions, %v", len(heldOut), err)
		}
		return m
	}
	m := train(1)
	if !reflect.DeepEqual(m, train(3)) {
		t.Error("the model depends on the number of workers")
	}
	decoder, err := m.Decoder(set.Schema)
	if err != nil {
		t.Fatal(err)
	}
	set.CheckLearned(t, decoder)
}
