package store

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"recess/games"
)

// hashedID returns the ID under which a user's pings and posts are stored. Those rows
// can then outlast /forget-me, which would otherwise be a way to reset the limits.
//
// The result is negative, so its advisory lock is never a real user's. That prevents a deadlock:
// a limit's lock is taken before the match's row is locked, and a user's own lock is taken after.
func hashedID(user games.UserID) games.UserID {
	digest := sha256.Sum256(binary.BigEndian.AppendUint64(nil, uint64(user)))
	return ^games.UserID(binary.BigEndian.Uint64(digest[:]) >> 1)
}

// Unanswered counts a user's challenges that still wait for a person. Until the
// transaction ends, no other can count them, so a limit on them holds exactly.
func (tx Tx) Unanswered(inviter games.UserID) (int, error) {
	if err := tx.q.lockUser(hashedID(inviter)); err != nil {
		return 0, err
	}
	return value[int](tx.q, `SELECT count(*) FROM matches WHERE challenger_id = $1`, inviter)
}

// Playing counts the running matches that a user has started or taken up, in every
// server, apart from the given one. Daily games and channels' games are left out, since
// there can be only one to a day or a channel. It holds exactly, as [Tx.Unanswered] does.
func (tx Tx) Playing(user games.UserID, apartFrom games.MatchID) (int, error) {
	if err := tx.q.lockUser(hashedID(user)); err != nil {
		return 0, err
	}
	// This is a subquery because with a join, PostgreSQL would read every match of a user with a long history.
	return value[int](tx.q, `SELECT count(*) FROM participants WHERE user_id = $1 AND running = 1 AND match_id <> $2
		AND (SELECT day IS NULL AND game <> 'baseball' AND coalesce(challenger_id, $1) = $1
			FROM matches WHERE id = match_id)`, user, apartFrom)
}

// Post notes that an interaction makes a public message for a user, and returns
// how many others they have made in that channel since a given time.
func (tx Tx) Post(user games.UserID, channel, interaction int64, since, now time.Time) (others int, err error) {
	if err := tx.q.lockUser(hashedID(user)); err != nil {
		return 0, err
	}
	err = tx.q.Exec(`INSERT INTO posts (user_id, channel_id, id, at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		hashedID(user), channel, interaction, now.UnixMilli())
	if err != nil {
		return 0, err
	}
	return value[int](tx.q, `SELECT count(*) FROM posts
		WHERE user_id = $1 AND channel_id = $2 AND id <> $3 AND at > $4`,
		hashedID(user), channel, interaction, since.UnixMilli())
}

// Pinged counts the people whom an inviter has pinged later than since.
func (tx Tx) Pinged(inviter games.UserID, since time.Time) (int, error) {
	return value[int](tx.q, `SELECT count(*) FROM pings WHERE inviter_id = $1 AND at > $2`,
		hashedID(inviter), since.UnixMilli())
}

// Ping notes that the new challenge m pings the invited player. It does not,
// and reports false, if the same inviter has pinged them later than since.
func (tx Tx) Ping(m *Match, since time.Time) (bool, error) {
	pinged, err := tx.q.ExecCount(`INSERT INTO pings (inviter_id, invited_id, at) VALUES ($1, $2, $3)
		ON CONFLICT (inviter_id, invited_id) DO UPDATE SET at = excluded.at WHERE pings.at <= $4`,
		hashedID(m.Players[m.Starter]), m.Invited(), m.Touched.UnixMilli(), since.UnixMilli())
	return pinged > 0, err
}

// deletePing undoes [Tx.Ping] for the challenge m.
func (q session) deletePing(m *Match) error {
	return q.Exec(`DELETE FROM pings WHERE inviter_id = $1 AND invited_id = $2 AND at = $3`,
		hashedID(m.Players[m.Starter]), m.Invited(), m.Touched.UnixMilli())
}
