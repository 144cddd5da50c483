package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/semaphore"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
)

const (
	// A worker takes documents until it has batchText bytes of text, or none is waiting.
	batchText = 96 << 10
	// window is how many bytes may be under way for each worker. An item counts as
	// no less than leastWeight, and as no more than lets a few of any size in.
	window      = 512 << 10
	leastWeight = 2 << 10
	mostWeight  = window / 4
	// mostBytes bounds the input that is under way, whatever the number of workers.
	mostBytes = 128 << 20
)

// job is one item and, once done is closed, what became of it.
type job[T any] struct {
	item       Item
	id, origin string // of its document
	result     T
	err        error
	done       chan struct{}
}

// queue passes each job to a worker, and in input order to whoever awaits it.
type queue[T any] struct {
	todo, ordered chan *job[T]
	room, memory  *semaphore.Weighted
	workers       int
}

func newQueue[T any](workers int) *queue[T] {
	most := workers * window / leastWeight
	return &queue[T]{
		todo: make(chan *job[T], most), ordered: make(chan *job[T], most), workers: workers,
		room: semaphore.NewWeighted(int64(workers * window)), memory: semaphore.NewWeighted(mostBytes),
	}
}

func (i Item) weight() int64 {
	size := len(i.Line)
	if i.Document != nil {
		size = len(i.Document.Text)
	} else if size == 0 {
		size = window / 64 // a guess, where the item is no line
	}
	return int64(min(max(size, leastWeight), mostWeight))
}

func (i Item) bytes() int64 { return int64(min(len(i.Line)+i.Held, mostBytes)) }

func (q *queue[T]) fill(ctx context.Context, items Items) {
	defer close(q.todo)
	defer close(q.ordered)
	for item, err := range guarded(items) {
		if q.room.Acquire(ctx, item.weight()) != nil || q.memory.Acquire(ctx, item.bytes()) != nil {
			return
		}
		j := &job[T]{item: item, err: err, done: make(chan struct{})}
		q.ordered <- j
		q.todo <- j
	}
}

func (q *queue[T]) await(j *job[T]) {
	<-j.done
	q.room.Release(j.item.weight())
	q.memory.Release(j.item.bytes())
}

func (q *queue[T]) work(stage doc.Stage, finish func(*doc.Document) (T, error)) {
	var jobs []*job[T] // of the batch, that are not done
	defer func() {
		if len(jobs) > 0 {
			jobs[0].err = bug(jobs[0].origin+" to "+jobs[len(jobs)-1].origin, recover())
			close(jobs[0].done)
		}
	}()
	for first := range q.todo {
		var docs []*doc.Document
		jobs, docs = q.batch(first, stage.Reads())
		errs := make([]error, len(docs))
		stage.ApplyAll(docs, errs)
		for i, j := range jobs {
			if errs[i] == nil {
				j.result, errs[i] = finish(docs[i])
			}
			j.err, jobs = blameDocument(docs[i], errs[i]), jobs[1:]
			close(j.done)
		}
	}
}

// bug words a panic. As an error it names its place, and fails the rest of the pipe.
func bug(where string, cause any) error {
	return fmt.Errorf("%s: a bug in evpipe: %v\n%s", where, cause, debug.Stack())
}

func blameDocument(d *doc.Document, err error) error {
	if _, modelsFault := errors.AsType[stream.Unusable](err); err == nil || modelsFault {
		return err
	}
	return &doc.BadInput{Where: d.Origin, Err: err}
}

// batch reads the documents of a job and of some that are waiting. It leaves the
// other workers their share, so that all end together.
func (q *queue[T]) batch(j *job[T], layers doc.Layer) (jobs []*job[T], docs []*doc.Document) {
	for text, share := 0, len(q.todo)/q.workers; j != nil; share-- {
		var d *doc.Document
		if j.err == nil {
			d, j.err = j.item.read(layers)
		}
		if j.err != nil {
			close(j.done)
		} else {
			j.id, j.origin = d.ID, d.Origin
			jobs, docs, text = append(jobs, j), append(docs, d), text+len(d.Text)
		}
		if j = nil; share > 0 && text < batchText {
			select {
			case j = <-q.todo:
			default:
			}
		}
	}
	return jobs, docs
}
