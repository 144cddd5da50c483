package stream

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	jsoniter "github.com/json-iterator/go"

	"github.com/evpipe/evpipe/lib/doc"
)

// Decode reads one line as a document. It decodes and checks the given layers,
// and keeps every field in its raw form too, in the memory of the line.
func Decode(line []byte, layers doc.Layer) (*doc.Document, error) {
	if !utf8.Valid(line) {
		return nil, errors.New("the line is not UTF-8: convert the file, for example with iconv")
	}
	d := &doc.Document{}
	if err := split(d, line, layers&scannedLayers); err != nil {
		return nil, err
	}
	id, text := lookUp(d.Raw, "id"), lookUp(d.Raw, "text")
	if _, err := strconv.ParseUint(string(id), 10, 64); err == nil {
		d.ID = string(id) // a PubMed id, written as a number
	} else if codec.Unmarshal(id, &d.ID) != nil || d.ID == "" {
		return nil, errors.New(`a document needs an "id": a string that is not empty`)
	}
	if len(text) > doc.MaxSize {
		return nil, fmt.Errorf("document %q: %w", d.ID, doc.ErrTooLarge)
	}
	s := scanner{data: text}
	if d.Text = strings.Clone(s.text()); s.err != nil {
		return nil, fmt.Errorf(`document %q needs a "text": a string`, d.ID)
	}
	if err := decodeLayers(d, layers&^scannedLayers); err != nil {
		return nil, fmt.Errorf("document %q: %w", d.ID, err)
	}
	return d, nil
}

// split cuts a JSON object into its members, and decodes some of scannedLayers on the way.
func split(d *doc.Document, object []byte, layers doc.Layer) error {
	s := scanner{data: object}
	if s.peek() != '{' {
		return errors.New("not a JSON object: a stream has one document per line, and ingest reads other formats")
	}
	for more := s.open('{'); more; more = s.next('{') {
		name, first := s.key(), s.at
		if layer := layerNamed(name) & layers; layer == 0 {
			s.skip()
		} else if s.layer(d, layer); s.err != nil {
			return cmp.Or(split(d, object, 0), fmt.Errorf("field %q: %w", name, s.err))
		}
		d.Raw = append(d.Raw, doc.Field{Name: name, Value: object[first:s.at:s.at]})
	}
	if s.err != nil {
		return fmt.Errorf("the JSON is damaged or cut short: %w", s.err)
	}
	if s.peek(); s.at < len(object) {
		return errors.New("text follows the JSON object: a stream has one document per line")
	}
	return nil
}

// layerNamed returns 0 for a field that is no layer.
func layerNamed(name string) doc.Layer {
	for i := range doc.Layers {
		if doc.Layers[i].Name == name {
			return doc.Layers[i].Layer
		}
	}
	return 0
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
	s.SetBuffer(slices.Grow(buf, leastSize(d)))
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
		if f.Name != "id" && f.Name != "text" && layerNamed(f.Name) == 0 {
			writeField(s, f)
		}
	}
	s.WriteRaw("}\n")
	if s.Buffered()-len(buf) > MaxLine {
		return buf, fmt.Errorf("document %q: with its layers, its line would be longer than the limit of %d MB: divide it", d.ID, MaxLine>>20)
	}
	return s.Buffer(), s.Error
}

// leastSize adds up the parts of a line whose size is known, so that a long one
// is not copied again and again as it grows.
func leastSize(d *doc.Document) (size int) {
	for _, f := range d.Raw {
		if d.Changed&layerNamed(f.Name) == 0 {
			size += len(f.Value)
		}
	}
	if d.Features != nil && d.Changed&doc.FeaturesLayer != 0 {
		for _, p := range d.Features.Sentences {
			size += len(p) * 16 / 3 // in base64
		}
	}
	return size + size/16
}

func writeField(s *jsoniter.Stream, f doc.Field) {
	s.WriteMore()
	s.WriteObjectField(f.Name)
	s.SetBuffer(append(s.Buffer(), f.Value...))
}

var entityKeys = []string{"id", "type", "start", "end", "text", "fragments", "refs", "score", "secondary", "remarks"}

func isEntityField(f doc.Field) bool { return slices.Contains(entityKeys, f.Name) }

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
	s, own := scanner{data: list}, map[string][]doc.Field{}
	var entity doc.Document
	for more := s.open('['); more; more = s.next('[') {
		first := s.at
		s.skip()
		entity.Raw = entity.Raw[:0]
		_ = split(&entity, list[first:s.at], 0) // Decode has checked it
		id := lookUp(entity.Raw, "id")
		if fields := slices.DeleteFunc(entity.Raw, isEntityField); len(fields) > 0 {
			own[codec.Get(id).ToString()] = slices.Clone(fields)
		}
	}
	return own
}
