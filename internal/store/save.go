package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"recess/games"
)

// MaxUnanswered is how many unanswered challenges one user may have out.
const MaxUnanswered = 5

// ErrTooManyChallenges refuses the challenge after MaxUnanswered.
const ErrTooManyChallenges games.Refusal = "too many unanswered challenges"

const pingInterval = 10 * time.Minute

// Save writes m as an interaction changed it. If that ended m, its results
// commit with it. A match that was not loaded is created.
//
// It fails with ErrConflict if m has been saved since it was loaded, or if a
// new m would be its channel's second game, its player's second of the day or
// a second rematch.
func (s *Store) Save(ctx context.Context, m *Match, interaction int64, now time.Time) error {
	return s.write(ctx, func(q session) error {
		if err := q.once(interaction, m.ID, now); err != nil {
			return err
		}
		return q.save(m, now, false)
	})
}

// once notes that an interaction is writing, to the given match or to none. It
// fails with ErrDuplicate if it has before.
func (q session) once(interaction int64, match games.MatchID, now time.Time) error {
	return q.must(ErrDuplicate, `INSERT INTO interactions (id, match_id, at) VALUES ($1, $2, $3)
		ON CONFLICT DO NOTHING`, interaction, match, now.UnixMilli())
}

// SaveUnprompted is Save for a change that no response will show. A two-seat
// match is marked as needing an edit.
func (s *Store) SaveUnprompted(ctx context.Context, m *Match, now time.Time) error {
	return s.write(ctx, func(q session) error { return q.save(m, now, m.Game.HasTwoSeats()) })
}

func (q session) save(m *Match, now time.Time, needsEdit bool) error {
	state, err := json.Marshal(&m.Match)
	if err != nil {
		return err
	}
	if m.Over() && !needsEdit {
		m.Board.Token = ""
	}
	// $1 to $10 of both statements.
	args := []any{
		m.ID, m.version, string(state), m.Touched.UnixMilli(),
		when(!m.Over(), m.Deadline.UnixMilli()), when(needsEdit, now.UnixMilli()),
		when(m.Unanswered(), m.Players[m.Starter]),
		m.Board.Message, m.Board.Token, m.Board.TokenAt.UnixMilli(),
	}
	if m.version == 0 {
		err = q.create(m, now, args)
	} else {
		err = q.must(ErrConflict, `UPDATE matches SET version = version + 1, state = $3, touched_at = $4,
			deadline = $5, edit_due = $6, challenger_id = $7, message_id = $8, token = $9, token_at = $10
			WHERE id = $1 AND version = $2`, args...)
	}
	if err != nil {
		return err
	}
	if err := q.seat(m); err != nil {
		return err
	}
	if m.Over() && !m.ended {
		if err := q.finish(m, now); err != nil {
			return err
		}
	}
	m.version, m.seated, m.ended = m.version+1, slices.Clone(m.Players), m.Over()
	return nil
}

func (q session) create(m *Match, now time.Time, args []any) error {
	daily := m.Game == games.Daily
	err := q.must(ErrConflict, `INSERT INTO matches (id, version, state, touched_at, deadline, edit_due, challenger_id,
		message_id, token, token_at, game, server_id, channel_id, language, rematch_of, day, daily_player_id)
		VALUES ($1, $2 + 1, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
		ON CONFLICT DO NOTHING`,
		append(args, m.Game, m.Server, m.Channel, m.Language,
			when(m.RematchOf != 0, m.RematchOf), when(daily, m.Setup.Day), when(daily, m.Players[m.Starter]))...)
	if err != nil || !m.Unanswered() {
		return err
	}
	return q.invite(m, now)
}

// invite applies the limits on a challenge that has just been inserted.
func (q session) invite(m *Match, now time.Time) error {
	inviter := m.Players[m.Starter]
	if err := q.lock(inviter); err != nil {
		return err
	}
	out, err := value[int](q, `SELECT count(*) FROM matches WHERE challenger_id = $1`, inviter)
	switch {
	case err != nil:
		return err
	case out > MaxUnanswered:
		return ErrTooManyChallenges
	case !m.Invited().IsPerson():
		return nil
	}
	pinged, err := q.count(`INSERT INTO pings (inviter_id, invited_id, at) VALUES ($1, $2, $3)
		ON CONFLICT (inviter_id, invited_id) DO UPDATE SET at = excluded.at WHERE pings.at <= $4`,
		inviter, m.Invited(), now.UnixMilli(), now.Add(-pingInterval).UnixMilli())
	m.Ping = pinged > 0
	return err
}

// Uncount lifts the limits that a challenge put on its inviter, because its
// message may never have appeared: another try must be neither refused nor silent.
// It does nothing to a match that someone has clicked.
func (s *Store) Uncount(ctx context.Context, m *Match) error {
	if !m.Unanswered() || m.Board.Message != 0 {
		return nil
	}
	return s.write(ctx, func(q session) error {
		if err := q.exec(`UPDATE matches SET challenger_id = NULL WHERE id = $1 AND message_id = 0`, m.ID); err != nil {
			return err
		}
		return q.exec(`DELETE FROM pings WHERE inviter_id = $1 AND invited_id = $2 AND at = $3`,
			m.Players[m.Starter], m.Invited(), m.Board.TokenAt.UnixMilli())
	})
}

// seat writes the participants that have changed.
func (q session) seat(m *Match) error {
	for seat, user := range m.Players {
		if seat < len(m.seated) && m.seated[seat] == user {
			continue
		}
		err := q.exec(`INSERT INTO participants (match_id, seat, user_id) VALUES ($1, $2, $3)
			ON CONFLICT (match_id, seat) DO UPDATE SET user_id = excluded.user_id`, m.ID, seat, user)
		if err != nil {
			return err
		}
	}
	return nil
}

// DailySecret returns a server's secret of the day. The first to ask sets it to dealt.
func (s *Store) DailySecret(ctx context.Context, server ServerID, day games.Day, dealt int) (secret int, err error) {
	err = s.write(ctx, func(q session) error {
		secret, err = value[int](q, `INSERT INTO daily_secrets (day, server_id, secret) VALUES ($1, $2, $3)
			ON CONFLICT (day, server_id) DO UPDATE SET secret = daily_secrets.secret RETURNING secret`, day, server, dealt)
		return err
	})
	return secret, err
}
