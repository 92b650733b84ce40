package database

import (
	"crypto/rand"
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"recess/internal/database/databasetest"
)

func TestGrantsToOtherRolesAreNamedWithACureThatWorks(t *testing.T) {
	address, err := url.Parse(databasetest.Postgres(t))
	check(t, err)
	db, _, err := newPoolerSafePool(address.String())
	check(t, err)
	run := func(statements string) {
		t.Helper()
		_, err := db.Exec(statements)
		check(t, err)
	}
	role := `"Web ` + rand.Text() + `"`
	run(`CREATE ROLE ` + role)
	t.Cleanup(func() {
		run(`DROP OWNED BY ` + role + `; DROP ROLE ` + role)
		check(t, db.Close())
	})
	// cure checks that the warning says words, follows it, and checks that it is gone.
	cure := func(words string) {
		t.Helper()
		found, err := Inspect(t.Context(), address.String(), func(Session) error { return nil })
		check(t, err)
		if !strings.Contains(found.Warning, words) {
			t.Fatalf("the warning %q lacks %q", found.Warning, words)
		}
		_, statements, _ := strings.Cut(found.Warning, "Recess's user: ")
		run(statements)
		if found, err = Inspect(t.Context(), address.String(), func(Session) error { return nil }); err != nil || found.Warning != "" {
			t.Fatalf("after the cure: %q, %v", found.Warning, err)
		}
	}
	logOfAStart := func() string {
		var log strings.Builder
		s, err := Open(t.Context(), address.String(), slog.New(slog.NewTextHandler(&log, nil)))
		check(t, err)
		check(t, s.Close())
		return log.String()
	}
	grantNewTables := `ALTER DEFAULT PRIVILEGES IN SCHEMA ` + address.Query().Get("search_path") +
		` GRANT ALL ON TABLES TO ` + role

	run(grantNewTables)
	cure(role)

	run(grantNewTables + `; CREATE TABLE unrelated ()`)
	if log := logOfAStart(); !strings.Contains(log, "WARN") || !strings.Contains(log, "REVOKE ALL ON") {
		t.Errorf("the first start logged %s", log)
	}
	cure(role)
	if log := logOfAStart(); strings.Contains(log, "WARN") {
		t.Errorf("a start after the cure logged %s", log)
	}
	kept, err := Value[bool](Session{ctx: t.Context(), db: db},
		`SELECT has_table_privilege($1, 'unrelated', 'SELECT')`, strings.Trim(role, `"`))
	if err != nil || !kept {
		t.Errorf("the cure has touched another program's table (%v)", err)
	}

	run(`GRANT SELECT ON matches TO PUBLIC`)
	cure(".matches FROM PUBLIC;")
}
