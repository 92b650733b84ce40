package store

import (
	"context"
	"database/sql"
	"strings"
	"sync"
	"time"
)

const (
	// postgresConnections is the most that an instance opens, unless the URL has pool_max_conns.
	postgresConnections = 16
	// regrowAfter is how long a pool stays small after the server has turned a connection away.
	regrowAfter = time.Minute
	// fullRetry is the pause before asking a full server again.
	fullRetry = 10 * time.Millisecond
)

// A pool is PostgreSQL's connections. If the server allows fewer than it may open,
// it makes do with those that it has, and statements wait their turn.
type pool struct {
	*sql.DB
	size int

	mu     sync.Mutex
	shrunk time.Time // zero while it has its full size
}

func (p *pool) resize(size int) {
	p.SetMaxOpenConns(size)
	p.SetMaxIdleConns(size)
}

// renew drops the idle connections.
func (p *pool) renew() {
	p.SetMaxIdleConns(0)
	p.SetMaxIdleConns(p.size)
}

// isFull reports whether PostgreSQL, or a PgBouncer before it, has refused one more connection.
func isFull(err error) bool {
	return postgresCode(err) == codeTooMany || err != nil && strings.Contains(err.Error(), "no more connections allowed")
}

// withRoom calls use until it gets a connection, or ctx ends. A refusal comes before anything is run, so trying again is safe.
func withRoom[T any](ctx context.Context, p *pool, use func() (T, error)) (T, error) {
	for {
		result, err := use()
		p.fit(isFull(err))
		if !isFull(err) {
			return result, err
		}
		select {
		case <-time.After(fullRetry):
		case <-ctx.Done():
			return result, err
		}
	}
}

func (p *pool) fit(refused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case refused:
		p.shrunk = time.Now()
		p.resize(max(p.Stats().OpenConnections, 1))
	case !p.shrunk.IsZero() && time.Since(p.shrunk) > regrowAfter:
		p.shrunk = time.Time{}
		p.resize(p.size)
	}
}

func (p *pool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return withRoom(ctx, p, func() (sql.Result, error) { return p.DB.ExecContext(ctx, query, args...) })
}

func (p *pool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return withRoom(ctx, p, func() (*sql.Rows, error) { return p.DB.QueryContext(ctx, query, args...) })
}

func (p *pool) begin(ctx context.Context) (*sql.Tx, error) {
	return withRoom(ctx, p, func() (*sql.Tx, error) { return p.BeginTx(ctx, nil) })
}
