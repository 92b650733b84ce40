package bot

import (
	"sync"
	"time"
)

const (
	// crowdRate is how many late interactions a second show that the bot is behind. Fewer are put down to the network.
	crowdRate = 200
	// crowdSize is how many must come over and above that rate. The gauge holds twice as many,
	// so that a crowd is still known as one after a short lull.
	crowdSize = 100
)

// A crowdGauge counts late interactions, as a bucket that leaks crowdRate of them a second. The zero value is empty.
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
	g.level, g.at = min(max(g.level-leaked, 0)+1, 2*crowdSize), now
	return g.level > crowdSize
}
