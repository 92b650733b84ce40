package store

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"
)

func TestAServerThatAllowsFewConnectionsTakesEverySave(t *testing.T) {
	address, _ := url.Parse(postgresURL(t))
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
	race(t, 30, nil, func(int) error {
		m := won(ana, ben)
		if err := b.try(m); err != nil {
			return err
		}
		_, err := b.Load(t.Context(), m.ID)
		return err
	})
	if got := b.record(ana).Wins; got != 30 {
		t.Errorf("%d wins", got)
	}
}

func TestTheURLCanBoundTheConnections(t *testing.T) {
	if b := open(t, postgresURL(t)+"&pool_max_conns=2"); b.pool.Stats().MaxOpenConnections != 2 {
		t.Errorf("it may open %d", b.pool.Stats().MaxOpenConnections)
	}
	if _, err := Open(t.Context(), postgresURL(t)+"&pool_max_conns=1", quiet); err == nil {
		t.Error("one connection cannot migrate")
	}
}

func TestStatementsArePreparedOnlyWhereNoPoolerIsInBetween(t *testing.T) {
	for name, want := range map[string]bool{"PostgreSQL": true, "PgBouncer": false} {
		t.Run(name, func(t *testing.T) {
			b := open(t, databases[name](t))
			got, err := value[bool](b.read(t.Context()), `SELECT count(*) > $1 FROM pg_prepared_statements`, 0)
			if err != nil || got != want {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}
