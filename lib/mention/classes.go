package mention

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// synonyms are names that corpora and annotation services give to one class, in
// the form of plain. Each stands for the first in its row that a model has.
var synonyms = [][]string{
	{"protein", "geneorgeneproduct", "gene", "geneprotein", "geneorprotein", "ggp"},
	{"simplechemical", "chemical", "chemicalentity"},
	{"organism", "species", "organismtaxon"},
	{"cell", "cellline", "celltype"},
}

var unpunctuate = strings.NewReplacer("_", "", "-", "", " ", "", "/", "")

func plain(class string) string { return unpunctuate.Replace(strings.ToLower(class)) }

// classMap takes the classes of the input to those of a model.
type classMap struct {
	own     []string
	byPlain map[string]string // to one of own
	chosen  map[string]string // likewise, by the user
}

func newClassMap(own []string) *classMap {
	m := &classMap{own, map[string]string{}, map[string]string{}}
	for _, class := range slices.Backward(own) {
		m.byPlain[plain(class)] = class
	}
	for _, row := range synonyms {
		i := slices.IndexFunc(row, func(name string) bool { return m.byPlain[name] != "" })
		for _, name := range row {
			if i >= 0 && m.byPlain[name] == "" {
				m.byPlain[name] = m.byPlain[row[i]]
			}
		}
	}
	return m
}

// rename adds the user's choices.
func (m *classMap) rename(renames map[string]string) error {
	for _, from := range slices.Sorted(maps.Keys(renames)) {
		to, ok := m.byDefault(renames[from])
		if !ok {
			return fmt.Errorf("--map %s=%s: the model's classes are %s", from, to, strings.Join(m.own, ", "))
		}
		m.chosen[plain(from)] = to
	}
	return nil
}

// of returns the model's name for a class, or else the class itself and false.
func (m *classMap) of(class string) (string, bool) {
	if len(m.chosen) > 0 {
		if to, ok := m.chosen[plain(class)]; ok {
			return to, true
		}
	}
	return m.byDefault(class)
}

func (m *classMap) byDefault(class string) (string, bool) {
	if slices.Contains(m.own, class) {
		return class, true
	}
	if to, ok := m.byPlain[plain(class)]; ok {
		return to, true
	}
	return class, false
}
