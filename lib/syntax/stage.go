package syntax

import (
	"cmp"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// Stage adds sentences to a document that has none. With needEntity it leaves
// out, unparsed, those in which no given entity starts. It says so in d.Parser,
// and parses such a document anew, since its entities or the need may have changed.
func (m *Model) Stage(needEntity bool) doc.Stage {
	name := m.Name()
	return doc.Stage{Uses: segment.Layers | doc.ParserLayer | doc.SentencesLayer, Run: func(d *doc.Document) error {
		if _, partial := d.ParsedBy(); d.Sentences != nil && !partial {
			return nil
		}
		p := m.parser()
		defer m.parsers.Put(p)
		sentences, entities := []doc.Sentence{}, namedRanges(d)
		for s := range p.segmenter.Sentences(d) {
			within := 0
			for within < len(entities) && entities[within].Start < s.Range().End {
				within++
			}
			if within > 0 || !needEntity {
				sentences = append(sentences, p.analyse(s, entities[:within]))
			}
			entities = entities[within:]
		}
		if d.Sentences, d.Parser = sentences, name; needEntity {
			d.Parser += doc.PartialParse
		}
		d.Changed |= doc.SentencesLayer | doc.ParserLayer
		return nil
	}}
}

// namedRanges lists, in order, the stretches of text that given entities cover.
func namedRanges(d *doc.Document) []doc.Range {
	ranges := make([]doc.Range, 0, len(d.Entities))
	for i := range d.Entities {
		switch e := &d.Entities[i]; {
		case e.Secondary:
		case len(e.Fragments) > 0:
			ranges = append(ranges, e.Fragments...)
		default:
			ranges = append(ranges, doc.Range{Start: e.Start, End: e.End})
		}
	}
	slices.SortFunc(ranges, func(a, b doc.Range) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return ranges
}

// analyse parses the units of a sentence, and spreads the result over its tokens.
func (p *parser) analyse(s *segment.Sentence, entities []doc.Range) doc.Sentence {
	out := newSentence(len(s.Tokens))
	p.group(s, entities, &out)
	p.parse(p.unitWords)
	for i, u := range p.units {
		head, label := p.arc(i)
		if head != doc.Root {
			head = p.units[head].head
		}
		out.Head[u.head], out.Dep[u.head] = head, label
		tag := p.Tags[p.tags[i]]
		if u.end-u.first == 1 && (!p.named[u.head] || isNominal(tag)) {
			out.Tag[u.head], out.Lemma[u.head] = tag, p.lemma(i, p.unitWords[i])
			continue
		}
		for t := u.first; t < u.end; t++ {
			e := p.lookUp(s.Tokens[t].Text)
			out.Tag[t] = partTag(e.word, p.usualTag(e.row), tag, t == u.head, p.named[t])
			out.Lemma[t] = e.lemmaAs(out.Tag[t], p.Lemmas)
			out.Dep[t] = cmp.Or(out.Dep[t], modifierLabel(e.word, out.Tag[t]))
		}
		if label == "amod" && isNoun(out.Tag[u.head]) {
			out.Dep[u.head] = "nn" // "anti-CD3" is an adjective, but "CD3" is not
		}
	}
	p.mendHyphens()
	for t, token := range s.Tokens {
		out.Start[t], out.End[t] = token.Start, token.End
	}
	return out
}
