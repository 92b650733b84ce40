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
)

// Everywhere stands in for a server in the Erasure of a user who is to be forgotten.
const Everywhere ServerID = -1

// eraseBatch is how many rows one step of an erasure takes, so that no move waits long behind it.
const eraseBatch = 100

// An Erasure deletes a user's results and totals in one server. Their opponents
// keep their own, with a former player in the user's place. Everywhere, it also
// closes their running matches, and removes their ID from all that is stored but blocks.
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
		return q.exec(`INSERT INTO erasures (user_id, server_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, e.User, e.Server)
	})
	if errors.Is(err, ErrDuplicate) {
		return nil
	}
	return err
}

// Erasures lists those that have been started and not finished.
func (s *Store) Erasures(ctx context.Context) (found []Erasure, err error) {
	err = s.read(ctx).each(func(rows *sql.Rows) error {
		var e Erasure
		err := rows.Scan(&e.User, &e.Server)
		found = append(found, e)
		return err
	}, `SELECT user_id, server_id FROM erasures`)
	return found, err
}

// Erase takes the steps of e until it is finished, or ctx ends. Any number of callers may do so at once.
func (s *Store) Erase(ctx context.Context, e Erasure, now time.Time) error {
	for more := true; more; {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.write(ctx, func(q session) (err error) {
			more, err = q.eraseSome(e, now)
			return err
		})
		if errors.Is(err, ErrConflict) {
			more = true // someone has moved in a match that was being closed
		} else if err != nil {
			return err
		}
	}
	if e.Server != Everywhere {
		return nil
	}
	return s.emptyLog(ctx)
}

// eraseSome takes the next step of e, and reports whether there may be another.
func (q session) eraseSome(e Erasure, now time.Time) (more bool, err error) {
	// The update also makes two callers take turns.
	pending, err := q.count(`UPDATE erasures SET user_id = user_id WHERE user_id = $1 AND server_id = $2`, e.User, e.Server)
	if err != nil || pending == 0 {
		return false, err
	}
	// The statements below take a range of servers: the one, or all.
	first, last := e.Server, e.Server
	if e.Server == Everywhere {
		if more, err = q.leaveMatches(e.User, now); more || err != nil {
			return more, err
		}
		first, last = 0, math.MaxInt64
	}
	if more, err = q.dropResults(e.User, first, last); more || err != nil {
		return more, err
	}
	return q.dropTotals(e, first, last)
}

// leaveMatches takes user out of one running match, or else out of a batch of finished ones.
func (q session) leaveMatches(user games.UserID, now time.Time) (more bool, err error) {
	running, err := value[games.MatchID](q, `SELECT match_id FROM participants WHERE user_id = $1 AND running = 1 LIMIT 1`, user)
	if err != nil {
		return false, err
	}
	if running != 0 {
		return true, q.leaveRunning(user, running, now)
	}
	finished, err := column[games.MatchID](q, `SELECT match_id FROM participants WHERE user_id = $1 LIMIT $2`, user, eraseBatch)
	if err != nil || len(finished) == 0 {
		return false, err
	}
	return true, q.unname(user, finished...)
}

func (q session) leaveRunning(user games.UserID, id games.MatchID, now time.Time) error {
	m, err := q.load(id)
	if errors.Is(err, ErrDamaged) {
		return q.unname(user, id) // it cannot be closed, but loses the ID like a finished one
	} else if err != nil {
		return err
	}
	m.Forget(user)
	m.Note(board.Changed{At: now})
	if err := q.save(m, now); err != nil || m.Setup.Day == 0 {
		return err // it keeps its channel, where its board has yet to be redrawn
	}
	return q.unname(user, id)
}

// unname removes whatever leads from some matches to a user.
func (q session) unname(user games.UserID, ids ...games.MatchID) error {
	err := q.exec(`UPDATE matches SET version = version + 1, daily_player_id = NULL, challenger_id = NULL
		WHERE id IN `+q.listed(), pack(ids))
	if err != nil {
		return err
	}
	// The channel of a direct message names its user as surely as their ID does. A race that is running still needs its own.
	erased, err := json.Marshal(board.State{}.After(board.Erased{}))
	if err != nil {
		return err
	}
	err = q.exec(`UPDATE matches SET channel_id = 0, board = $2, due_at = NULL
		WHERE id IN `+q.listed()+` AND server_id = 0 AND deadline IS NULL`, pack(ids), string(erased))
	if err != nil {
		return err
	}
	return q.exec(`UPDATE participants SET user_id = $3, running = 0 WHERE match_id IN `+q.listed()+` AND user_id + 0 = $2`,
		pack(ids), user, games.Forgotten) // the + 0 keeps the planner off the index of the user's whole history
}

// dropResults deletes a batch of user's results against one opponent, once that
// opponent's no longer name them. Two people's results mirror each other, so a
// user's own lead to all the others.
func (q session) dropResults(user games.UserID, first, last ServerID) (more bool, err error) {
	var (
		server   ServerID
		opponent games.UserID
	)
	err = q.each(func(rows *sql.Rows) error {
		more = true
		return rows.Scan(&server, &opponent)
	}, `SELECT server_id, opponent_id FROM results WHERE user_id = $1 AND server_id BETWEEN $2 AND $3
		ORDER BY server_id, opponent_id LIMIT 1`, user, first, last)
	if err != nil || !more {
		return false, err
	}
	if opponent.IsPerson() {
		if err := errors.Join(q.lock(min(user, opponent)), q.lock(max(user, opponent))); err != nil {
			return false, err
		}
		if more, err = q.renameOpponent(opponent, server, user); more || err != nil {
			return more, err
		}
	}
	return true, q.exec(`DELETE FROM results WHERE `+resultKey+` IN (SELECT user_id, server_id, opponent_id, game, outcome, match_id
		FROM results WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 ORDER BY game, outcome, match_id LIMIT $4)`, user, server, opponent, eraseBatch)
}

const resultKey = `(user_id, server_id, opponent_id, game, outcome, match_id)`

// renameOpponent puts a former player in place of leaver, in a batch of user's results of one
// game and season. It keeps user's count of people beaten true without reading their whole history.
func (q session) renameOpponent(user games.UserID, server ServerID, leaver games.UserID) (found bool, err error) {
	var (
		game   games.Game
		season int
	)
	const against = ` FROM results WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 `
	err = q.each(func(rows *sql.Rows) error {
		found = true
		return rows.Scan(&game, &season)
	}, `SELECT game, season`+against+`ORDER BY game, outcome, match_id LIMIT 1`, user, server, leaver)
	if err != nil || !found {
		return false, err
	}
	beaten := func() (int, error) {
		named, namedErr := q.hasBeaten(user, server, leaver, game, season)
		former, formerErr := q.hasBeaten(user, server, games.Forgotten, game, season)
		return named + former, errors.Join(namedErr, formerErr)
	}
	before, err := beaten()
	if err != nil {
		return false, err
	}
	err = q.exec(`UPDATE results SET opponent_id = $7 WHERE `+resultKey+` IN (SELECT user_id, server_id, opponent_id, game, outcome, match_id`+
		against+`AND game = $4 AND season = $5 ORDER BY outcome, match_id LIMIT $6)`, user, server, leaver, game, season, eraseBatch, games.Forgotten)
	if err != nil {
		return false, err
	}
	after, err := beaten()
	if err != nil || after == before {
		return true, err
	}
	return true, q.exec(`UPDATE standings SET beaten = beaten + $5 WHERE user_id = $1 AND server_id = $2 AND season = $3 AND game = $4`,
		user, server, season, game, after-before)
}

// dropTotals is the last step, unless a match of the user's has ended since the one before.
func (q session) dropTotals(e Erasure, first, last ServerID) (more bool, err error) {
	const own = ` WHERE user_id = $1 AND server_id BETWEEN $2 AND $3`
	if err := q.lock(e.User); err != nil {
		return false, err
	}
	if more, err = value[bool](q, `SELECT EXISTS (SELECT 1 FROM results`+own+`)`, e.User, first, last); more || err != nil {
		return more, err
	}
	for _, table := range []string{"records", "standings"} {
		if err := q.exec(`DELETE FROM `+table+own, e.User, first, last); err != nil {
			return false, err
		}
	}
	if e.Server == Everywhere {
		for _, rows := range []string{`muted WHERE user_id = $1`, `pings WHERE invited_id = $1 OR inviter_id = $1`} {
			if err := q.exec(`DELETE FROM `+rows, e.User); err != nil {
				return false, err
			}
		}
	}
	return false, q.exec(`DELETE FROM erasures WHERE user_id = $1 AND server_id = $2`, e.User, e.Server)
}
