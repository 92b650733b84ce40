package database

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
)

// An identity tells one database's copies from those of another whose file has the same name. It is a
// random number in the file's header, SQLite's application_id, which a copy keeps. It is 0 in what earlier releases wrote.
type identity int32

// mayBe reports whether two files may belong to one database.
func (i identity) mayBe(other identity) bool { return i == other || i == 0 || other == 0 }

func readIdentity(q Session) (identity, error) { return Value[identity](q, `PRAGMA application_id`) }

func (i identity) writeTo(q Session) error { return q.Exec(fmt.Sprint(`PRAGMA application_id = `, i)) }

// identify returns the identity of q's database, and gives it one if it has none.
func identify(q Session) (identity, error) {
	own, err := readIdentity(q)
	if err != nil || own != 0 {
		return own, err
	}
	own = identity(1 + rand.Int32N(math.MaxInt32))
	return own, own.writeTo(q)
}

// identityOf returns that of a copy, or 0 if it has no SQLite header to read it from. It must not be
// given a file that this process has open, since closing any handle drops the process's locks on it.
func identityOf(path string) identity {
	// These are fixed by SQLite's file format.
	const (
		magic  = "SQLite format 3\x00"
		offset = 68
	)
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	var header [offset + 4]byte
	if _, err := file.ReadAt(header[:], 0); err != nil || string(header[:len(magic)]) != magic {
		return 0
	}
	return identity(binary.BigEndian.Uint32(header[offset:]))
}
