package bot

import (
	"sync"
	"time"
)

// crowdRate is how many late interactions a second show that the bot is behind. Fewer are put down to the network.
const crowdRate = 200

// A crowdGauge counts late interactions, as a bucket that leaks crowdRate of them a second. The zero value is empty.
//
// It is needed because a bot that is short of CPU falls behind before its queue: in the socket, or in the scheduler.
type crowdGauge struct {
	mu    sync.Mutex
	level float64
	at    time.Time
}

// noteLate counts one, and reports whether it is part of a crowd.
func (g *crowdGauge) noteLate(now time.Time) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	leaked := now.Sub(g.at).Seconds() * crowdRate
	g.level, g.at = min(max(g.level-leaked, 0)+1, crowdRate), now
	return g.level > crowdRate/2
}
