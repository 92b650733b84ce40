package store

import (
	"context"
	"errors"
	"time"

	"recess/games"
)

// refused is stored as the answer of an interaction that was turned down.
const refused = "refused"

// Once notes that an interaction is writing to a match, and how it will be answered. One that writes to no match
// passes 0, and no answer. It fails with ErrDuplicate if the interaction has written before, and with
// [games.ErrOutdated] if it was refused before.
func (tx Tx) Once(interaction int64, match games.MatchID, answer []byte, now time.Time) error {
	err := tx.q.ExecOrFail(ErrDuplicate, `INSERT INTO interactions (id, match_id, answer, at) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING`, interaction, match, string(answer), now.UnixMilli())
	if !errors.Is(err, ErrDuplicate) {
		return err
	}
	first, err := tx.q.answerTo(interaction)
	switch {
	case err != nil:
		return err
	case string(first) == refused:
		return games.ErrOutdated
	}
	return ErrDuplicate
}

// Refuse notes that an interaction is turned down, so that no other delivery of it can write. It fails as [Tx.Once] does.
func (s *Store) Refuse(ctx context.Context, interaction int64, now time.Time) error {
	return s.Write(ctx, func(tx Tx) error { return tx.Once(interaction, 0, []byte(refused), now) })
}

// ChangedBy returns the match that an interaction wrote to within the last
// hour, as it stands now, and the answer that was given to [Tx.Once].
func (s *Store) ChangedBy(ctx context.Context, interaction int64) (m *Match, answer []byte, err error) {
	q := s.read(ctx)
	m, err = q.find(selectMatch+`id = (SELECT i.match_id FROM interactions i WHERE i.id = $1)`+bySeat, interaction)
	if err != nil {
		return nil, nil, err
	}
	answer, err = q.answerTo(interaction)
	return m, answer, err
}

func (q session) answerTo(interaction int64) ([]byte, error) {
	return value[[]byte](q, `SELECT answer FROM interactions WHERE id = $1`, interaction)
}
