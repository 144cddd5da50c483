package chart

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// problem enumerates trees by brute force, as a map from their spelling to their probability.
type problem struct {
	rules []Rule
	input [][]Token
}

// trees gives those of a symbol that reach a floor. No weight is above 1 and no
// unit rule reaches it, so the floor ends every cycle.
func (p problem) trees(s Symbol, start, end int, floor float64) map[string]float64 {
	found := map[string]float64{}
	for i, t := range p.input[start] {
		if end == start+1 && t.Symbol == s && t.P >= floor {
			found[fmt.Sprintf("%d.%d ", start, i)] = t.P
		}
	}
	for i, r := range p.rules {
		if r.Head == s && r.P >= floor {
			for body, prob := range p.sequences(r.Body, start, end, floor/r.P) {
				found[fmt.Sprintf("(%d: %s)", i, body)] = r.P * prob
			}
		}
	}
	return found
}

func (p problem) sequences(body []Symbol, start, end int, floor float64) map[string]float64 {
	if len(body) == 1 {
		return p.trees(body[0], start, end, floor)
	}
	found := map[string]float64{}
	for middle := start + 1; middle <= end-len(body)+1; middle++ {
		for first, a := range p.trees(body[0], start, middle, floor) {
			for rest, b := range p.sequences(body[1:], middle, end, floor/a) {
				found[first+rest] = a * b
			}
		}
	}
	return found
}

func spell(t *Tree) string {
	if t.Rule < 0 {
		return fmt.Sprintf("%d.%d ", t.Start, t.Token)
	}
	body := ""
	for i := range t.Children {
		body += spell(&t.Children[i])
	}
	return fmt.Sprintf("(%d: %s)", t.Rule, body)
}

func randomProblem(random *rand.Rand) (p problem) {
	const nonterminals, symbols = 3, 5
	weight := func() float64 { return []float64{0.1, 0.25, 0.5, 0.6 * random.Float64(), 0}[random.IntN(41)/10] }
	for range 6 + random.IntN(10) {
		r := Rule{Head: Symbol(random.IntN(nonterminals)), P: weight()}
		for range 1 + random.IntN(5)/2 {
			r.Body = append(r.Body, Symbol(random.IntN(symbols)))
		}
		p.rules = append(p.rules, r)
	}
	p.input = make([][]Token, 1+random.IntN(5))
	for i := range p.input {
		for range 1 + random.IntN(3) {
			p.input[i] = append(p.input[i], Token{Symbol(symbols - random.IntN(symbols+1)), min(1, 4*weight())})
		}
	}
	return p
}

func TestAgreesWithBruteForce(t *testing.T) {
	const floor = 1.2345e-3
	var parser Parser // shared, as stale memory must not matter
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 20 {
			p := randomProblem(random)
			g, err := NewGrammar(0, p.rules)
			if err != nil {
				t.Fatal(err)
			}
			trees, err := parser.Parse(g, p.input)
			if err != nil {
				t.Fatal(err)
			}
			want, previous := p.trees(0, 0, len(p.input), floor), 0.0
			for tree := range trees {
				if math.Exp(tree.LogP) < floor {
					break
				}
				if prob, ok := want[spell(tree)]; !ok || math.Abs(math.Log(prob)-tree.LogP) > 1e-9 || tree.LogP > previous+1e-9 || tree.End != len(p.input) {
					t.Fatalf("%+v: %s at %v is wrong, repeated or out of order", p, spell(tree), tree.LogP)
				}
				delete(want, spell(tree))
				previous = tree.LogP
				compared++
			}
			if len(want) > 0 {
				t.Fatalf("%+v: missed %v", p, slices.Collect(maps.Keys(want)))
			}
		}
	})
	if t.Logf("%d trees compared", compared); compared == 0 {
		t.Error("no random grammar had a tree")
	}
}

// binary has every bracketing of its input as a tree. Its weights exceed 1.
func binary(t testing.TB, length int) (*Grammar, [][]Token) {
	g, err := NewGrammar(0, []Rule{{0, []Symbol{0, 0}, 2}, {0, []Symbol{1}, 1}})
	if err != nil {
		t.Fatal(err)
	}
	return g, slices.Repeat([][]Token{{{1, 3}}}, length)
}

