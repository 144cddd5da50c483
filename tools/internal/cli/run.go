package cli

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
)

// idleAfter is how long a tool waits for a document before it flushes its output.
const idleAfter = 20 * time.Millisecond

// Map applies a stage and then work to each document, on -j workers, and hands
// the results to use in input order. An error from the stage or from work is a
// bad document; one from use ends the run, unless it is a *doc.BadInput.
func Map[T any](e *Env, in *Input, stage doc.Stage, work func(*doc.Document) (T, error), use func(T) error) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	q := newQueue[T](e.Jobs)
	go q.fill(ctx, in.Items)
	for range e.Jobs {
		go q.work(stage, work)
	}
	return drain(e, q, in.repeats, use)
}

func drain[T any](e *Env, q *queue[T], ids *repeats, use func(T) error) error {
	step := e.Progress("documents", -1)
	idle := time.NewTimer(idleAfter)
	for {
		select {
		case <-idle.C:
			if err := e.Out.lockedFlush(false); err != nil {
				return err
			}
		case j, more := <-q.ordered:
			if !more {
				ids.report(e)
				return nil
			}
			q.await(j)
			err := j.err
			if err == nil {
				ids.add(j.id, j.origin)
				err = use(j.result)
			}
			if err = e.skip(err, j.item); err != nil {
				return err
			}
			step()
			idle.Reset(idleAfter)
		}
	}
}

// Each applies a stage to each document and hands them to use in input order.
func (e *Env) Each(in *Input, stage doc.Stage, use func(*doc.Document) error) error {
	return Map(e, in, stage, func(d *doc.Document) (*doc.Document, error) { return d, nil }, use)
}

// Collect applies a stage to each document and returns them all. It fails if
// they are fewer or more than the head of the input promised.
func (e *Env) Collect(in *Input, stage doc.Stage) ([]*doc.Document, error) {
	var docs []*doc.Document
	err := e.Each(in, stage, func(d *doc.Document) error {
		docs = append(docs, d)
		return nil
	})
	if n := len(docs) + e.skipped; err == nil && in.Head != nil && in.Head.Documents > 0 && n != in.Head.Documents {
		err = fmt.Errorf("the input has %d documents, but its head promises %d: it was cut short or edited", n, in.Head.Documents)
	}
	return docs, err
}

// Filter applies a stage to each document and writes them as a stream, after
// any model that stood at the head of the input.
func (e *Env) Filter(in *Input, stage doc.Stage) error {
	if in.Head != nil {
		if err := e.Out.WriteModel(in.Head, in.Head.Documents); err != nil {
			return err
		}
	}
	return e.Render(in, stage, stream.Append)
}

// mostPooled keeps the buffers of a few huge lines from staying for good.
const mostPooled = 16 << 20

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Render applies a stage to each document and writes what render appends for it.
func (e *Env) Render(in *Input, stage doc.Stage, render func([]byte, *doc.Document) ([]byte, error)) error {
	return Map(e, in, stage, func(d *doc.Document) (buf *[]byte, err error) {
		buf = buffers.Get().(*[]byte)
		*buf, err = render((*buf)[:0], d)
		return buf, err
	}, func(buf *[]byte) error {
		if cap(*buf) <= mostPooled {
			defer buffers.Put(buf)
		}
		_, err := e.Out.Write(*buf)
		return err
	})
}

// Replay makes an input of a model, which may be nil, and documents in memory.
func Replay(head *stream.Model, docs []*doc.Document) *Input {
	if head != nil {
		head.Documents = len(docs)
	}
	return &Input{Head: head, Items: func(yield func(Item, error) bool) {
		for _, d := range docs {
			if !yield(Item{Document: d}, nil) {
				return
			}
		}
	}}
}
