package database

import (
	"context"
	"database/sql"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// DataTables lists the tables that CopyToPostgres copies: all but those of the
// health check and the migrations, and two that only a SQLite file has.
var DataTables = []string{
	"matches", "participants", "interactions", "pings", "posts", "results", "records", "standings", "seasons",
	"turnouts", "muted", "servers", "blocks", "erasures", "uptimes",
}

// progressEvery is the number of rows between two calls of its progress.
const progressEvery = 50_000

// CopyToPostgres moves everything in the SQLite file at path into the empty PostgreSQL
// database at url: all of it or, on an error, none. It calls progress as each
// table goes along, and when it is done.
//
// It needs sole use of the file, or the copy would lack what is played afterwards. It changes no row there.
func CopyToPostgres(ctx context.Context, file, url string, progress func(table string, done, total int)) error {
	path, err := realPath(file)
	if err != nil {
		return err
	}
	if err := requireAccess(path, os.O_RDWR); err != nil {
		return err
	}
	to, _, err := newPoolerSafePool(url)
	if err != nil {
		return err
	}
	defer to.Close()
	// Read the version first. That query has a timeout, so a server that never answers fails here and does not hang.
	if _, err := postgresVersion(ctx, to.DB); err != nil {
		return withPostgresAdvice(err)
	}
	if err := requireEmpty(Session{ctx: ctx, db: to}); err != nil {
		return withPostgresAdvice(err)
	}
	sole, err := openSole(ctx, path)
	if err != nil {
		return err
	}
	defer sole.Close()
	work, err := makeWorkFolder(path)
	if err != nil {
		return err
	}
	defer os.RemoveAll(workFolder(path))
	// The file may have an older schema, so the rows are read from a copy that has been upgraded.
	if err := writeCopy(Session{ctx: ctx, db: sole}, path, work); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := migrateFile(ctx, work); err != nil {
		return err
	}
	snapshot := openReadOnly(work)
	defer snapshot.Close()
	if _, err := migratePostgres(ctx, to.DB); err != nil {
		return withPostgresAdvice(err)
	}

	conn, err := to.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error {
		return pgx.BeginFunc(ctx, raw.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			for _, table := range DataTables {
				report := func(done, total int) { progress(table, done, total) }
				if err := copyTable(ctx, snapshot, tx, table, report); err != nil {
					return fmt.Errorf("copying %s: %w", table, err)
				}
			}
			return nil
		})
	})
}

// requireEmpty fails if any table has rows, apart from those of the health check and the migrations.
func requireEmpty(q Session) error {
	tables, err := postgresTables(q)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if table == goose.DefaultTablename || table == "health_checks" {
			continue
		}
		used, err := Value[bool](q, `SELECT EXISTS (SELECT 1 FROM `+pgx.Identifier{table}.Sanitize()+`)`)
		if err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the PostgreSQL database is not empty (table %q has rows); "+
				"create a new one for the copy", table)
		}
	}
	return nil
}

func copyTable(ctx context.Context, from *sql.DB, to pgx.Tx, table string, progress func(done, total int)) error {
	total, err := Value[int](Session{ctx: ctx, db: from}, `SELECT count(*) FROM `+table)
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
	values := make([]any, len(columns))
	pointers := make([]any, len(columns))
	for i := range values {
		pointers[i] = &values[i]
	}

	done := 0
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		done++
		if done%progressEvery == 0 && done < total {
			progress(done, total)
		}
		err := rows.Scan(pointers...)
		return values, err
	}))
	if err == nil {
		progress(done, total)
	}
	return err
}
