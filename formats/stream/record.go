package stream

import (
	"bytes"
	"fmt"

	jsoniter "github.com/json-iterator/go"

	"github.com/evpipe/evpipe/lib/doc"
)

// Version is the version of the stream format, which heads and error records carry.
const Version = 1

const (
	recordStart = `{"evpipe":`
	headKind    = "model"
	errorKind   = "error"
)

// record is one line of the form {"evpipe": kind, "version": n, "value": ...}.
type record struct {
	kind    string
	version int
	line    []byte
	where   string
}

// Upstream is the failure of an earlier tool in the pipe.
type Upstream struct {
	Tool    string `json:"tool"`
	Message string `json:"message"`
}

func (u *Upstream) Error() string { return u.Tool + " failed earlier in the pipe: " + u.Message }

// ErrorRecord is the line with which a failing tool ends its output.
func ErrorRecord(failure *Upstream) []byte {
	rec, _ := newRecord(errorKind, Version, failure) // two strings always encode
	return append(rec.line, '\n')
}

func isRecord(line []byte) bool { return bytes.HasPrefix(line, []byte(recordStart)) }

func newRecord[T any](kind string, version int, value T) (*record, error) {
	s := jsoniter.NewStream(codec, nil, 512)
	s.WriteRaw(fmt.Sprintf(`%s%q,"version":%d,"value":`, recordStart, kind, version))
	s.WriteVal(value)
	s.WriteObjectEnd()
	return &record{kind: kind, version: version, line: s.Buffer()}, s.Error
}

// record reads the envelope of a line. An error record becomes its error.
func (r *Reader) record(line []byte) (*record, error) {
	rec := &record{
		kind:    codec.Get(line, "evpipe").ToString(),
		version: codec.Get(line, "version").ToInt(),
		line:    line,
		where:   r.Where(),
	}
	if rec.kind != errorKind {
		return rec, nil
	}
	failure := &Upstream{}
	if err := decodeRecord(rec, Version, failure); err != nil {
		return nil, err
	}
	return nil, failure
}

func decodeRecord[T any](rec *record, version int, into T) error {
	if rec.version > version {
		return fmt.Errorf("%s: the %s record has version %d, and this evpipe reads up to %d: upgrade evpipe", rec.where, rec.kind, rec.version, version)
	}
	envelope := struct {
		Value T `json:"value"`
	}{into}
	if err := codec.Unmarshal(rec.line, &envelope); err != nil {
		return fmt.Errorf("%s: the %s record is damaged or cut short: %w", rec.where, rec.kind, brief(err))
	}
	return nil
}

func (rec *record) load(into doc.Record) error {
	if err := decodeRecord(rec, into.Kind().Version, into); err != nil {
		return err
	}
	if err := into.Prepare(); err != nil {
		return fmt.Errorf("%s: the %s record cannot be used: %w", rec.where, rec.kind, err)
	}
	return nil
}
