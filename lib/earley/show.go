package earley

import (
	"fmt"
	"strings"

	"github.com/evpipe/evpipe/lib/compose"
)

// AppendGrammar appends the learned rules, each after its probability.
func (c *Composer) AppendGrammar(buf []byte) []byte {
	for _, t := range c.schema.Types {
		if t.Complex {
			buf = c.grammars[t].appendFrames(buf)
		}
	}
	return buf
}

// AppendTrees appends a sentence and the k best trees of each of its triggers,
// each after its score, and after a star if it became an event.
func (c *Composer) AppendTrees(buf []byte, s *compose.Sentence, k int) []byte {
	text := s.Doc.Slice(s.Range().Start, s.Range().End)
	heading := fmt.Sprintf("%s: %s\n", s.Doc.ID, strings.Join(strings.Fields(text), " "))
	c.compose(s, func(candidates []candidate) {
		for _, x := range candidates[:min(k, len(candidates))] {
			mark := " "
			if x.kept {
				mark = "*"
			}
			buf, heading = fmt.Appendf(buf, "%s%s %.3f %s\n", heading, mark, x.score, spell(s, x.Event)), ""
		}
	})
	return buf
}

func spell(s *compose.Sentence, e *compose.Event) string {
	word := func(node int) string {
		if node < len(s.Mentions) {
			return s.Mentions[node].Text
		}
		return s.Doc.Slice(s.Start[s.Nodes[node].Token], s.End[s.Nodes[node].Token])
	}
	text := fmt.Sprintf("(%s %q", e.Type.Name, word(e.Node))
	for _, a := range e.Args {
		filler := fmt.Sprintf("(%s %q)", s.Schema.Classes[a.Class], word(a.Node))
		if a.Event != nil {
			filler = spell(s, a.Event)
		}
		text += " " + s.Schema.Roles[a.Role] + ":" + filler
	}
	return text + ")"
}
