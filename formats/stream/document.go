package stream

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	jsoniter "github.com/json-iterator/go"

	"github.com/evpipe/evpipe/lib/doc"
)

// Decode reads one line as a document. It decodes and checks the given layers,
// and keeps every field in its raw form too.
func Decode(line []byte, layers doc.Layer) (*doc.Document, error) {
	if !utf8.Valid(line) {
		return nil, errors.New("the line is not UTF-8: convert the file, for example with iconv")
	}
	fields, err := splitObject(line)
	if err != nil {
		return nil, err
	}
	d := &doc.Document{Raw: fields}
	id, text := lookUp(fields, "id"), lookUp(fields, "text")
	if _, err := strconv.ParseUint(string(id), 10, 64); err == nil {
		d.ID = string(id) // a PubMed id, written as a number
	} else if codec.Unmarshal(id, &d.ID) != nil || d.ID == "" {
		return nil, errors.New(`a document needs an "id": a string that is not empty`)
	}
	if len(text) == 0 || text[0] != '"' || codec.Unmarshal(text, &d.Text) != nil {
		return nil, fmt.Errorf(`document %q needs a "text": a string`, d.ID)
	}
	if err := decodeLayers(d, layers); err != nil {
		return nil, fmt.Errorf("document %q: %w", d.ID, err)
	}
	return d, nil
}

func decodeLayers(d *doc.Document, layers doc.Layer) error {
	if layers&(doc.EventsLayer|doc.GoldLayer) != 0 {
		layers |= doc.EntitiesLayer // which their arguments refer to
	}
	for _, l := range doc.Layers {
		if value := lookUp(d.Raw, l.Name); layers&l.Layer != 0 && value != nil {
			if err := codec.Unmarshal(value, l.Field(d)); err != nil {
				return fmt.Errorf("field %q: %w", l.Name, brief(err))
			}
		}
	}
	return d.Check()
}

// Append appends a document to buf as one line: id, text, the layers in their
// order, and the user's own fields in theirs.
func Append(buf []byte, d *doc.Document) ([]byte, error) {
	s := jsoniter.NewStream(codec, nil, 0)
	s.SetBuffer(buf)
	writeString := func(name, value string) {
		if raw := lookUp(d.Raw, name); raw != nil {
			s.SetBuffer(append(s.Buffer(), raw...))
		} else {
			s.WriteString(value)
		}
	}
	s.WriteRaw(`{"id":`)
	writeString("id", d.ID)
	s.WriteRaw(`,"text":`)
	writeString("text", d.Text)
	for _, l := range doc.Layers {
		raw := lookUp(d.Raw, l.Name)
		switch {
		case raw != nil && d.Changed&l.Layer == 0:
			writeField(s, doc.Field{Name: l.Name, Value: raw})
		case !l.IsSet(d):
		case raw != nil && l.Layer == doc.EntitiesLayer:
			writeField(s, doc.Field{Name: l.Name})
			writeEntities(s, d.Entities, raw)
		default:
			writeField(s, doc.Field{Name: l.Name})
			s.WriteVal(l.Field(d))
		}
	}
	for _, f := range d.Raw {
		if !isOurs(f.Name) {
			writeField(s, f)
		}
	}
	s.WriteRaw("}\n")
	return s.Buffer(), s.Error
}

func isOurs(name string) bool {
	return name == "id" || name == "text" ||
		slices.ContainsFunc(doc.Layers, func(l doc.LayerInfo) bool { return l.Name == name })
}

func writeField(s *jsoniter.Stream, f doc.Field) {
	s.WriteMore()
	s.WriteObjectField(f.Name)
	s.SetBuffer(append(s.Buffer(), f.Value...))
}

var entityKeys = []string{"id", "type", "start", "end", "text", "fragments", "refs", "score", "secondary", "remarks"}

// writeEntities writes a list of entities that a stage has changed. Those that
// were in the list before keep the fields that the user gave them.
func writeEntities(s *jsoniter.Stream, entities []doc.Entity, before []byte) {
	own := userFields(before)
	s.WriteArrayStart()
	for i := range entities {
		if i > 0 {
			s.WriteMore()
		}
		s.WriteVal(&entities[i])
		if fields := own[entities[i].ID]; len(fields) > 0 && !entities[i].Secondary {
			s.SetBuffer(s.Buffer()[:s.Buffered()-1])
			for _, f := range fields {
				writeField(s, f)
			}
			s.WriteObjectEnd()
		}
	}
	s.WriteArrayEnd()
}

// userFields finds, by id, the fields of a list of entities that are not ours.
func userFields(list []byte) map[string][]doc.Field {
	var objects []jsoniter.RawMessage
	_ = codec.Unmarshal(list, &objects) // Decode has checked it
	own := map[string][]doc.Field{}
	for _, object := range objects {
		fields, _ := splitObject(object)
		id := codec.Get(lookUp(fields, "id")).ToString()
		own[id] = slices.DeleteFunc(fields, func(f doc.Field) bool { return slices.Contains(entityKeys, f.Name) })
	}
	return own
}
