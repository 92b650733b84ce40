package bot

import (
	"container/list"
	"errors"
	"io"
	"sync"
)

// maxUnverified is how many bytes of requests may be held at once before their signatures have been checked.
const maxUnverified = 16 << 20

var errCrowdedOut = errors.New("too many bodies are arriving at once")

// unverified shares that memory out. When it is full, the body that has been arriving for
// longest is dropped: Discord's come in a moment, so no number of slow ones keeps them out.
type unverified struct {
	mu     sync.Mutex
	held   int
	bodies list.List // of *body, the oldest first
}

// A body is one request's, on its way in.
type body struct {
	from      io.Reader
	interrupt func() // fails a Read that is waiting

	all   *unverified
	place *list.Element // nil once it has left
	held  int
}

// admit returns a reader of from that counts against the limit until it is closed.
func (u *unverified) admit(from io.Reader, interrupt func()) io.ReadCloser {
	u.mu.Lock()
	defer u.mu.Unlock()
	b := &body{from: from, interrupt: interrupt, all: u}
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
	}
	if b.place == nil {
		return 0, errCrowdedOut
	}
	return n, err
}

func (b *body) Close() error {
	b.all.mu.Lock()
	defer b.all.mu.Unlock()
	b.leave()
	return nil
}

func (b *body) leave() {
	if b.place != nil {
		b.all.bodies.Remove(b.place)
		b.all.held, b.place = b.all.held-b.held, nil
	}
}
