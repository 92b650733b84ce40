package tabletest

import (
	"database/sql"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database/databasetest"
	"recess/internal/fakediscord"
	"recess/internal/store"
)

// A look at the bot's real database.

// Database opens the bot's own, as an admin's tool would.
func (tb *Table) Database() *sql.DB {
	tb.T.Helper()
	driver, name := "pgx", tb.Settings["DATABASE_URL"]
	if !strings.HasPrefix(name, "postgres") {
		driver, name = "sqlite", name+"?_busy_timeout=10000"
	}
	db, err := sql.Open(driver, name)
	if err != nil {
		tb.T.Fatal(err)
	}
	tb.T.Cleanup(func() { _ = db.Close() })
	return db
}

// Query returns the one value that a statement finds, or the zero value.
func Query[T any](tb *Table, statement string, args ...any) (v T) {
	tb.T.Helper()
	db := tb.Database()
	defer db.Close()
	if err := db.QueryRow(statement, args...).Scan(&v); err != nil && !errors.Is(err, sql.ErrNoRows) {
		tb.T.Fatal(err)
	}
	return v
}

// Execute runs a statement behind the bot's back.
func (tb *Table) Execute(statement string) {
	tb.T.Helper()
	db := tb.Database()
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		tb.T.Fatal(err)
	}
}

// Dump returns every value in every table but the one named, as text.
func (tb *Table) Dump(apartFrom string) string {
	tb.T.Helper()
	db := tb.Database()
	defer db.Close()
	listing := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if strings.HasPrefix(tb.Settings["DATABASE_URL"], "postgres") {
		listing = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	var all []string
	for _, table := range tb.values(db, listing) {
		if table != apartFrom {
			all = append(all, tb.values(db, `SELECT * FROM `+table)...)
		}
	}
	return strings.Join(all, " ")
}

func (tb *Table) values(db *sql.DB, query string) (values []string) {
	tb.T.Helper()
	rows, err := db.Query(query)
	tb.check(err)
	defer rows.Close()
	columns, err := rows.Columns()
	tb.check(err)
	row := make([]any, len(columns))
	for rows.Next() {
		for i := range row {
			row[i] = new(sql.NullString)
		}
		tb.check(rows.Scan(row...))
		for _, scanned := range row {
			values = append(values, scanned.(*sql.NullString).String)
		}
	}
	tb.check(rows.Err())
	return values
}

// TokensKept counts the matches that hold an interaction's token.
func (tb *Table) TokensKept() int {
	tb.T.Helper()
	return Query[int](tb, `SELECT count(*) FROM matches WHERE board LIKE '%`+fakediscord.TokenPrefix+`%'`)
}

// PutBoardsBehind has the sweep edit every board, as it would after a change that no reply shows.
func (tb *Table) PutBoardsBehind() {
	tb.T.Helper()
	for _, listed := range tb.values(tb.Database(), `SELECT id FROM matches`) {
		id, err := strconv.ParseInt(listed, 10, 64)
		tb.check(err)
		tb.check(tb.host.started.store.Update(tb.T.Context(), games.MatchID(id), tb.Now(), func(m *store.Match) bool {
			m.Note(board.Changed{At: tb.Now()})
			return true
		}))
	}
}

// LockDatabase holds SQLite's write lock until unlock is called.
func (tb *Table) LockDatabase() (unlock func()) {
	tb.T.Helper()
	tx, err := tb.Database().Begin()
	if err == nil {
		_, err = tx.Exec(`DELETE FROM health_checks`)
	}
	if err != nil {
		tb.T.Fatal(err)
	}
	unlock = func() { _ = tx.Rollback() }
	tb.T.Cleanup(unlock)
	return unlock
}

// EmptyPostgres returns the URL of a schema of the test's own, or skips the test.
func EmptyPostgres(t testing.TB) *url.URL {
	t.Helper()
	address, _ := url.Parse(databasetest.Postgres(t)) // it was made from a URL
	return address
}

// Recount checks the totals against the results, and the results against the matches.
func (tb *Table) Recount() {
	tb.T.Helper()
	const recounted = `SELECT user_id, server_id, game, level, count(*) FILTER (WHERE outcome = 'win'),
		count(*) FILTER (WHERE outcome = 'draw'), count(*) FILTER (WHERE outcome = 'loss') FROM results GROUP BY 1, 2, 3, 4`
	const totals = `SELECT user_id, server_id, game, level, wins, draws, losses FROM records`
	// A season that has ended stays as it was announced, whatever becomes of its results.
	const inPresentSeason = ` WHERE season NOT IN (SELECT season FROM seasons WHERE seasons.server_id = ranked.server_id)`
	const won = `SELECT * FROM (SELECT user_id, server_id, season, game, count(DISTINCT nullif(opponent_id, -1)), count(*) FROM results
		WHERE outcome = 'win' AND level = 0 AND game <> 'daily' AND server_id <> 0 GROUP BY 1, 2, 3, 4
		UNION ALL SELECT user_id, server_id, season, game, 0, sum(12 - innings) FROM results
		WHERE shared = 1 AND innings > 0 AND server_id <> 0 GROUP BY 1, 2, 3, 4) AS ranked` + inPresentSeason
	const standings = `SELECT user_id, server_id, season, game, beaten, wins FROM standings AS ranked` + inPresentSeason
	for what, wrong := range map[string]string{
		"totals that no recount gives":           totals + ` EXCEPT ` + recounted,
		"results that no total has":              recounted + ` EXCEPT ` + totals,
		"standings that no recount gives":        standings + ` EXCEPT ` + won,
		"wins that no standing has":              won + ` EXCEPT ` + standings,
		"seats marked wrongly as running or not": `SELECT 1 FROM participants JOIN matches ON id = match_id WHERE (running = 1) <> (user_id > 0 AND ended_at IS NULL) AND (running = 1 OR game <> 'race')`,
		"results counted twice":                  `SELECT 1 FROM results GROUP BY match_id, user_id HAVING count(*) > 1`,
		"results of running matches":             `SELECT 1 FROM results JOIN matches ON id = match_id WHERE ended_at IS NULL`,
	} {
		Want(tb, what, Query[int](tb, `SELECT count(*) FROM (`+wrong+`) AS wrong`), 0)
	}
}
