package store

import (
	"context"
	"time"

	"recess/games"
)

// Once notes that an interaction is writing to a match, and how it will be
// answered. It fails with ErrDuplicate if the interaction has written before.
// One that writes to no match passes 0, and no answer.
func (tx Tx) Once(interaction int64, match games.MatchID, answer []byte, now time.Time) error {
	return tx.q.ExecOrFail(ErrDuplicate, `INSERT INTO interactions (id, match_id, answer, at) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING`, interaction, match, string(answer), now.UnixMilli())
}

// ChangedBy returns the match that an interaction wrote to within the last
// hour, as it stands now, and the answer that was given to [Tx.Once].
func (s *Store) ChangedBy(ctx context.Context, interaction int64) (m *Match, answer []byte, err error) {
	q := s.read(ctx)
	m, err = q.find(selectMatch+`id = (SELECT i.match_id FROM interactions i WHERE i.id = $1)`+bySeat, interaction)
	if err != nil {
		return nil, nil, err
	}
	answer, err = value[[]byte](q, `SELECT answer FROM interactions WHERE id = $1`, interaction)
	return m, answer, err
}
