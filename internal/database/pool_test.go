package database

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"recess/internal/database/databasetest"
)

func TestAServerThatAllowsFewConnectionsTakesEverySave(t *testing.T) {
	address, _ := url.Parse(databasetest.Postgres(t))
	admin, _, err := newPoolerSafePool(address.String())
	check(t, err)
	role := "test_" + strings.ToLower(rand.Text())
	_, err = admin.Exec(`CREATE ROLE ` + role + ` LOGIN PASSWORD 'test' CONNECTION LIMIT 3;
		GRANT ALL ON SCHEMA ` + address.Query().Get("search_path") + ` TO ` + role)
	check(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec(`DROP OWNED BY ` + role + `; DROP ROLE ` + role)
		check(t, err)
		check(t, admin.Close())
	})
	address.User = url.UserPassword(role, "test")

	b := open(t, address.String())
	atOnce(t, 30, func() error {
		if err := b.try(); err != nil {
			return err
		}
		_, err := Value[int](b.Read(t.Context()), `SELECT count(*) FROM muted`)
		return err
	})
	if got := b.rows(); got != 30 {
		t.Errorf("%d rows", got)
	}
}

func TestTheURLCanBoundTheConnections(t *testing.T) {
	if b := open(t, databasetest.Postgres(t)+"&pool_max_conns=2"); b.pool.Stats().MaxOpenConnections != 2 {
		t.Errorf("it may open %d", b.pool.Stats().MaxOpenConnections)
	}
	if _, err := Open(t.Context(), Location{URL: databasetest.Postgres(t) + "&pool_max_conns=1"}, quiet); err == nil {
		t.Error("one connection cannot migrate")
	}
}

func TestStatementsArePreparedOnlyWhereNoPoolerIsInBetween(t *testing.T) {
	for name, want := range map[string]bool{"PostgreSQL": true, "PgBouncer": false} {
		t.Run(name, func(t *testing.T) {
			b := open(t, databasetest.Kinds[name](t))
			got, err := Value[bool](b.Read(t.Context()), `SELECT count(*) > $1 FROM pg_prepared_statements`, 0)
			if err != nil || got != want {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestConnectionsThatWereLeftReadOnlyAreReplaced(t *testing.T) {
	b := open(t, databasetest.Postgres(t))
	check(t, b.Exec(t.Context(), `SET default_transaction_read_only = on`))
	if b.Check(t.Context()) == nil {
		t.Fatal("a read-only connection took a write")
	}
	check(t, b.Check(t.Context()))
}

func TestAPoolerThatIsFullIsToldFromOtherFailures(t *testing.T) {
	for message, want := range map[string]bool{
		"MaxClientsInSessionMode: max clients reached": true, "Max client connections reached": true,
		"no more connections allowed (max_client_conn)": true, "Tenant or user not found": false,
	} {
		if got := isFull(&pgconn.PgError{Code: "XX000", Message: message}); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}
