package bot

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
	// smallBody is far more than an interaction usually takes.
	smallBody = 64 << 10
	// Until their signatures have been checked, small bodies share maxUnverified bytes, and maxLarge larger ones are read at a time.
	maxUnverified = 16 << 20
	maxLarge      = 2
)

var errCrowdedOut = errors.New("too many bodies are arriving at once")

// unverified bounds the memory of requests that anyone may have sent. When that of the small
// ones is full, the one that has been arriving for longest is dropped: Discord's come in a
// moment, so no number of slow ones keeps them out.
type unverified struct {
	large chan struct{} // has a value for each large body being read

	mu     sync.Mutex
	held   int
	bodies list.List // of *body, the oldest first
}

// read appends r's body to signed. Call done once the result has been checked.
func (u *unverified) read(w http.ResponseWriter, r *http.Request, signed *bytes.Buffer) (done func(), err error) {
	from := http.MaxBytesReader(w, r.Body, maxBody)
	start := u.admit(from, func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) })
	if r.ContentLength <= smallBody { // or it is not known
		if n, err := signed.ReadFrom(io.LimitReader(start, smallBody+1)); err != nil || n <= smallBody {
			return start.done, err
		}
	}
	select {
	case u.large <- struct{}{}:
	case <-start.dropped:
		return start.done, errCrowdedOut
	case <-time.After(ResponseWindow):
		return start.done, errCrowdedOut
	}
	start.done()
	signed.Grow(maxBody + bytes.MinRead)
	_, err = signed.ReadFrom(from)
	return func() { <-u.large }, err
}

// A body is one request's, on its way in.
type body struct {
	from      io.Reader
	interrupt func()        // fails a Read that is waiting
	dropped   chan struct{} // closed with that

	all   *unverified
	place *list.Element // nil once it has left
	held  int
}

// admit returns a reader of from that counts against the limit until it is done.
func (u *unverified) admit(from io.Reader, interrupt func()) *body {
	u.mu.Lock()
	defer u.mu.Unlock()
	b := &body{from: from, interrupt: interrupt, dropped: make(chan struct{}), all: u}
	b.place = u.bodies.PushBack(b)
	return b
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.from.Read(p)
	u := b.all
	u.mu.Lock()
	defer u.mu.Unlock()
	if b.place != nil {
		b.held, u.held = b.held+n, u.held+n
	}
	for u.held > maxUnverified {
		oldest := u.bodies.Front().Value.(*body)
		oldest.leave()
		oldest.interrupt()
		close(oldest.dropped)
	}
	if b.place == nil {
		return 0, errCrowdedOut
	}
	return n, err
}

func (b *body) done() {
	b.all.mu.Lock()
	defer b.all.mu.Unlock()
	b.leave()
}

func (b *body) leave() {
	if b.place != nil {
		b.all.bodies.Remove(b.place)
		b.all.held, b.place = b.all.held-b.held, nil
	}
}
