package memo

import (
	"strconv"
	"testing"
)

func TestEveryWordGetsItsOwnValue(t *testing.T) {
	table, made := &Table[string]{}, 0
	for i := range 4 * slots { // so that words displace each other
		word, use := strconv.Itoa(i/2), uint64(i%2)
		want := word + "/" + strconv.Itoa(i%2)
		for range 2 {
			if got := *table.GetAs(word, use, func(value *string, _ string) { *value, made = want, made+1 }); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
	if made != 4*slots {
		t.Errorf("%d values were made for %d words", made, 4*slots)
	}
}
