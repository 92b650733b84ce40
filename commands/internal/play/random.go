package play

import (
	crypto "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
)

// Unpredictable deals secrets and makes the computer's choices. Its source has
// no state, so it is safe for concurrent use.
var Unpredictable = rand.New(systemSource{})

type systemSource struct{}

func (systemSource) Uint64() uint64 {
	var b [8]byte
	crypto.Read(b[:]) // never fails
	return binary.LittleEndian.Uint64(b[:])
}
