package database

import (
	"context"
	"database/sql"
	"regexp"
	"sync"
	"time"

	"recess/internal/retry"
)

const (
	// postgresConnections is the most that an instance opens, unless the URL has pool_max_conns.
	postgresConnections = 10
	// regrowAfter is how long a pool stays small after the server has turned a connection away.
	regrowAfter = time.Minute
	// fullRetry is the pause before asking a full server again.
	fullRetry = 10 * time.Millisecond
)

// A pool holds the connections to PostgreSQL. If the server refuses a connection, the pool
// shrinks to those that are already open, and statements wait for one of them.
type pool struct {
	*sql.DB
	size int

	mu     sync.Mutex
	shrunk time.Time // when the pool last shrank; zero while it has its full size
}

func (p *pool) resize(size int) {
	p.SetMaxOpenConns(size)
	p.SetMaxIdleConns(size)
}

// closeIdle closes the idle connections, so that later statements open new ones.
func (p *pool) closeIdle() {
	p.SetMaxIdleConns(0)
	p.SetMaxIdleConns(p.size)
}

// poolerIsFull matches what PgBouncer and Supavisor say, since neither has a code of its own for it.
var poolerIsFull = regexp.MustCompile(`(?i)no more connections allowed|max ?client`)

// isFull reports whether PostgreSQL, or a pooler before it, has refused one more connection.
func isFull(err error) bool {
	if err == nil {
		return false
	}
	return postgresCode(err) == codeTooManyConnections || poolerIsFull.MatchString(err.Error())
}

// retryWhileFull calls use until it gets a connection, or ctx ends.
// Trying again is safe, because the server refuses a connection before it runs any statement.
func retryWhileFull[T any](ctx context.Context, p *pool, use func() (T, error)) (result T, err error) {
	err = retry.Policy{While: isFull, First: fullRetry}.Do(ctx, func() (err error) {
		result, err = use()
		p.adjustSize(isFull(err))
		return err
	})
	return result, err
}

// adjustSize shrinks the pool after a refusal, and restores its size regrowAfter the last one.
func (p *pool) adjustSize(refused bool) {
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
	return retryWhileFull(ctx, p, func() (sql.Result, error) { return p.DB.ExecContext(ctx, query, args...) })
}

func (p *pool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return retryWhileFull(ctx, p, func() (*sql.Rows, error) { return p.DB.QueryContext(ctx, query, args...) })
}

func (p *pool) begin(ctx context.Context) (*sql.Tx, error) {
	return retryWhileFull(ctx, p, func() (*sql.Tx, error) { return p.BeginTx(ctx, nil) })
}
