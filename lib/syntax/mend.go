package syntax

import "github.com/evpipe/evpipe/lib/doc"

// mendHyphens gives each hyphenated predicate those parts of its argument that
// stand in other words, and that the treebanks hang elsewhere.
func (s *splitter) mendHyphens() {
	for i, u := range s.units {
		if u.end-u.first < 2 || !s.isPredicate(u.head) {
			continue
		}
		if s.text(u.first) == "-" {
			s.mendBracketed(i)
		}
		for argument := u.first; argument < u.head; argument++ {
			if s.out.Head[argument] == u.head && s.out.Dep[argument] == "hyphen" {
				s.mendCompound(i, argument)
				s.mendCoordinated(u.head, argument)
			}
		}
	}
}

// mendCompound moves "CD40" in "CD40 ligation-induced growth" from "growth" to "ligation".
func (s *splitter) mendCompound(i, argument int) {
	noun := s.out.Head[s.units[i].head]
	for i--; i >= 0 && noun > argument && !s.named[argument]; i-- {
		t := s.units[i].head
		if s.out.Head[t] != noun || s.out.Dep[t] != "nn" {
			return
		}
		s.out.Head[t] = argument
	}
}

// mendCoordinated makes "induced" the head of "IL-2- and IL-4-induced", with two conjoined arguments.
func (s *splitter) mendCoordinated(predicate, argument int) {
	heads, labels := s.out.Head, s.out.Dep
	first := heads[predicate]
	if labels[predicate] != "conj" || first == doc.Root || first > argument || s.text(first+1) != "-" || heads[first+1] != first {
		return
	}
	s.attach(predicate, heads[first], labels[first])
	if labels[predicate] == "nn" {
		labels[predicate] = "amod"
	}
	s.attach(first, predicate, "hyphen")
	s.attach(argument, first, "conj")
}

// mendBracketed makes "interleukin" the argument in "interleukin (IL)-induced", which ends with unit i.
func (s *splitter) mendBracketed(i int) {
	if i < 4 || s.unitWords[i-1] != ")" || s.unitWords[i-3] != "(" {
		return
	}
	name, short, predicate := s.units[i-4].head, s.units[i-2].head, s.units[i].head
	for t := s.out.Head[predicate]; t != doc.Root; t = s.out.Head[t] {
		if s.units[i-4].first <= t && t < s.units[i].first {
			return // the predicate hangs on one of them
		}
	}
	s.attach(name, predicate, "hyphen")
	s.attach(short, name, "appos")
	s.attach(s.units[i-3].head, short, "punct")
	s.attach(s.units[i-1].head, short, "punct")
}
