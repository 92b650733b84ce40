package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"recess/games"
	"recess/internal/database"
)

// A session runs the statements of one call to the store.
type session struct {
	database.Session
	// finished collects the games for [Store.OnFinish]. It is nil outside a transaction, where no match can end.
	finished *[]games.Game
}

// read returns a session for queries outside a transaction.
func (s *Store) read(ctx context.Context) session { return session{Session: s.db.Read(ctx)} }

// write runs change in a transaction, and commits it unless change fails.
func (s *Store) write(ctx context.Context, change func(session) error) error {
	var finished []games.Game
	err := s.db.Write(ctx, func(q database.Session) error { return change(session{q, &finished}) })
	if err == nil && s.OnFinish != nil {
		for _, game := range finished {
			s.OnFinish(game)
		}
	}
	return err
}

// nullUnless returns n if valid is true, and otherwise NULL. A NULL keeps a row out of a partial index.
func nullUnless[N ~int | ~int64](valid bool, n N) sql.NullInt64 {
	return sql.NullInt64{Int64: int64(n), Valid: valid}
}

// oneIf returns 1 for true and 0 for false, which is how both schemas store a flag.
func oneIf(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

// isListed returns the condition, to follow a column's name, that it is one of the IDs in $1. Pass $1 through
// [encodeIDs]. The statement's text is then the same for any number of IDs, so it is prepared only once.
func (q session) isListed() string {
	if q.SQLite {
		return ` IN (SELECT value FROM json_each($1))`
	}
	return ` = ANY (` + postgresIDs + `)` // with IN, the planner may read the whole table
}

// postgresIDs is the IDs in $1, as an array.
const postgresIDs = `ARRAY(SELECT CAST(value AS BIGINT) FROM json_array_elements_text($1))`

// encodeIDs returns ids as the JSON array that [session.isListed] reads.
func encodeIDs[ID ~int64](ids []ID) string {
	encoded, _ := json.Marshal(ids) // numbers cannot fail
	return string(encoded)
}

// lockUser takes a user's advisory lock until the transaction ends. Take it before reading rows of
// theirs that the transaction will write. To avoid a deadlock, lock several users in order of ID.
// On SQLite it does nothing, because there is only one writer.
func (q session) lockUser(user games.UserID) error {
	if q.SQLite {
		return nil
	}
	return q.Exec(`SELECT pg_advisory_xact_lock($1)`, user)
}

func column[T any](q session, query string, args ...any) ([]T, error) {
	return database.Column[T](q.Session, query, args...)
}

func value[T any](q session, query string, args ...any) (T, error) {
	return database.Value[T](q.Session, query, args...)
}
