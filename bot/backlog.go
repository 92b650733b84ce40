package bot

import (
	"sync"
	"time"
)

// A backlog holds the moves that have arrived and are not answered yet. The zero value is empty.
type backlog struct {
	mu     sync.Mutex
	madeAt map[*Interaction]time.Time
}

// add notes a move that was of the given age when it arrived.
func (l *backlog) add(move *Interaction, age time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.madeAt == nil {
		l.madeAt = map[*Interaction]time.Time{}
	}
	// An age is an estimate, and one that is far too high must not hold every clock back.
	l.madeAt[move] = move.received.Add(-min(age, ResponseWindow))
}

// remove does nothing for an interaction that was not added.
func (l *backlog) remove(in *Interaction) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.madeAt, in)
}

// Backlog returns how long ago the oldest move was made that is still being answered, or 0 if there is none.
// A move leaves the backlog only after its receipt has been given, or [Bot.Calm] has started again for it.
func (b *Bot) Backlog() (oldest time.Duration) {
	b.backlog.mu.Lock()
	defer b.backlog.mu.Unlock()
	for _, madeAt := range b.backlog.madeAt {
		oldest = max(oldest, time.Since(madeAt))
	}
	return oldest
}
