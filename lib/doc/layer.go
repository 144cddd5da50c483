package doc

import "reflect"

// Layer is a set of the optional fields of a document.
type Layer uint32

// The layers, in the order in which a stream writes them.
const (
	MetaLayer Layer = 1 << iota
	EntitiesLayer
	EventsLayer
	OracleLayer
	CappedLayer
	GoldLayer
	ParserLayer
	SentencesLayer
	GraphLayer
	FeaturesLayer
	HistoryLayer
	ProposalLayer
	HeldOutLayer

	// TrainingLayers are of use to trainers only.
	TrainingLayers = GoldLayer | FeaturesLayer | HistoryLayer | ProposalLayer | HeldOutLayer
	// InnerLayers are the stages' working material, as opposed to input and results.
	InnerLayers = ParserLayer | SentencesLayer | GraphLayer | FeaturesLayer | HistoryLayer | ProposalLayer | HeldOutLayer
)

// LayerInfo describes one layer.
type LayerInfo struct {
	Layer   Layer
	Name    string // its key in a stream
	AddedBy string // how to get it
	// Field returns a pointer to the layer's field of a document.
	Field func(*Document) any
}

// Layers describes every layer, in order.
var Layers = []LayerInfo{
	{MetaLayer, "meta", "ingest", func(d *Document) any { return &d.Meta }},
	{EntitiesLayer, "entities", "ner-tag", func(d *Document) any { return &d.Entities }},
	{EventsLayer, "events", "graph2a2 or earley", func(d *Document) any { return &d.Events }},
	{OracleLayer, "oracle", "graph2a2 or earley", func(d *Document) any { return &d.Oracle }},
	{CappedLayer, "capped", "any stage", func(d *Document) any { return &d.Capped }},
	{GoldLayer, "gold", "a2graph, from .a2 or .ann files,", func(d *Document) any { return &d.Gold }},
	{ParserLayer, "parser", "dep-parse or a2graph", func(d *Document) any { return &d.Parser }},
	{SentencesLayer, "sentences", "dep-parse or a2graph", func(d *Document) any { return &d.Sentences }},
	{GraphLayer, "graph", "a2graph", func(d *Document) any { return &d.Graph }},
	{FeaturesLayer, "features", "featurize", func(d *Document) any { return &d.Features }},
	{HistoryLayer, "history", "pa-train", func(d *Document) any { return &d.History }},
	{ProposalLayer, "proposal", "em-step", func(d *Document) any { return &d.Proposal }},
	{HeldOutLayer, "held_out", "pa-train or lr-train with --checkpoint", func(d *Document) any { return &d.HeldOut }},
}

// IsSet reports whether the document holds the layer in decoded form.
func (l LayerInfo) IsSet(d *Document) bool { return !reflect.ValueOf(l.Field(d)).Elem().IsZero() }

// Drop removes layers from the document.
func (d *Document) Drop(layers Layer) {
	for _, l := range Layers {
		if layers&l.Layer != 0 {
			reflect.ValueOf(l.Field(d)).Elem().SetZero()
		}
	}
	d.Changed |= layers
}
