package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database"
)

// Everywhere stands in for a server in the Erasure of a user who is to be forgotten.
const Everywhere ServerID = -1

// Everyone stands in for a user in the Erasure of a server that is to be forgotten.
// It is stored, and differs from every occupant that a seat can have.
const Everyone games.UserID = -3

// eraseBatch is how many rows one step of an erasure takes, so that no move waits long behind it.
const eraseBatch = 100

// An Erasure deletes a user's results and totals in one server. Their opponents
// keep their own, with a former player in the user's place. Everywhere, it also
// closes their running matches, and removes their ID from all that is stored but blocks.
// For Everyone, it closes the server's running matches, and deletes all that is stored about the server.
//
// It is written down first and then made in small steps, so a long history
// holds nobody up, and after a crash [Store.Erasures] finds what is left.
type Erasure struct {
	User   games.UserID
	Server ServerID
}

// StartErasure writes e down. A second delivery of the interaction that asked for it does not.
func (s *Store) StartErasure(ctx context.Context, e Erasure, interaction int64, now time.Time) error {
	err := s.write(ctx, func(q session) error {
		if err := (Tx{q}).Once(interaction, 0, nil, now); err != nil {
			return err
		}
		return q.noteErasure(e)
	})
	if errors.Is(err, ErrDuplicate) {
		return nil
	}
	return err
}

// Forget writes e down and finishes it, for a caller that has no interaction.
func (s *Store) Forget(ctx context.Context, e Erasure, now time.Time) error {
	if err := s.write(ctx, func(q session) error { return q.noteErasure(e) }); err != nil {
		return err
	}
	return s.Erase(ctx, e, now)
}

