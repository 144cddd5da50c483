package syntax

import (
	"cmp"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// Stage adds sentences to a document that has none. It leaves out, unparsed, those
// that do not pass the screen, which may be nil. It says so in d.Parser, and parses
// such a document anew, since its entities or the screen may have changed.
func (m *Model) Stage(screen *doc.Screen) doc.Stage {
	name := m.Name()
	if screen != nil {
		name += " " + screen.Name
	}
	return doc.Stage{Uses: segment.Layers | doc.ParserLayer | doc.SentencesLayer, Run: func(d *doc.Document) error {
		if _, screened := d.ParsedBy(); d.Sentences != nil && screened == "" {
			return nil
		}
		p := m.parser()
		defer m.parsers.Put(p)
		sentences, names := []doc.Sentence{}, d.Names()
		for s := range p.segmenter.Sentences(d) {
			if within := names.TakeBefore(s.Range().End); screen == nil || screen.Passes(d, p.rangesOf(s), within) {
				sentences = append(sentences, p.analyse(s, within))
			}
		}
		d.Sentences, d.Parser = sentences, name
		d.Changed |= doc.SentencesLayer | doc.ParserLayer
		return nil
	}}
}

func (p *parser) rangesOf(s *segment.Sentence) []doc.Range {
	p.ranges = p.ranges[:0]
	for _, t := range s.Tokens {
		p.ranges = append(p.ranges, t.Range)
	}
	return p.ranges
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
			out.Tag[u.head], out.Lemma[u.head] = tag, p.lemma(p.unitWords[i], tag)
			continue
		}
		for t := u.first; t < u.end; t++ {
			word := s.Tokens[t].Text
			out.Tag[t] = partTag(word, p.usualTag(p.lookUp(word).row), tag, t == u.head, p.named[t])
			out.Lemma[t] = p.lemma(word, out.Tag[t])
			out.Dep[t] = cmp.Or(out.Dep[t], modifierLabel(word, out.Tag[t]))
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
