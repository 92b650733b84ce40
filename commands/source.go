package commands

import (
	"crypto/rand"
	"encoding/binary"
)

// A systemSource draws from the system's random source. It has no state, so it is safe for concurrent use.
type systemSource struct{}

func (systemSource) Uint64() uint64 {
	var b [8]byte
	rand.Read(b[:]) // never fails
	return binary.LittleEndian.Uint64(b[:])
}
