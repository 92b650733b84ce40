package database

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
)

// stopGrace is how long a statement on PostgreSQL may go on after its context has been cancelled.
const stopGrace = 5 * time.Second

// A gracefulWatcher tells pgx what to do when the context of a running statement ends. A context that has timed out
// interrupts the statement at once. One that was cancelled, as by SIGTERM, lets it finish within stopGrace.
//
// pgx follows an interruption with a cancel request, which it sends in the background.
// A process that exits in the middle of that request can crash PgBouncer 1.18.
type gracefulWatcher struct{ conn net.Conn }

func newGracefulWatcher(conn *pgconn.PgConn) ctxwatch.Handler { return gracefulWatcher{conn.Conn()} }

func (w gracefulWatcher) HandleCancel(ctx context.Context) {
	deadline := time.Now()
	if errors.Is(ctx.Err(), context.Canceled) {
		deadline = deadline.Add(stopGrace)
	}
	_ = w.conn.SetDeadline(deadline) // fails only if the connection is closed, which ends the statement too
}

func (w gracefulWatcher) HandleUnwatchAfterCancel() { _ = w.conn.SetDeadline(time.Time{}) }
