package syntax

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// newModel fills in all of a model but its weights. It also counts each word of
// the vocabulary in the treebanks.
func newModel(data Data) (m *Model, counts []int, err error) {
	if len(data.Treebanks) > maxTreebanks {
		return nil, nil, fmt.Errorf("there are more than %d treebanks: join those that share their conventions", maxTreebanks)
	}
	if len(data.Treebanks) == 0 || slices.ContainsFunc(data.Treebanks, func(trees []Tree) bool { return len(trees) == 0 }) {
		return nil, nil, errors.New("a treebank has no sentences")
	}
	trees := slices.Concat(data.Treebanks...)
	tags, labels, seen, tagsOf := map[string]bool{}, map[string]bool{}, map[string]int{}, tally[string]{}
	for _, t := range trees {
		for i, word := range t.Words {
			key := wordvec.Key(word)
			tags[t.Tag[i]], labels[t.Dep[i]] = true, true
			seen[key]++
			tagsOf.add(key, t.Tag[i])
		}
	}
	if max(len(tags), len(labels)) > math.MaxUint8 {
		return nil, nil, fmt.Errorf("the treebanks have %d tags and %d labels, and %d of each is the limit", len(tags), len(labels), math.MaxUint8)
	}
	m = &Model{
		Tokenizer: segment.Version, Tags: slices.Sorted(maps.Keys(tags)), Labels: slices.Sorted(maps.Keys(labels)),
		Lemmas: learnLemmas(trees), Vocabulary: vocabulary(seen, data.Words),
	}
	for _, key := range m.Vocabulary.Keys() {
		usual, _ := tagsOf.commonest(key)
		m.UsualTags, counts = append(m.UsualTags, byte(1+slices.Index(m.Tags, usual))), append(counts, seen[key])
	}
	for _, teacher := range data.Teachers {
		if !slices.Equal(teacher.Tags, m.Tags) || !slices.Equal(teacher.Labels, m.Labels) {
			return nil, nil, errors.New("a teacher has other tags or labels: train it on the same treebanks")
		}
	}
	return m, counts, nil
}

// vocabulary has the words that have vectors, and those seen twice.
func vocabulary(seen map[string]int, words *wordvec.Model) *wordvec.Vocabulary {
	var keys []string
	if words != nil {
		keys = slices.Clone(words.Words.Keys())
	}
	for key, count := range seen {
		if count > 1 && key != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return wordvec.NewVocabulary(slices.Compact(keys))
}

// priors gives each word of a vocabulary its vector, shrunk to where vec.Squash is steep.
func priors(v *wordvec.Vocabulary, words *wordvec.Model) neural.Matrix {
	m := vec.NewMatrix[float32](len(v.Keys()), wordvec.Width)
	for row, key := range v.Keys() {
		if words != nil {
			vector := words.Vector(words.Words.Row(key))
			vec.Axpy(m.Row(row), 0.5, vector[:])
		}
	}
	return m
}

// annotate numbers the tags, heads and labels of a tree.
func (m *Model) annotate(t Tree, certain []float32) *annotation {
	a := &annotation{certain: certain}
	for i, head := range t.Head {
		if head == doc.Root {
			head = len(t.Head)
		}
		tag, _ := slices.BinarySearch(m.Tags, t.Tag[i])
		label, _ := slices.BinarySearch(m.Labels, t.Dep[i])
		a.tag, a.head, a.label = append(a.tag, tag), append(a.head, head), append(a.label, label)
	}
	return a
}
