package stream

import (
	"strconv"

	"github.com/evpipe/evpipe/lib/doc"
)

// scannedLayers are the bulk of a stream, so they are decoded as a line is scanned.
const scannedLayers = doc.SentencesLayer | doc.GraphLayer | doc.FeaturesLayer | doc.HeldOutLayer

func (s *scanner) layer(d *doc.Document, layer doc.Layer) {
	switch layer {
	case doc.SentencesLayer:
		d.Sentences = list(s, 0, (*scanner).sentence)
	case doc.GraphLayer:
		d.Graph = s.graph()
	case doc.HeldOutLayer:
		d.HeldOut = s.graph()
	case doc.FeaturesLayer:
		d.Features = s.features()
	}
}

// list reads an array that is likely to have so many items. Null gives nil.
func list[T any](s *scanner, likely int, item func(*scanner) T) (items []T) {
	if s.peek() == '[' {
		items = make([]T, 0, likely)
	}
	for more := s.open('['); more; more = s.next('[') {
		items = append(items, item(s))
	}
	return items
}

func (s *scanner) sentence() (out doc.Sentence) {
	const usual = 40 // tokens
	for more := s.open('{'); more; more = s.next('{') {
		switch n := out.Len(); s.key() {
		case "start":
			out.Start = list(s, usual, (*scanner).integer)
		case "end":
			out.End = list(s, n, (*scanner).integer)
		case "head":
			out.Head = list(s, n, (*scanner).integer)
		case "lemma":
			out.Lemma = list(s, n, (*scanner).text)
		case "tag":
			out.Tag = list(s, n, (*scanner).text)
		case "dep":
			out.Dep = list(s, n, (*scanner).text)
		default:
			s.skip()
		}
	}
	return out
}

func (s *scanner) features() (f *doc.Features) {
	if s.peek() == '{' {
		f = &doc.Features{}
	}
	for more := s.open('{'); more; more = s.next('{') {
		switch s.key() {
		case "fingerprint":
			f.Fingerprint = s.text()
		case "sentences":
			f.Sentences = list(s, 0, (*scanner).packed)
		default:
			s.skip()
		}
	}
	return f
}

func (s *scanner) packed() doc.Packed {
	quoted, _ := s.quoted()
	if s.err != nil {
		return nil
	}
	p, ok := unpack(quoted[1 : len(quoted)-1])
	if !ok {
		s.fail()
	}
	return p
}

func (s *scanner) graph() (g *doc.Graph) {
	if s.peek() == '{' {
		g = &doc.Graph{}
	}
	for more := s.open('{'); more; more = s.next('{') {
		switch s.key() {
		case "source":
			g.Source = doc.Source(s.text())
		case "fingerprint":
			g.Fingerprint = s.text()
		case "sentences":
			g.Sentences = list(s, 0, (*scanner).sentenceGraph)
		default:
			s.skip()
		}
	}
	return g
}

func (s *scanner) sentenceGraph() (g doc.SentenceGraph) {
	const usual = 4
	for more := s.open('{'); more; more = s.next('{') {
		switch s.key() {
		case "nodes":
			g.Nodes = list(s, usual, (*scanner).node)
		case "edges":
			g.Edges = list(s, usual, (*scanner).edge)
		default:
			s.skip()
		}
	}
	return g
}

func (s *scanner) node() (n doc.Node) {
	for more := s.open('{'); more; more = s.next('{') {
		switch s.key() {
		case "token":
			n.Token = s.integer()
		case "entity":
			n.Entity = s.text()
		case "labels":
			n.Labels = list(s, 1, (*scanner).label)
		default:
			s.skip()
		}
	}
	return n
}

func (s *scanner) label() (l doc.Label) {
	for more := s.open('{'); more; more = s.next('{') {
		switch s.key() {
		case "type":
			l.Type = s.text()
		case "p":
			l.P = s.float()
		case "secondary":
			l.Secondary = s.boolean()
		case "runner_up":
			l.RunnerUp = s.boolean()
		default:
			s.skip()
		}
	}
	return l
}

func (s *scanner) edge() (e doc.Edge) {
	for more := s.open('{'); more; more = s.next('{') {
		switch s.key() {
		case "from":
			e.From = s.integer()
		case "to":
			e.To = s.integer()
		case "role":
			e.Role = s.text()
		case "p":
			e.P = s.float()
		case "runner_up":
			e.RunnerUp = s.boolean()
		default:
			s.skip()
		}
	}
	return e
}

func (s *scanner) float() float32 {
	first := s.at
	s.number()
	x, err := strconv.ParseFloat(string(s.data[first:s.at]), 32)
	if err != nil {
		s.fail()
	}
	return float32(x)
}

func (s *scanner) boolean() bool {
	value := s.peek() == 't'
	s.word(strconv.FormatBool(value))
	return value
}
