package database

import (
	"context"
	"errors"
	"testing"
	"time"

	"recess/internal/database/databasetest"
)

// holdLock takes an advisory lock of the test's own. It returns the lock's key, and the transaction that holds it.
func (b bench) holdLock() (int64, Session, func() error) {
	b.t.Helper()
	tx, err := b.pool.BeginTx(b.t.Context(), nil)
	check(b.t, err)
	b.t.Cleanup(func() { _ = tx.Rollback() })
	key, holder := time.Now().UnixNano(), Session{ctx: b.t.Context(), db: tx}
	check(b.t, holder.Exec(`SELECT pg_advisory_xact_lock($1)`, key))
	return key, holder, tx.Rollback
}

func TestAStopLetsAStatementFinish(t *testing.T) {
	for _, name := range []string{"PostgreSQL", "PgBouncer"} {
		t.Run(name, func(t *testing.T) {
			b := open(t, databasetest.Kinds[name](t))
			key, holder, release := b.holdLock()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			outcome := make(chan error, 1)
			go func() { outcome <- b.Read(ctx).Exec(`SELECT pg_advisory_xact_lock($1), pg_sleep(0.1)`, key) }()
			for waiting := false; !waiting && len(outcome) == 0; {
				var err error
				waiting, err = Value[bool](holder, `SELECT EXISTS (SELECT FROM pg_locks
					WHERE locktype = 'advisory' AND NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`)
				check(t, err)
			}
			stop()
			check(t, release())
			check(t, <-outcome)
			if err := b.Check(ctx); !errors.Is(err, context.Canceled) {
				t.Errorf("a statement that begins after the stop: %v", err)
			}
		})
	}
}

func TestATimeOutStillInterruptsAStatement(t *testing.T) {
	b := open(t, databasetest.Postgres(t))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	err := b.Read(ctx).Exec(`SELECT pg_sleep($1)`, stopGrace.Seconds()-1)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
