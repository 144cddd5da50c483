package stream

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unsafe"

	jsoniter "github.com/json-iterator/go"
	"github.com/segmentio/asm/base64"

	"github.com/evpipe/evpipe/lib/doc"
)

// littleEndian machines already hold a doc.Packed in its stored byte order.
var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func encodePacked(ptr unsafe.Pointer, s *jsoniter.Stream) {
	p := *(*doc.Packed)(ptr)
	if !littleEndian {
		p = slices.Clone(p)
		swapBytes(p)
	}
	buf, n := append(s.Buffer(), '"'), base64.StdEncoding.EncodedLen(4*len(p))
	buf = slices.Grow(buf, n+1)[:len(buf)+n]
	base64.StdEncoding.Encode(buf[len(buf)-n:], bytesOf(p))
	s.SetBuffer(append(buf, '"'))
}

func decodePacked(ptr unsafe.Pointer, it *jsoniter.Iterator) {
	p, ok := unpack(it.ReadStringAsSlice())
	if *(*doc.Packed)(ptr) = p; !ok {
		it.ReportError("packed integers", "damaged base64")
	}
}

func decodeBytes(ptr unsafe.Pointer, it *jsoniter.Iterator) {
	if it.ReadNil() {
		return
	}
	words, n, ok := decodeBase64(it.ReadStringAsSlice())
	if *(*[]byte)(ptr) = bytesOf(words)[:n]; !ok {
		it.ReportError("bytes", "damaged base64")
	}
}

func unpack(text []byte) (doc.Packed, bool) {
	p, n, ok := decodeBase64(text)
	if !littleEndian {
		swapBytes(p)
	}
	return p[:n/4], ok && n%4 == 0
}

// decodeBase64 gives n bytes, in memory that is aligned for integers.
func decodeBase64(text []byte) (words doc.Packed, n int, ok bool) {
	if bytes.IndexByte(text, '\\') >= 0 { // some JSON writers escape slashes
		text = bytes.ReplaceAll(text, []byte(`\/`), []byte("/"))
	}
	words = make(doc.Packed, base64.StdEncoding.DecodedLen(len(text))/4+1)
	n, err := base64.StdEncoding.Decode(bytesOf(words), text)
	return words, n, err == nil
}

func bytesOf(p doc.Packed) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(p))), 4*len(p))
}

func swapBytes(p doc.Packed) {
	for word := range slices.Chunk(bytesOf(p), 4) {
		slices.Reverse(word)
	}
}
