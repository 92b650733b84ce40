package bot

import (
	"sync"
	"time"
)

// One interaction that had been answered already may only have been delivered twice. secondBotThreshold of them
// within secondBotWindow mean that another copy of the bot is answering.
const (
	secondBotThreshold = 3
	secondBotWindow    = 10 * time.Minute
)

// A secondBotDetector notices another process that answers interactions with the same bot token.
type secondBotDetector struct {
	mu          sync.Mutex
	windowStart time.Time
	count       int
}

// record counts an interaction that had been answered already. It reports true when the count reaches the threshold,
// which happens at most once in a window.
func (d *secondBotDetector) record() (detected bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.windowStart) > secondBotWindow {
		d.windowStart = time.Now()
		d.count = 0
	}
	d.count++
	return d.count == secondBotThreshold
}
