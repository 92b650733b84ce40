package tabletest

import (
	"math/rand/v2"
	"sync"
)

// A lockedSource makes a source safe for concurrent use.
type lockedSource struct {
	mu     sync.Mutex
	source rand.Source
}

func (s *lockedSource) Uint64() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.source.Uint64()
}
