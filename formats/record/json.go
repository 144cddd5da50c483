package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const maxJSONWrapping = 8

var errStopped = errors.New("no more records are wanted")

// JSONObjects cuts out the objects of a file, whether they follow one another
// or stand in arrays. An object that has one of the wrapping keys is no record:
// the objects under that key are.
func JSONObjects(f *File, wrapping ...string) Records {
	return func(yield func(Record, error) bool) {
		s := &jsonSplitter{Window: NewWindow(f), wrapping: wrapping, yield: yield}
		s.decoder = json.NewDecoder(s)
		var err error
		for err == nil && s.decoder.More() {
			err = s.value(0)
		}
		if err == nil {
			if _, err = s.decoder.Token(); errors.Is(err, io.EOF) {
				err = s.Err()
			} else {
				err = s.explain(err)
			}
		} else if !errors.Is(err, errStopped) {
			err = s.explain(err)
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Record{}, err)
		}
	}
}

type jsonSplitter struct {
	*Window
	decoder  *json.Decoder
	wrapping []string
	yield    func(Record, error) bool
	dropped  int64 // bytes of the file before Data
	fed      int   // bytes of Data that the decoder has
}

// Read feeds the decoder from the window, which keeps the bytes for Cut.
func (s *jsonSplitter) Read(p []byte) (int, error) {
	if s.fed == len(s.Data) && !s.More() {
		return 0, io.EOF
	}
	n := copy(p, s.Data[s.fed:])
	s.fed += n
	return n, nil
}

// position is where the decoder stands in Data.
func (s *jsonSplitter) position() int { return int(s.decoder.InputOffset() - s.dropped) }

func (s *jsonSplitter) leave(n int) int {
	s.dropped += int64(n)
	s.fed -= n
	return n
}

func (s *jsonSplitter) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return s.Errorf(len(bytes.TrimSpace(s.Data)), "the JSON is cut short")
	}
	return s.Errorf(s.position(), "the JSON is damaged here or soon after: %w", err)
}

func (s *jsonSplitter) value(depth int) error {
	token, err := s.decoder.Token()
	if err != nil {
		return err
	}
	if token != json.Delim('{') && token != json.Delim('[') || depth > maxJSONWrapping {
		return fmt.Errorf("expected a document, and found %.40q", fmt.Sprint(token))
	}
	s.Drop(s.leave(s.position() - 1))
	isRecord := token == json.Delim('{')
	for isObject := isRecord; s.decoder.More(); {
		wraps := true
		if isObject {
			if token, err = s.decoder.Token(); err != nil {
				return err
			}
			wraps = slices.Contains(s.wrapping, fmt.Sprint(token))
		}
		if wraps {
			isRecord, err = false, s.value(depth+1)
		} else {
			err = s.decoder.Decode(&ignored{})
		}
		if err != nil {
			return err
		}
	}
	if _, err = s.decoder.Token(); err == nil && isRecord && !s.yield(s.Cut(s.leave(s.position())), nil) {
		return errStopped
	}
	return err
}

type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

// Unmarshal decodes a record of JSON, and blames the line of a value of the wrong type.
func Unmarshal[T any](r Record, into *T) error {
	err := json.Unmarshal(r.Data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r.BadAt(int(wrong.Offset), fmt.Errorf("%q cannot be a JSON %s", strings.ToLower(wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]), wrong.Value))
	}
	return err
}

// Scalar is a JSON string, number or boolean, as text. Other values are empty.
type Scalar string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[', 'n':
	default:
		*s = Scalar(data)
	}
	return nil
}

// Offset is a whole number, which some programs write as "12" or 12.0.
type Offset int

// UnmarshalJSON implements json.Unmarshaler.
func (o *Offset) UnmarshalJSON(data []byte) error {
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.Trim(string(data), `" `), ".0"), 10, 32)
	if err != nil {
		return fmt.Errorf("%.20s is no offset or length", data)
	}
	*o = Offset(n)
	return nil
}
