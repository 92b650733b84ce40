package store

import (
	"sync"
	"sync/atomic"
)

// tended lists the servers that may have settings or blocks, so that a click in any other needs
// no read for them. It is kept only on SQLite, and only while no other program writes to the file.
type tended struct {
	servers sync.Map // by ServerID
	kept    atomic.Bool
	version int64 // SQLite's data_version, which only another connection's commit changes
}

// load and review take a session of the writer's.
func (t *tended) load(q session) (err error) {
	if t.version, err = value[int64](q, `PRAGMA data_version`); err != nil {
		return err
	}
	servers, err := column[ServerID](q, `SELECT server_id FROM servers UNION SELECT server_id FROM blocks`)
	for _, server := range servers {
		t.add(server)
	}
	t.kept.Store(err == nil)
	return err
}

// review gives the list up for good once someone else has written.
func (t *tended) review(q session) {
	if t.kept.Load() {
		version, err := value[int64](q, `PRAGMA data_version`)
		t.kept.Store(err == nil && version == t.version)
	}
}

func (t *tended) add(server ServerID) { t.servers.Store(server, struct{}{}) }

func (t *tended) lacks(server ServerID) bool {
	_, has := t.servers.Load(server)
	return t.kept.Load() && !has
}
