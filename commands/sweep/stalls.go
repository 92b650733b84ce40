package sweep

import (
	"sync"
	"time"
)

// stall is the gap between rounds which means that the host was asleep, or
// that the database was keeping players waiting too.
const stall = 2 * time.Second

// A stallDetector notices outages of the host and the database, by the rounds failing
// or falling silent. The start of the process counts as the end of one.
type stallDetector struct {
	mu sync.Mutex
	// Both are by the wall clock, which runs on while the host sleeps.
	last, steadySince time.Time
}

// observe notes that a round has used the database, and whether that worked.
func (d *stallDetector) observe(worked bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now().Round(0)
	if !worked || now.Sub(d.last).Abs() > stall {
		d.steadySince = now
	}
	d.last = now
}

// steady returns how long the rounds have run without a break.
func (d *stallDetector) steady() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now().Round(0)
	if now.Sub(d.last).Abs() > stall {
		return 0
	}
	return now.Sub(d.steadySince)
}
