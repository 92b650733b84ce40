package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"recess/games"
)

// A Board is what is known of a match's public message.
type Board struct {
	Way
	Lag Lag
	Due time.Time // when it is next to be looked at, if not at the deadline; else zero
}

// A Way leads to a board, for edits that no click asks for.
type Way struct {
	Message int64  // 0 until it is known
	Token   string // of an interaction that was answered with the board; a credential
	TokenAt time.Time
}

// Exists reports whether w leads anywhere.
func (w Way) Exists() bool { return w.Message != 0 || w.Token != "" }

// A Lag says how far a board may be behind its match, and so what its players
// are owed. Each includes the ones before it. Their numbers are stored.
type Lag int

// The lags.
const (
	Current  Lag = iota
	Stale        // it needs an edit, but has shown whose turn it is
	Hindered     // and someone who clicked got no answer, so they need time to try again
	Unseen       // and it has not shown this turn, so the turn has not started
)

// A Report says what became of the latest replies about a match.
type Report struct {
	Match  games.MatchID
	Way    Way       // of the latest reply that Discord took as the board, if there was one
	Shown  int64     // the version that the board is known to have shown, or 0
	Due    time.Time // the board's Due, if Shown is still the match's version
	Missed Lag       // unless all went well
}

// Report records what became of replies, all at once. A board that has shown
// its match's latest version becomes Current. One that missed a reply falls due
// now; so does one that was given up on, when a new way to it turns up.
func (s *Store) Report(ctx context.Context, reports []Report, now time.Time) error {
	// Rows are taken in order of ID, so that two instances do not deadlock.
	slices.SortFunc(reports, func(a, b Report) int { return cmp.Compare(a.Match, b.Match) })
	var missed, taken [][]any
	for _, r := range reports {
		if r.Missed != Current {
			missed = append(missed, []any{r.Match, r.Missed})
		}
		if r.Way.Exists() {
			taken = append(taken, []any{r.Match, r.Shown, max(r.Due.UnixMilli(), 0), r.Way.Message, r.Way.TokenAt.UnixMilli(), r.Way.Token})
		}
	}
	return s.write(ctx, func(q session) error {
		// The version rises, so that neither an earlier reply's report nor a time-out under way can overrule this.
		err := q.updateEach(`UPDATE matches SET version = version + 1, edit_due = $2,
			board_lag = CASE WHEN board_lag < missed THEN missed ELSE board_lag END
			FROM (SELECT CAST(value ->> 0 AS BIGINT) AS match_id, CAST(value ->> 1 AS BIGINT) AS missed FROM %s($1)) AS report
			WHERE id = match_id`, missed, now)
		if err != nil {
			return err
		}
		// Reports from two instances come in any order, so an old one that lacks the message's ID must not erase it.
		return q.updateEach(`UPDATE matches SET token_at = taken_at,
			message_id = CASE WHEN message = 0 AND version <> shown THEN message_id ELSE message END,
			token = CASE WHEN ended_at IS NOT NULL AND (version = shown OR board_lag = 0) THEN '' ELSE taken END,
			board_lag = CASE WHEN version = shown THEN 0 ELSE board_lag END,
			edit_due = CASE WHEN version = shown THEN nullif(due, 0) WHEN board_lag > 0 THEN coalesce(edit_due, $2) ELSE edit_due END
			FROM (SELECT CAST(value ->> 0 AS BIGINT) AS match_id, CAST(value ->> 1 AS BIGINT) AS shown, CAST(value ->> 2 AS BIGINT) AS due,
				CAST(value ->> 3 AS BIGINT) AS message, CAST(value ->> 4 AS BIGINT) AS taken_at, value ->> 5 AS taken FROM %s($1)) AS report
			WHERE id = match_id`, taken, now)
	})
}

// updateEach runs one statement for all of rows, since a statement for each would
// cost a round trip each. The rows are its $1, as JSON, and its %s unpacks them.
func (q session) updateEach(statement string, rows [][]any, now time.Time) error {
	if len(rows) == 0 {
		return nil
	}
	packed, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	return q.exec(fmt.Sprintf(statement, q.unpacker()), string(packed), now.UnixMilli())
}

// Reported returns, for each of the matches, the way to its board and the
// version that it shows if it is Current: all that earlier reports have left.
func (s *Store) Reported(ctx context.Context, ids []games.MatchID) (map[games.MatchID]Report, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	q, found := s.read(ctx), map[games.MatchID]Report{}
	return found, q.each(func(rows *sql.Rows) error {
		var (
			r       Report
			tokenAt int64
		)
		err := rows.Scan(&r.Match, &r.Way.Message, &r.Way.Token, &tokenAt, &r.Shown)
		r.Way.TokenAt = time.UnixMilli(tokenAt)
		found[r.Match] = r
		return err
	}, `SELECT id, message_id, token, token_at, CASE WHEN board_lag = 0 THEN version ELSE 0 END FROM matches
		WHERE id IN `+q.listed(), pack(ids))
}

// ClaimDue takes up to limit matches whose board is due or whose deadline has
// passed, and makes them due at until. That keeps other instances off them, and
// brings them up again if the caller dies. It always takes the database's write
// lock, so it fails whenever a move would.
func (s *Store) ClaimDue(ctx context.Context, now, until time.Time, limit int) (claimed []games.MatchID, err error) {
	err = s.write(ctx, func(q session) error {
		lock := " FOR UPDATE SKIP LOCKED"
		if q.sqlite {
			lock = ""
		}
		for _, due := range []string{`edit_due <= $1 ORDER BY edit_due`, `deadline <= $1 AND edit_due IS NULL ORDER BY deadline`} {
			ids, err := column[games.MatchID](q, `UPDATE matches SET edit_due = $3
				WHERE id IN (SELECT id FROM matches WHERE `+due+` LIMIT $2`+lock+`) RETURNING id`,
				now.UnixMilli(), limit-len(claimed), until.UnixMilli())
			if err != nil {
				return err
			}
			claimed = append(claimed, ids...)
		}
		return nil
	})
	return claimed, err
}

// Overtaken notes an edit of m's board that the match has moved on from. The board is
// due at the given time, and stale. If the edit showed a later deadline that stands, and
// has made up for the lag that m was loaded with; a greater one has come since, and stays.
func (s *Store) Overtaken(ctx context.Context, m *Match, due time.Time) error {
	return s.exec(ctx, `UPDATE matches SET version = version + 1, edit_due = $2,
		board_lag = CASE WHEN board_lag > $3 THEN board_lag ELSE $4 END,
		deadline = CASE WHEN deadline < $5 THEN $5 ELSE deadline END WHERE id = $1`,
		m.ID, due.UnixMilli(), m.stored.lag, Stale, m.Deadline.UnixMilli())
}

// SetDue makes a match's board due at the given time, without reading the match.
func (s *Store) SetDue(ctx context.Context, id games.MatchID, at time.Time) error {
	return s.exec(ctx, `UPDATE matches SET edit_due = $2 WHERE id = $1`, id, at.UnixMilli())
}
