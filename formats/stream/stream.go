// Package stream reads and writes evpipe's own format: JSON lines, plain or
// compressed. A line is a document or, if its first key is "evpipe", a record:
// a part of a model, or the error with which an earlier tool ended.
//
// It is the only package that imports json-iterator.
package stream

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	jsoniter "github.com/json-iterator/go"

	"github.com/evpipe/evpipe/lib/doc"
)

// codec sorts map keys and keeps floats exact, so equal values give equal bytes.
var codec = jsoniter.Config{SortMapKeys: true, CaseSensitive: true}.Froze()

func init() {
	jsoniter.RegisterTypeEncoderFunc("doc.Packed", encodePacked, nil)
	jsoniter.RegisterTypeDecoderFunc("doc.Packed", decodePacked)
	jsoniter.RegisterTypeDecoderFunc("[]uint8", decodeBytes)
	jsoniter.RegisterFieldDecoderFunc("doc.Span", "Start", decodeOffset)
	jsoniter.RegisterFieldDecoderFunc("doc.Span", "End", decodeOffset)
}

// decodeOffset also takes 4.0 and "4", as data frames write them.
func decodeOffset(ptr unsafe.Pointer, it *jsoniter.Iterator) {
	var text string
	if it.WhatIsNext() == jsoniter.StringValue {
		text = it.ReadString()
	} else {
		text = string(it.ReadNumber())
	}
	offset, err := strconv.ParseFloat(text, 64)
	if err != nil || offset != math.Trunc(offset) || math.Abs(offset) > math.MaxInt32 {
		it.ReportError("offset", "not a whole number")
		return
	}
	*(*int)(ptr) = int(offset)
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
