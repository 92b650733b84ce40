package store

import (
	"context"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// A preparingConnector opens SQLite connections, by their URI, that parse each
// statement only once.
type preparingConnector string

func (preparingConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (uri preparingConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := uri.Driver().Open(string(uri))
	if err != nil {
		return nil, err
	}
	return &preparingConn{sqliteConn: conn.(sqliteConn), prepared: map[string]sqliteStmt{}}, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.SessionResetter
	driver.Validator
}

type sqliteStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// A preparingConn keeps every statement that it has run. The store's SQL is
// constant, so they are few.
type preparingConn struct {
	sqliteConn
	prepared map[string]sqliteStmt
}

func (c *preparingConn) statement(query string) (sqliteStmt, error) {
	if c.prepared[query] == nil {
		stmt, err := c.Prepare(query)
		if err != nil {
			return nil, err
		}
		c.prepared[query] = stmt.(sqliteStmt)
	}
	return c.prepared[query], nil
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	stmt, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args)
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	stmt, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args)
}

func (c *preparingConn) Close() error {
	for _, stmt := range c.prepared {
		_ = stmt.Close() // it would only repeat the error of its last run
	}
	return c.sqliteConn.Close()
}
