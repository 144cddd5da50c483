// Package stream reads and writes evpipe's own format: JSON lines, plain or
// compressed. A line is a document or, if its first key is "evpipe", a record:
// a part of a model, or the error with which an earlier tool ended.
//
// It is the only package that imports json-iterator.
package stream

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	jsoniter "github.com/json-iterator/go"

	"github.com/evpipe/evpipe/lib/doc"
)

// codec sorts map keys and keeps floats exact, so equal values give equal bytes.
var codec = jsoniter.Config{SortMapKeys: true, CaseSensitive: true}.Froze()

// littleEndian machines already hold a doc.Packed in its stored byte order.
var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func init() {
	jsoniter.RegisterTypeEncoderFunc("doc.Packed", encodePacked, nil)
	jsoniter.RegisterTypeDecoderFunc("doc.Packed", decodePacked)
	jsoniter.RegisterFieldDecoderFunc("doc.Span", "Start", decodeOffset)
	jsoniter.RegisterFieldDecoderFunc("doc.Span", "End", decodeOffset)
}

// decodeOffset also takes 4.0 and "4", as data frames write them.
func decodeOffset(ptr unsafe.Pointer, it *jsoniter.Iterator) {
	var text json.Number
	it.ReadVal(&text)
	offset, err := text.Float64()
	if err != nil || offset != math.Trunc(offset) || math.Abs(offset) > math.MaxInt32 {
		it.ReportError("offset", "not a whole number")
		return
	}
	*(*int)(ptr) = int(offset)
}

func encodePacked(ptr unsafe.Pointer, s *jsoniter.Stream) {
	p := *(*doc.Packed)(ptr)
	if !littleEndian {
		p = slices.Clone(p)
		swapBytes(p)
	}
	s.SetBuffer(append(base64.StdEncoding.AppendEncode(append(s.Buffer(), '"'), bytesOf(p)), '"'))
}

func decodePacked(ptr unsafe.Pointer, it *jsoniter.Iterator) {
	text := it.ReadStringAsSlice()
	if bytes.IndexByte(text, '\\') >= 0 { // some JSON writers escape slashes
		text = bytes.ReplaceAll(text, []byte(`\/`), []byte("/"))
	}
	p := make(doc.Packed, base64.StdEncoding.DecodedLen(len(text))/4+1)
	n, err := base64.StdEncoding.Decode(bytesOf(p), text)
	if err != nil || n%4 != 0 {
		it.ReportError("packed integers", "damaged base64")
		return
	}
	if !littleEndian {
		swapBytes(p)
	}
	*(*doc.Packed)(ptr) = p[:n/4]
}

func bytesOf(p doc.Packed) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(p))), 4*len(p))
}

func swapBytes(p doc.Packed) {
	for word := range slices.Chunk(bytesOf(p), 4) {
		slices.Reverse(word)
	}
}

// splitObject cuts a JSON object into its members without decoding them.
func splitObject(object []byte) ([]doc.Field, error) {
	it := codec.BorrowIterator(object)
	defer codec.ReturnIterator(it)
	if it.WhatIsNext() != jsoniter.ObjectValue {
		return nil, errors.New("not a JSON object: a stream has one document per line, and ingest reads other formats")
	}
	var fields []doc.Field
	values := make([]byte, 0, len(object))
	it.ReadObjectCB(func(it *jsoniter.Iterator, name string) bool {
		it.WhatIsNext() // passes over white space
		start := len(values)
		values = it.SkipAndAppendBytes(values)
		fields = append(fields, doc.Field{Name: name, Value: values[start:len(values):len(values)]})
		return it.Error == nil
	})
	if it.Error != nil {
		return nil, fmt.Errorf("the JSON is damaged or cut short: %w", brief(it.Error))
	}
	if it.WhatIsNext(); it.Error == nil {
		return nil, errors.New("text follows the JSON object: a stream has one document per line")
	}
	return fields, nil
}

// brief keeps, of one of json-iterator's messages, the text near the fault. The
// rest speaks of its own functions.
func brief(err error) error {
	if _, rest, found := strings.Cut(err.Error(), " byte of ...|"); found {
		near, _, _ := strings.Cut(rest, "|..., bigger context")
		return fmt.Errorf("unexpected value or syntax near %s", strings.ToValidUTF8(near, ""))
	}
	return err
}

func lookUp(fields []doc.Field, name string) []byte {
	for _, f := range slices.Backward(fields) {
		if f.Name == name {
			return f.Value
		}
	}
	return nil
}
