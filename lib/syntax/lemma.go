package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Lemmas holds rules for each tag: a word's longest listed ending is replaced by
// what that maps to. An ending that starts with wordStart is a whole word, and so
// an exception.
type Lemmas map[string]map[string]string

const (
	wordStart = "^"
	maxEnding = 24
)

// Lemma is the lemma of a folded word, in lower case.
func (l Lemmas) Lemma(word, tag string) string {
	word = strings.ToLower(word)
	rules := l[tag]
	if len(rules) == 0 {
		return word
	}
	prefix := strings.LastIndexAny(word, "-/") + 1
	return cmp.Or(word[:prefix]+rewrite(rules, word[prefix:]), word)
}

func rewrite(rules map[string]string, word string) string {
	marked := wordStart + word
	for i := max(len(marked)-maxEnding, 0); i < len(marked); i++ {
		if replacement, ok := rules[marked[i:]]; ok {
			return strings.TrimPrefix(marked[:i]+replacement, wordStart)
		}
	}
	return word
}

// tally counts values under keys.
type tally[K comparable] map[K]map[string]int

func (t tally[K]) add(key K, value string) {
	if t[key] == nil {
		t[key] = map[string]int{}
	}
	t[key][value]++
}

// commonest breaks ties by the order of the values.
func (t tally[K]) commonest(key K) (value string, count int) {
	for v, n := range t[key] {
		if n > count || n == count && v < value {
			value, count = v, n
		}
	}
	return value, count
}

func learnLemmas(trees []Tree) Lemmas {
	seen := map[string]tally[string]{}
	for _, t := range trees {
		for i, word := range t.Words {
			if seen[t.Tag[i]] == nil {
				seen[t.Tag[i]] = tally[string]{}
			}
			if !strings.ContainsAny(word, "-/"+wordStart) && len(word) < maxEnding {
				seen[t.Tag[i]].add(strings.ToLower(word), strings.ToLower(t.Lemma[i]))
			}
		}
	}
	lemmas := Lemmas{}
	for tag, words := range seen {
		if rules := learnRules(words); len(rules) > 0 {
			lemmas[tag] = rules
		}
	}
	return lemmas
}

// learnRules adds, from short endings to long ones, each rule that most words
// with its ending follow and that the shorter rules do not imply. Only a whole
// word can be a rule on the evidence of one word.
func learnRules(words tally[string]) map[string]string {
	votes, voters := tally[string]{}, map[string]int{}
	for word := range words {
		lemma, _ := words.commonest(word)
		word, lemma = wordStart+word, wordStart+lemma
		for i := range len(word) {
			voters[word[i:]]++
			if replacement, ok := strings.CutPrefix(lemma, word[:i]); ok {
				votes.add(word[i:], replacement)
			}
		}
	}
	rules := map[string]string{}
	for _, ending := range slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return len(a) - len(b) }) {
		replacement, count := votes.commonest(ending)
		word, want, whole := "?"+ending, "?"+replacement, strings.HasPrefix(ending, wordStart)
		if whole {
			word, want = ending[1:], replacement[1:]
		}
		if (whole || count > 1 && 2*count > voters[ending]) && rewrite(rules, word) != want {
			rules[ending] = replacement
		}
	}
	return rules
}
