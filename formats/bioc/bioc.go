// Package bioc reads BioC, in XML and in JSON, and writes it in XML.
//
// An event is a relation with a node in the role "Trigger".
package bioc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/xmltree"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// XML reads the documents of a collection.
var XML = record.Format{
	Split: func(f *record.File) record.Records { return xmltree.Records(f, "document") },
	Parse: parseXML,
}

// JSON reads collections, PubTator's exports and bare documents.
var JSON = record.Format{
	Split: func(f *record.File) record.Records { return record.JSONObjects(f, "documents", "PubTator3") },
	Parse: func(r record.Record) (*doc.Document, error) {
		var d part
		if err := record.Unmarshal(r, &d); err != nil {
			return nil, err
		}
		if d.Passages == nil {
			return nil, errors.New(`a BioC document needs "passages"`)
		}
		return d.document(r)
	},
}

// The keys and roles that carry what BioC has no element for.
const (
	typeKey      = "type"
	refsKey      = "identifier"
	scoreKey     = "score"
	secondaryKey = "secondary"
	triggerRole  = "Trigger"
	equivType    = "Equiv"
	yes          = "true"
)

const unnamedSection = "text"

// part is a document, a passage or a sentence.
type part struct {
	ID          record.Scalar
	Infons      infons
	Offset      record.Offset
	Text        string
	Passages    []part
	Sentences   []part
	Annotations []annotation
	Relations   []relation

	PMID, PMCID, Journal, Year, Date record.Scalar // PubTator's additions
}

type infons map[string]record.Scalar

func (i infons) get(keys ...string) string {
	for _, key := range keys {
		if value := strings.TrimSpace(string(i[key])); value != "" {
			return value
		}
	}
	return ""
}

type annotation struct {
	ID        record.Scalar
	Infons    infons
	Text      string
	Locations []location
	at        int // in the record, where known
}

type location struct{ Offset, Length record.Offset }

type relation struct {
	ID     record.Scalar
	Infons infons
	Nodes  []node
}

type node struct{ RefID, Role record.Scalar }

func parseXML(r record.Record) (*doc.Document, error) {
	root, err := xmltree.Parse(r)
	if err != nil {
		return nil, err
	}
	x := xmlReader{record: r}
	d := x.part(root)
	if x.err != nil {
		return nil, x.err
	}
	return d.document(r)
}

type xmlReader struct {
	record record.Record
	err    error
}

func (x *xmlReader) number(n xmltree.Node, text string) record.Offset {
	var value record.Offset
	if err := value.UnmarshalJSON([]byte(strings.TrimSpace(text))); err != nil && x.err == nil {
		x.err = x.record.BadAt(n.Offset(), fmt.Errorf("<%s> needs a whole number, and has %.20q", n.Name(), text))
	}
	return value
}

func (x *xmlReader) part(n xmltree.Node) part {
	p := part{Infons: infonsOf(n)}
	for child := range n.Children("") {
		switch id := record.Scalar(child.Attr("id")); child.Name() {
		case "id":
			p.ID = record.Scalar(child.Line())
		case "offset":
			p.Offset = x.number(child, child.Text())
		case "text":
			p.Text = child.Text()
		case "passage":
			p.Passages = append(p.Passages, x.part(child))
		case "sentence":
			p.Sentences = append(p.Sentences, x.part(child))
		case "annotation":
			a := annotation{ID: id, Infons: infonsOf(child), Text: child.Child("text").Text(), at: child.Offset()}
			for l := range child.Children("location") {
				a.Locations = append(a.Locations, location{x.number(l, l.Attr("offset")), x.number(l, l.Attr("length"))})
			}
			p.Annotations = append(p.Annotations, a)
		case "relation":
			r := relation{ID: id, Infons: infonsOf(child)}
			for member := range child.Children("node") {
				r.Nodes = append(r.Nodes, node{record.Scalar(member.Attr("refid")), record.Scalar(member.Attr("role"))})
			}
			p.Relations = append(p.Relations, r)
		}
	}
	return p
}

func infonsOf(n xmltree.Node) infons {
	all := infons{}
	for infon := range n.Children("infon") {
		all[infon.Attr("key")] = record.Scalar(infon.Text())
	}
	return all
}
