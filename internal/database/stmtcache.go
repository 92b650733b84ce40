package database

import (
	"context"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// A stmtCacheConnector is the URI of a SQLite database.
// It opens connections that parse each statement only once.
type stmtCacheConnector string

func (stmtCacheConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (uri stmtCacheConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := uri.Driver().Open(string(uri))
	if err != nil {
		return nil, err
	}
	return &stmtCacheConn{sqliteConn: conn.(sqliteConn), prepared: map[string]sqliteStmt{}}, nil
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

// A stmtCacheConn keeps every statement that it has run, prepared.
// The cache needs no bound, because the database has a fixed set of statements.
type stmtCacheConn struct {
	sqliteConn
	prepared map[string]sqliteStmt
}

func (c *stmtCacheConn) statement(query string) (sqliteStmt, error) {
	if stmt, found := c.prepared[query]; found {
		return stmt, nil
	}
	prepared, err := c.Prepare(query)
	if err != nil {
		return nil, err
	}
	stmt := prepared.(sqliteStmt)
	c.prepared[query] = stmt
	return stmt, nil
}

func (c *stmtCacheConn) ExecContext(
	ctx context.Context, query string, args []driver.NamedValue,
) (driver.Result, error) {
	stmt, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args)
}

func (c *stmtCacheConn) QueryContext(
	ctx context.Context, query string, args []driver.NamedValue,
) (driver.Rows, error) {
	stmt, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args)
}

func (c *stmtCacheConn) Close() error {
	for _, stmt := range c.prepared {
		_ = stmt.Close() // Close only repeats the error of the statement's last run
	}
	return c.sqliteConn.Close()
}