func (q session) noteErasure(e Erasure) error {
	err := q.Exec(`INSERT INTO erasures (user_id, server_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, e.User, e.Server)
	if err != nil || !q.SQLite {
		return err
	}
	return q.Exec(`INSERT INTO deletions (digest, times) VALUES ($1, 1)
		ON CONFLICT (digest) DO UPDATE SET times = times + 1`, e.digest())
}

// Erasures lists the erasures that have been started and not finished.
func (s *Store) Erasures(ctx context.Context) ([]Erasure, error) {
	return database.Rows[Erasure](s.db.Read(ctx), `SELECT user_id AS "user", server_id AS server FROM erasures`)
}

// Erase takes the steps of e until it is finished, or ctx ends. Any number of callers may do so at once.
func (s *Store) Erase(ctx context.Context, e Erasure, now time.Time) (err error) {
	if e.User == Everyone {
		err = s.eraseServer(ctx, e, now)
	} else {
		err = s.takeSteps(ctx, e, func(q session) (bool, error) { return q.eraseStep(e, now) })
	}
	if err != nil && !errors.Is(err, errErased) {
		return err
	}
	return s.db.EmptyLog()
}

// errErased means that another caller has finished the erasure. What has been stored since is new, and must stay.
var errErased = errors.New("the erasure is finished")

// takeSteps repeats a step of e, each time in a transaction of its own, for as long as it reports that there is more.
func (s *Store) takeSteps(ctx context.Context, e Erasure, step func(session) (more bool, err error)) error {
	for more := true; more; {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.write(ctx, func(q session) error {
			// This update changes nothing. It locks the erasure's row, so that two callers take turns.
			err := q.ExecOrFail(errErased, `UPDATE erasures SET user_id = user_id
				WHERE user_id = $1 AND server_id = $2`, e.User, e.Server)
			if err != nil {
				return err
			}
			more, err = step(q)
			return err
		})
		if errors.Is(err, ErrConflict) {
			more = true // someone has moved in a match that the step was closing, so take the step again
		} else if err != nil {
			return err
		}
	}
	return nil
}

// eraseStep takes the next step of the erasure of a user, and reports whether there may be another.
// The steps go through the user's matches, then their results, and last their totals.
func (q session) eraseStep(e Erasure, now time.Time) (more bool, err error) {
	if e.Server == Everywhere {
		more, err = q.removeFromMatches(e.User, now)
		if more || err != nil {
			return more, err
		}
	}
	more, err = q.deleteResults(e)
	if more || err != nil {
		return more, err
	}
	return q.deleteTotals(e)
}

// serverRange returns the lowest and the highest ID of the servers that e covers.
func (e Erasure) serverRange() (first, last ServerID) {
	if e.Server == Everywhere {
		return 0, math.MaxInt64
	}
	return e.Server, e.Server
}

// removeFromMatches removes user from one running match, or else from a batch of finished ones.
// It reports whether it found any.
func (q session) removeFromMatches(user games.UserID, now time.Time) (found bool, err error) {
	// With a LIMIT, PostgreSQL would expect an early hit in a long history, and read the whole table for none.
	running, err := column[games.MatchID](q, `SELECT match_id FROM participants WHERE user_id = $1 AND running = 1`, user)
	if err != nil {
		return false, err
	}
	if len(running) > 0 {
		return true, q.removeFromRunning(user, running[0], now)
	}
	finished, err := column[games.MatchID](q, `SELECT match_id FROM participants
		WHERE user_id = $1 LIMIT $2`, user, eraseBatch)
	if err != nil || len(finished) == 0 {
		return false, err
	}
	return true, q.anonymize(user, finished...)
}

// removeFromRunning removes user from a running match, by the rules of its game.
func (q session) removeFromRunning(user games.UserID, id games.MatchID, now time.Time) error {
	m, err := q.load(id)
	if errors.Is(err, ErrDamaged) {
		return q.anonymize(user, id) // a damaged match cannot be closed, but the user's ID must still go
	}
	if err != nil {
		return err
	}
	m.Forget(user)
	m.Note(board.Changed{At: now})
	if err := q.save(m, now); err != nil {
		return err
	}
	if m.Setup.Day == 0 {
		return nil // keep the match's channel, because the sweep has yet to redraw its board
	}
	return q.anonymize(user, id) // a daily game also has its player's ID in a column of matches
}

// anonymize removes from the given matches everything that identifies user.
func (q session) anonymize(user games.UserID, ids ...games.MatchID) error {
	encodedIDs := encodeIDs(ids)
	err := q.Exec(`UPDATE matches SET version = version + 1, daily_player_id = NULL, challenger_id = NULL
		WHERE id`+q.isListed(), encodedIDs)
	if err != nil {
		return err
	}

	// Clear the channel and the messages of a match in a direct message, because they identify its user too.
	// Skip a race that is still running, which needs them for its other players.
	erasedBoard, err := json.Marshal(board.State{}.After(board.Erased{}))
	if err != nil {
		return err
	}
	err = q.Exec(`UPDATE matches SET channel_id = 0, board = $2, due_at = NULL
		WHERE id`+q.isListed()+` AND server_id = 0 AND deadline IS NULL`, encodedIDs, string(erasedBoard))
	if err != nil {
		return err
	}

	// The + 0 keeps the planner from using the index on user_id, which would read the user's whole history.
	return q.Exec(`UPDATE participants SET user_id = $3, running = 0
		WHERE match_id`+q.isListed()+` AND user_id + 0 = $2`, encodedIDs, user, games.Forgotten)
}

const (
	// resultKey is the primary key of the results table.
	resultKey = `user_id, server_id, opponent_id, game, outcome, match_id`
	// resultsAgainst selects one user's results against one opponent in one server.
	resultsAgainst = ` FROM results WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 `
)

// deleteResults works on the user's results against one opponent, and reports whether it found any.
// It anonymizes a batch of the opponent's results, or, once none is left, deletes a batch of the user's.
//
// The opponent's results go first, because they can be found only through the user's own.
func (q session) deleteResults(e Erasure) (found bool, err error) {
	var (
		server   ServerID
		opponent games.UserID
	)
	first, last := e.serverRange()
	err = q.Each(func(rows *sql.Rows) error {
		found = true
		return rows.Scan(&server, &opponent)
	}, `SELECT server_id, opponent_id FROM results WHERE user_id = $1 AND server_id BETWEEN $2 AND $3
		ORDER BY server_id, opponent_id LIMIT 1`, e.User, first, last)
	if err != nil || !found {
		return false, err
	}
	if opponent.IsPerson() {
		if err := q.lockUser(min(e.User, opponent)); err != nil {
			return false, err
		}
		if err := q.lockUser(max(e.User, opponent)); err != nil {
			return false, err
		}
		anonymized, err := q.anonymizeOpponent(opponent, server, e.User)
		if anonymized || err != nil {
			return anonymized, err
		}
	}
	return true, q.Exec(`DELETE FROM results WHERE (`+resultKey+`) IN (
		SELECT `+resultKey+resultsAgainst+`ORDER BY game, outcome, match_id LIMIT $4)`,
		e.User, server, opponent, eraseBatch)
}

// anonymizeOpponent replaces erased with games.Forgotten in a batch of user's results,
// all of one game and season. It reports whether it found any.
//
// All forgotten opponents count as one, so this can change how many people user has beaten.
// It corrects the present season's standing by the difference, because a recount would read their whole history.
func (q session) anonymizeOpponent(user games.UserID, server ServerID, erased games.UserID) (found bool, err error) {
	var (
		game   games.Game
		season int
	)
	err = q.Each(func(rows *sql.Rows) error {
		found = true
		return rows.Scan(&game, &season)
	}, `SELECT game, season`+resultsAgainst+`ORDER BY game, outcome, match_id LIMIT 1`, user, server, erased)
	if err != nil || !found {
		return false, err
	}
	countBeaten := func() (int, error) {
		beatErased, err := q.hasBeaten(user, server, erased, game, season)
		if err != nil {
			return 0, err
		}
		beatForgotten, err := q.hasBeaten(user, server, games.Forgotten, game, season)
		return oneIf(beatErased) + oneIf(beatForgotten), err
	}
	before, err := countBeaten()
	if err != nil {
		return false, err
	}
	err = q.Exec(`UPDATE results SET opponent_id = $7 WHERE (`+resultKey+`) IN (
		SELECT `+resultKey+resultsAgainst+`AND game = $4 AND season = $5 ORDER BY outcome, match_id LIMIT $6)`,
		user, server, erased, game, season, eraseBatch, games.Forgotten)
	if err != nil {
		return false, err
	}
	after, err := countBeaten()
	if err != nil || after == before {
		return true, err
	}
	return true, q.Exec(`UPDATE standings SET beaten = beaten + $5
		WHERE user_id = $1 AND server_id = $2 AND season = $3 AND game = $4
		AND season NOT IN (SELECT season FROM seasons WHERE server_id = $2)`, user, server, season, game, after-before)
}

// deleteTotals deletes the user's remaining rows, and the erasure itself. If a match of theirs has
// ended since the previous step, it deletes nothing and reports true, so that the new result goes first.
func (q session) deleteTotals(e Erasure) (more bool, err error) {
	const where = ` WHERE user_id = $1 AND server_id BETWEEN $2 AND $3`
	first, last := e.serverRange()
	if err := q.lockUser(e.User); err != nil {
		return false, err
	}
	more, err = value[bool](q, `SELECT EXISTS (SELECT 1 FROM results`+where+`)`, e.User, first, last)
	if more || err != nil {
		return more, err
	}
	if e.Server == Everywhere {
		if err := q.keepPastPlaces(e.User); err != nil {
			return false, err
		}
	}
	for _, table := range []string{"records", "standings"} {
		if err := q.Exec(`DELETE FROM `+table+where, e.User, first, last); err != nil {
			return false, err
		}
	}
	if e.Server == Everywhere {
		if err := q.Exec(`DELETE FROM muted WHERE user_id = $1`, e.User); err != nil {
			return false, err
		}
		if err := q.Exec(`DELETE FROM pings WHERE invited_id = $1`, e.User); err != nil {
			return false, err
		}
		if err := q.NoteLeftovers(); err != nil {
			return false, err
		}
	}
	return false, q.Exec(`DELETE FROM erasures WHERE user_id = $1 AND server_id = $2`, e.User, e.Server)
}
