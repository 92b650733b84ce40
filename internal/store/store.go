// Package store has the queries that keep matches and records, in a file for each noun.
// Almost all of its SQL serves both SQLite and PostgreSQL.
package store

import (
	"errors"

	"recess/games"
	"recess/internal/database"
	"recess/internal/fifo"
)

// The errors that callers act on. Any other is a fault.
var (
	ErrNotFound = errors.New("no such match")
	// ErrConflict means that another write came first: load again and start over.
	ErrConflict = errors.New("the match changed meanwhile")
	// ErrDuplicate means that the interaction has made its write already.
	ErrDuplicate = errors.New("the interaction was delivered before")
	// ErrUnsure is a fault in the middle of a commit, which may have gone through.
	ErrUnsure = database.ErrUnsure
	// ErrDamaged means that one match cannot be read, although the database works.
	ErrDamaged = errors.New("the stored match is damaged")
)

// A ServerID names a Discord server. It is 0 in direct messages.
type ServerID int64

// A Store runs the games' queries on a database. It is safe for concurrent use.
type Store struct {
	// OnFinish, if it is set, is called for each match that this store has put into
	// someone's record, once that is committed. Set it before the first save.
	OnFinish func(games.Game)

	db         *database.DB
	matchLocks fifo.Locks // used only on PostgreSQL
}

// New returns the store in db, which stays the caller's to close.
func New(db *database.DB) *Store { return &Store{db: db} }
