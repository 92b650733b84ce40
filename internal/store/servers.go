package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"recess/games"
)

// Membership returns a server's settings, and whether it has blocked a user.
// Every interaction in a server needs both, so they come in one statement.
func (s *Store) Membership(
	ctx context.Context, server ServerID, user games.UserID,
) (settings games.Settings, blocked bool, err error) {
	err = s.read(ctx).Each(func(rows *sql.Rows) error {
		var stored []byte
		if err := rows.Scan(&stored, &blocked); err != nil {
			return err
		}
		if stored == nil {
			return nil // the server has the default settings
		}
		return json.Unmarshal(stored, &settings)
	}, `SELECT (SELECT settings FROM servers WHERE server_id = $1),
		EXISTS (SELECT 1 FROM blocks WHERE server_id = $1 AND user_id = $2)`, server, user)
	return settings, blocked, err
}

// Blocked returns those of users whom a server has blocked.
func (s *Store) Blocked(ctx context.Context, server ServerID, users ...games.UserID) ([]games.UserID, error) {
	if server == 0 || len(users) == 0 { // nobody is blocked in direct messages
		return nil, nil
	}
	q := s.read(ctx)
	return column[games.UserID](q, `SELECT user_id FROM blocks WHERE user_id`+q.isListed()+` AND server_id = $2`,
		encodeIDs(users), server)
}

// SetBlocked blocks a user in a server, or lifts the block.
func (s *Store) SetBlocked(ctx context.Context, server ServerID, user games.UserID, blocked bool) error {
	if blocked {
		return s.write(ctx, func(q session) error { return q.block(server, user) })
	}
	return s.db.Exec(ctx, `DELETE FROM blocks WHERE server_id = $1 AND user_id = $2`, server, user)
}

func (q session) block(server ServerID, user games.UserID) error {
	return q.Exec(`INSERT INTO blocks (server_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, server, user)
}

// ChangeSettings applies change to a server's settings, and returns them.
// Simultaneous changes take turns, so that neither undoes the other.
func (s *Store) ChangeSettings(
	ctx context.Context, server ServerID, change func(*games.Settings),
) (settings games.Settings, err error) {
	err = s.write(ctx, func(q session) error {
		// Read the settings with an upsert, which creates the row if need be and locks it.
		stored, err := value[[]byte](q, `INSERT INTO servers (server_id, settings) VALUES ($1, '{}')
			ON CONFLICT (server_id) DO UPDATE SET settings = servers.settings RETURNING settings`, server)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(stored, &settings); err != nil {
			return err
		}
		change(&settings)
		stored, err = json.Marshal(settings)
		if err != nil {
			return err
		}
		return q.Exec(`UPDATE servers SET settings = $2 WHERE server_id = $1`, server, string(stored))
	})
	return settings, err
}
