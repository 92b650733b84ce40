package signature

import (
	"bytes"
	"container/list"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	maxBodyBytes = 1 << 20
	// smallBodyBytes divides small bodies from large ones. It is far more than an interaction usually takes.
	smallBodyBytes = 64 << 10
	// smallBudgetBytes is the memory that all small bodies share.
	smallBudgetBytes = 16 << 20
	// maxLargeBodies is how many large bodies are read at a time.
	maxLargeBodies = 2
	// maxLargeWait is how long a large body waits for its turn. By then Discord has stopped waiting for a response.
	maxLargeWait = 3 * time.Second
)

var errTooManyBodies = errors.New("too many bodies are arriving at once")

// A bodyLimiter bounds the memory of the request bodies whose signatures have not been checked yet.
//
// When small bodies exceed their budget, the one that has been arriving for longest is evicted. Discord's bodies
// arrive in a moment, so no number of slow senders can keep them out.
type bodyLimiter struct {
	largeSlots chan struct{} // has a value for each large body that is being read

	mu         sync.Mutex
	smallBytes int       // read so far by all of smallReads
	smallReads list.List // of *trackedBody, the oldest first
}

func newBodyLimiter() *bodyLimiter {
	return &bodyLimiter{largeSlots: make(chan struct{}, maxLargeBodies)}
}

// read appends the body of r to buffer. Even after an error, the caller must call release once it has finished
// checking the buffer.
func (l *bodyLimiter) read(w http.ResponseWriter, r *http.Request, buffer *bytes.Buffer) (release func(), err error) {
	source := http.MaxBytesReader(w, r.Body, maxBodyBytes)
	body := l.track(w, source)
	// A body of unknown length has ContentLength -1. It counts as small until more than smallBodyBytes have come.
	if r.ContentLength <= smallBodyBytes {
		n, err := buffer.ReadFrom(io.LimitReader(body, smallBodyBytes+1))
		if err != nil || n <= smallBodyBytes {
			return body.release, err
		}
	}

	select {
	case l.largeSlots <- struct{}{}:
	case <-body.evicted:
		return body.release, errTooManyBodies
	case <-time.After(maxLargeWait):
		return body.release, errTooManyBodies
	}
	body.release() // the slot accounts for its memory from here on
	buffer.Grow(maxBodyBytes + bytes.MinRead)
	_, err = buffer.ReadFrom(source)
	return func() { <-l.largeSlots }, err
}

// A trackedBody is a reader whose bytes count against the budget of small bodies until it is released.
type trackedBody struct {
	limiter *bodyLimiter
	source  io.Reader
	writer  http.ResponseWriter // of the same request, for interrupting a Read
	evicted chan struct{}       // closed on eviction

	// These are guarded by limiter.mu.
	element *list.Element // in limiter.smallReads; nil once released or evicted
	bytes   int           // read so far
}

func (l *bodyLimiter) track(w http.ResponseWriter, source io.Reader) *trackedBody {
	l.mu.Lock()
	defer l.mu.Unlock()
	body := &trackedBody{limiter: l, source: source, writer: w, evicted: make(chan struct{})}
	body.element = l.smallReads.PushBack(body)
	return body
}

// Read reads from the source, and evicts the oldest bodies if the budget is then exceeded. It fails if b itself has
// been evicted.
func (b *trackedBody) Read(p []byte) (int, error) {
	n, err := b.source.Read(p)
	l := b.limiter
	l.mu.Lock()
	defer l.mu.Unlock()
	if b.element != nil {
		b.bytes += n
		l.smallBytes += n
	}
	for l.smallBytes > smallBudgetBytes {
		oldest := l.smallReads.Front().Value.(*trackedBody)
		oldest.evict()
	}
	if b.element == nil {
		return 0, errTooManyBodies
	}
	return n, err
}

// evict takes b out of the budget, and makes its pending Read fail. The caller holds limiter.mu.
func (b *trackedBody) evict() {
	b.untrack()
	_ = http.NewResponseController(b.writer).SetReadDeadline(time.Now())
	close(b.evicted)
}

// release takes b out of the budget. It may be called more than once.
func (b *trackedBody) release() {
	b.limiter.mu.Lock()
	defer b.limiter.mu.Unlock()
	b.untrack()
}

// untrack is release for a caller that holds limiter.mu.
func (b *trackedBody) untrack() {
	if b.element == nil {
		return
	}
	b.limiter.smallReads.Remove(b.element)
	b.limiter.smallBytes -= b.bytes
	b.element = nil
}
