package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// copied lists the tables that hold data.
var copied = []string{
	"matches", "participants", "interactions", "pings", "posts", "results", "records", "standings", "seasons",
	"daily_secrets", "turnouts", "muted", "servers", "blocks", "erasures",
}

const progressEvery = 50_000

// Copy moves everything in the SQLite file at path into the empty PostgreSQL
// database at url: all of it or, on an error, none. It calls progress as each
// table goes along, and when it is done.
func Copy(ctx context.Context, path, url string, log *slog.Logger, progress func(table string, done, total int)) error {
	path, err := existing(path)
	if err != nil {
		return err
	}
	if !isPostgres(url) {
		return errors.New("the destination must be a postgres:// URL")
	}
	to, _, err := postgresPool(url)
	if err != nil {
		return err
	}
	defer to.Close()
	// This look has a time limit, so a silent server fails here and not by hanging below.
	if _, err := postgresVersion(ctx, to.DB); err != nil {
		return curePostgres(err)
	}
	if err := requireEmpty(session{ctx: ctx, db: to}); err != nil {
		return curePostgres(err)
	}
	from, err := openSQLite(ctx, path, log)
	if err != nil {
		return err
	}
	defer from.Close()
	if _, err := migratePostgres(ctx, to.DB); err != nil {
		return curePostgres(err)
	}

	snapshot, err := from.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer snapshot.Rollback()
	conn, err := to.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error {
		return pgx.BeginFunc(ctx, raw.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			for _, table := range copied {
				report := func(done, total int) { progress(table, done, total) }
				if err := copyTable(ctx, snapshot, tx, table, report); err != nil {
					return fmt.Errorf("copying %s: %w", table, err)
				}
			}
			return nil
		})
	})
}

// requireEmpty accepts a database with no rows but the store's own bookkeeping.
func requireEmpty(q session) error {
	tables, err := postgresTables(q)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if table == goose.DefaultTablename || table == "health_checks" {
			continue
		}
		used, err := value[bool](q, `SELECT EXISTS (SELECT 1 FROM `+pgx.Identifier{table}.Sanitize()+`)`)
		if err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the PostgreSQL database is not empty (table %q has rows); create a new one for the copy", table)
		}
	}
	return nil
}

func copyTable(ctx context.Context, from *sql.Tx, to pgx.Tx, table string, progress func(done, total int)) error {
	total, err := value[int](session{ctx: ctx, db: from}, `SELECT count(*) FROM `+table)
	if err != nil {
		return err
	}
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}

	done := 0
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		if done++; done%progressEvery == 0 && done < total {
			progress(done, total)
		}
		return values, rows.Scan(into...)
	}))
	if err == nil {
		progress(done, total)
	}
	return err
}