func TestGoroutinesShareAGrammar(t *testing.T) {
	g, input := binary(t, 8)
	var all sync.WaitGroup
	for length, catalan := range []int{0, 1, 1, 2, 5, 14, 42, 132, 429} {
		all.Go(func() {
			trees, err := new(Parser).Parse(g, input[:length])
			if n := len(slices.Collect(trees)); n != catalan || err != nil {
				t.Errorf("%d tokens have %d trees, want %d (%v)", length, n, catalan, err)
			}
		})
	}
	all.Wait()
}

func TestCertainCycleIsEndless(t *testing.T) {
	g, _ := NewGrammar(0, []Rule{{0, []Symbol{1}, 1}, {1, []Symbol{0}, 1}})
	trees, _ := new(Parser).Parse(g, [][]Token{{{1, 1}}})
	seen := map[string]bool{}
	for tree := range trees {
		if seen[spell(tree)] = true; len(seen) == 20 {
			return
		}
	}
	t.Errorf("only %d trees", len(seen))
}

func TestLimit(t *testing.T) {
	g, input := binary(t, 200)
	p := Parser{Limit: 10000}
	trees, err := p.Parse(g, input)
	if !errors.Is(err, ErrLimit) || p.Steps() > p.Limit+len(input) || slices.Collect(trees) != nil {
		t.Errorf("got %v after %d steps", err, p.Steps())
	}
	if trees, err = p.Parse(g, input[:3]); err != nil || len(slices.Collect(trees)) != 2 {
		t.Errorf("the next parse fails: %v", err)
	}
}

func TestBadRules(t *testing.T) {
	for _, r := range []Rule{{0, nil, 1}, {0, []Symbol{-1}, 1}, {0, []Symbol{1}, 2}, {0, []Symbol{1, 1}, -1}, {0, []Symbol{1, 1}, math.NaN()}} {
		if _, err := NewGrammar(0, []Rule{r}); err == nil {
			t.Errorf("%v was accepted", r)
		}
	}
}

// frames is a grammar in the manner of events: a root that skips symbols around
// one of several frames, whose slots take terminals or other frames.
func frames(count int) ([]Rule, [][]Token) {
	const root, skip, heads, terminals = 0, 1, 6, 12
	random := rand.New(rand.NewPCG(1, 1))
	anyOf := func(first, n int) Symbol { return Symbol(2 + first + random.IntN(n)) }
	rules := []Rule{{root, []Symbol{root, skip}, 1}, {root, []Symbol{skip, root}, 1}}
	for s := range Symbol(heads + terminals) {
		rules = append(rules, Rule{map[bool]Symbol{true: root, false: skip}[s < heads], []Symbol{2 + s}, 1})
	}
	for range count {
		body := []Symbol{anyOf(0, heads+terminals), anyOf(heads, terminals), anyOf(0, heads+terminals)}
		rules = append(rules, Rule{anyOf(0, heads), body[random.IntN(2):], random.Float64()})
	}
	input := make([][]Token, 40)
	for i := range input {
		input[i] = []Token{{anyOf(heads, terminals), 0.6}, {anyOf(heads, terminals), 0.4}}
	}
	return rules, input
}

func BenchmarkNewGrammar(b *testing.B) {
	rules, _ := frames(100)
	for b.Loop() {
		_, _ = NewGrammar(0, rules)
	}
}

func BenchmarkParse(b *testing.B) {
	rules, input := frames(100)
	g, _ := NewGrammar(0, rules)
	var p Parser
	for _, c := range [][2]int{{10, 1}, {40, 1}, {40, 10}} {
		b.Run(fmt.Sprintf("length=%d/trees=%d", c[0], c[1]), func(b *testing.B) {
			for b.Loop() {
				trees, _ := p.Parse(g, input[:c[0]])
				wanted := c[1]
				for range trees {
					if wanted--; wanted == 0 {
						break
					}
				}
			}
			b.ReportMetric(float64(p.Steps()), "steps")
		})
	}
}
