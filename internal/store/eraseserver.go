package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"recess/games"
	"recess/internal/board"
)

// endedLongAgo is the ended_at of a match that is kept only until its board is closed. See [Store.Prune].
const endedLongAgo = 0

// eraseServer takes the steps of an erasure of Everyone: first the server's matches, then its
// players' records, and last the server's own rows.
//
// No index leads from a server to its matches or its players, so they are listed by a read, which holds up no move.
// People may play meanwhile, so the lists are made again until both are empty.
func (s *Store) eraseServer(ctx context.Context, e Erasure, now time.Time) error {
	for {
		matches, err := column[games.MatchID](s.read(ctx), `SELECT id FROM matches WHERE server_id = $1`, e.Server)
		if err != nil {
			return err
		}
		players, err := column[games.UserID](s.read(ctx), `SELECT user_id FROM results WHERE server_id = $1
			UNION SELECT user_id FROM records WHERE server_id = $1
			UNION SELECT user_id FROM standings WHERE server_id = $1`, e.Server)
		if err != nil {
			return err
		}
		if len(matches) == 0 && len(players) == 0 {
			return s.takeSteps(ctx, e, func(q session) (bool, error) { return false, q.deleteServer(e) })
		}
		for batch := range slices.Chunk(matches, eraseBatch) {
			err := s.takeSteps(ctx, e, func(q session) (bool, error) { return q.removeMatches(batch, now) })
			if err != nil {
				return err
			}
		}
		slices.Sort(players) // the order in which their locks are to be taken
		for batch := range slices.Chunk(players, eraseBatch) {
			err := s.takeSteps(ctx, e, func(q session) (bool, error) { return q.deleteRecords(batch, e.Server) })
			if err != nil {
				return err
			}
		}
	}
}

// removeMatches closes one of the given matches that is running, and reports true. Once none is, it deletes them.
//
// A match whose board has yet to show its end cannot go, because the sweep needs its channel and its messages.
// It loses its server and its players now, and is pruned when the sweep is done with it.
func (q session) removeMatches(ids []games.MatchID, now time.Time) (more bool, err error) {
	listed, encodedIDs := q.isListed(), encodeIDs(ids)
	running, err := value[games.MatchID](q, `SELECT id FROM matches WHERE id`+listed+` AND ended_at IS NULL LIMIT 1`,
		encodedIDs)
	if err != nil {
		return false, err
	}
	if running != 0 {
		return true, q.closeMatch(running, now)
	}

	// Raising the version makes any save that is in flight meet a conflict.
	err = q.Exec(`UPDATE matches SET version = version + 1, server_id = 0, daily_player_id = NULL, ended_at = $2
		WHERE id`+listed, encodedIDs, endedLongAgo)
	if err != nil {
		return false, err
	}
	err = q.Exec(`UPDATE participants SET user_id = $2 WHERE match_id`+listed+` AND user_id + 0 > 0`,
		encodedIDs, games.Forgotten)
	if err != nil {
		return false, err
	}
	err = q.Exec(`DELETE FROM posts WHERE channel_id IN (SELECT channel_id FROM matches WHERE id`+listed+`)`, encodedIDs)
	if err != nil {
		return false, err
	}
	settled, err := column[games.MatchID](q, `SELECT id FROM matches WHERE id`+listed+` AND due_at IS NULL`, encodedIDs)
	if err != nil || len(settled) == 0 {
		return false, err
	}
	return false, q.deleteMatches(settled...)
}

// closeMatch ends a running match with no result, and has the sweep show that.
func (q session) closeMatch(id games.MatchID, now time.Time) error {
	m, err := q.load(id)
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrNotFound) {
		return q.deleteMatches(id) // its board cannot be drawn
	}
	if err != nil {
		return err
	}
	m.End(games.Result{Ending: games.Deleted})
	m.Note(board.Changed{At: now})
	return q.save(m, now)
}

func (q session) deleteMatches(ids ...games.MatchID) error {
	if err := q.Exec(`DELETE FROM matches WHERE id`+q.isListed(), encodeIDs(ids)); err != nil {
		return err
	}
	return q.Exec(`DELETE FROM participants WHERE match_id`+q.isListed(), encodeIDs(ids))
}

// deleteRecords deletes a batch of some players' results in a server, and reports whether there
// may be more. With the last of them it deletes the players' totals there.
func (q session) deleteRecords(players []games.UserID, server ServerID) (more bool, err error) {
	theirs, encodedIDs := ` WHERE user_id`+q.isListed()+` AND server_id = $2`, encodeIDs(players)
	if !q.SQLite {
		// Without their locks, a match that is ending could read the totals now and write them back afterwards.
		if err := q.Exec(`SELECT pg_advisory_xact_lock(id) FROM unnest(`+postgresIDs+`) AS players (id)`, encodedIDs); err != nil {
			return false, err
		}
	}
	const batch = 5 * eraseBatch
	deleted, err := q.ExecCount(`DELETE FROM results WHERE (`+resultKey+`) IN (
		SELECT `+resultKey+` FROM results`+theirs+` LIMIT $3)`, encodedIDs, server, batch)
	if err != nil || deleted == batch {
		return true, err
	}
	if err := q.Exec(`DELETE FROM records`+theirs, encodedIDs, server); err != nil {
		return false, err
	}
	return false, q.Exec(`DELETE FROM standings`+theirs, encodedIDs, server)
}

// deleteServer deletes the rows that are the server's own, and the erasure itself.
func (q session) deleteServer(e Erasure) error {
	for _, table := range []string{"servers", "blocks", "seasons", "turnouts", "erasures"} {
		if err := q.Exec(`DELETE FROM `+table+` WHERE server_id = $1`, e.Server); err != nil {
			return err
		}
	}
	return q.NoteLeftovers()
}
