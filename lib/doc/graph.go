package doc

import "slices"

// Source says where the labels and edges of a graph come from.
type Source string

// The sources of a graph. One that holds only entities has none.
const (
	FromModel        Source = "model"
	FromGoldGraph    Source = "gold graphs"
	FromGoldTriggers Source = "gold triggers"
)

// Graph is the events of a document, projected onto the tokens of each sentence.
type Graph struct {
	Source Source `json:"source,omitempty"`
	// Fingerprint is that of the features from which it was predicted.
	Fingerprint string          `json:"fingerprint,omitempty"`
	Sentences   []SentenceGraph `json:"sentences"`
}

// SentenceGraph has a node for each entity of a sentence, and after those one
// for each labelled token.
type SentenceGraph struct {
	Nodes []Node `json:"nodes,omitempty"`
	Edges []Edge `json:"edges,omitempty"`
}

// LabelledAt returns the node of a token that is no entity's, or -1.
func (g *SentenceGraph) LabelledAt(token int) int {
	return slices.IndexFunc(g.Nodes, func(n Node) bool { return n.Token == token && n.Entity == "" })
}

// Node is an entity, at its head token, or a token with labels.
type Node struct {
	Token  int     `json:"token"`
	Entity string  `json:"entity,omitempty"`
	Labels []Label `json:"labels,omitempty"`
}

// Label marks a token as a trigger or as the head of a secondary entity.
type Label struct {
	Type string  `json:"type"`
	P    float32 `json:"p"`
	// Secondary marks, in a gold graph, the class of an entity as opposed to an event type.
	Secondary bool `json:"secondary,omitempty"`
	RunnerUp  bool `json:"runner_up,omitempty"` // likely enough to list, but not chosen
}

// Edge leads from a trigger to an argument; both are indices of nodes.
type Edge struct {
	From     int     `json:"from"`
	To       int     `json:"to"`
	Role     string  `json:"role"`
	P        float32 `json:"p"`
	RunnerUp bool    `json:"runner_up,omitempty"`
}

// Features holds the packed candidates of each sentence.
type Features struct {
	// Fingerprint identifies the schema, lexicons and feature set that made them.
	Fingerprint string   `json:"fingerprint"`
	Sentences   []Packed `json:"sentences"`
}

// Packed is an array of integers that a stream holds in base64.
type Packed []uint32

// Revision marks a sentence whose training graph EM has replaced.
type Revision struct {
	Sentence int           `json:"sentence"`
	Original SentenceGraph `json:"original"`
}

// Proposal is a graph that EM offers in place of a sentence's current one.
type Proposal struct {
	Sentence     int           `json:"sentence"`
	Graph        SentenceGraph `json:"graph"`
	Score        float32       `json:"score"`
	CurrentScore float32       `json:"current_score"`
}
