package main

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// What the tests need besides Discord: real processes, and a look at real databases.

var binaryDir string

// binary builds the program once. RECESS_BINARY names a built one to test instead.
var binary = sync.OnceValues(func() (path string, err error) {
	if path = os.Getenv("RECESS_BINARY"); path != "" {
		return path, nil
	}
	if binaryDir, err = os.MkdirTemp("", "recess-test-"); err != nil {
		return "", err
	}
	path = filepath.Join(binaryDir, "recess.exe")
	if out, err := exec.Command("go", "build", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

func removeBinary() { _ = os.RemoveAll(binaryDir) }

// A process is the real program, running in the table's folder with the table's settings.
type process struct {
	*exec.Cmd
	endpoint string
	wait     func() error
}

func (tb *table) launch(args ...string) *process {
	tb.t.Helper()
	path, err := binary()
	if err != nil {
		tb.t.Fatal(err)
	}
	p := &process{Cmd: exec.Command(path, args...)}
	p.Dir, p.Stdout, p.Stderr, p.wait = tb.dir, tb.log, tb.log, sync.OnceValue(p.Wait)
	for name, value := range tb.settings {
		p.Env = append(p.Env, name+"="+value)
	}
	if err := p.Start(); err != nil {
		tb.t.Fatal(err)
	}
	tb.t.Cleanup(p.kill)
	return p
}

// spawn launches the bot, and waits until it takes interactions.
func (tb *table) spawn() *process {
	tb.t.Helper()
	from := len(tb.log.String())
	p := tb.launch()
	if p.endpoint = tb.awaitReady(from); p.endpoint != "" {
		tb.SetEndpoints(p.endpoint)
	}
	return p
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended
	_ = p.wait()
}

// exits waits for p to end, and checks its status and that it printed each of words.
func (tb *table) exits(p *process, status int, words ...string) {
	tb.t.Helper()
	var ended atomic.Bool
	go func() {
		_ = p.wait() // the status is checked below
		ended.Store(true)
	}()
	tb.eventually("the process ends", ended.Load)
	want(tb, "exit status", p.ProcessState.ExitCode(), status)
	tb.says(message{Content: tb.log.String()}, words...)
}

// database opens the bot's own, as an admin's tool would.
func (tb *table) database() *sql.DB {
	tb.t.Helper()
	driver, name := "pgx", tb.settings["DATABASE_URL"]
	if !strings.HasPrefix(name, "postgres") {
		driver, name = "sqlite", name+"?_busy_timeout=10000"
	}
	db, err := sql.Open(driver, name)
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.t.Cleanup(func() { _ = db.Close() })
	return db
}

func query[T any](tb *table, statement string, args ...any) (v T) {
	tb.t.Helper()
	db := tb.database()
	defer db.Close()
	if err := db.QueryRow(statement, args...).Scan(&v); err != nil && !errors.Is(err, sql.ErrNoRows) {
		tb.t.Fatal(err)
	}
	return v
}

func (tb *table) execute(statement string) {
	tb.t.Helper()
	if _, err := tb.database().Exec(statement); err != nil {
		tb.t.Fatal(err)
	}
}

// lockDatabase holds SQLite's write lock until unlock is called.
func (tb *table) lockDatabase() (unlock func()) {
	tb.t.Helper()
	tx, err := tb.database().Begin()
	if err == nil {
		_, err = tx.Exec(`DELETE FROM health_checks`)
	}
	if err != nil {
		tb.t.Fatal(err)
	}
	unlock = func() { _ = tx.Rollback() }
	tb.t.Cleanup(unlock)
	return unlock
}

// emptyPostgres returns the URL of a schema of the test's own, or skips the test.
func emptyPostgres(t testing.TB) *url.URL {
	t.Helper()
	address, err := url.Parse(os.Getenv("TEST_DATABASE_URL"))
	if err != nil || address.Host == "" {
		t.Skip("set TEST_DATABASE_URL to a scratch PostgreSQL database to run this")
	}
	admin, err := sql.Open("pgx", address.String())
	schema := "test_" + strings.ToLower(rand.Text())
	if err == nil {
		_, err = admin.Exec(`CREATE SCHEMA ` + schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := admin.Exec(`DROP SCHEMA ` + schema + ` CASCADE`); errors.Join(err, admin.Close()) != nil {
			t.Error("the test's schema was left behind:", err)
		}
	})
	options := address.Query()
	options.Set("search_path", schema)
	address.RawQuery = options.Encode()
	return address
}

var operationsLogged = regexp.MustCompile(`serving /metrics and /healthz" url=(\S+)`)

// probe gets a path from the bot's METRICS_ADDR.
func (tb *table) probe(path string) (status int, body string) {
	tb.t.Helper()
	var all [][]string
	tb.eventually("the bot serves its metrics", func() bool {
		all = operationsLogged.FindAllStringSubmatch(tb.log.String(), -1)
		return all != nil
	})
	req, err := http.NewRequest(http.MethodGet, all[len(all)-1][1]+path, nil)
	if err != nil {
		tb.t.Fatal(err)
	}
	return tb.fetch(req)
}

func (tb *table) fetch(req *http.Request) (status int, body string) {
	tb.t.Helper()
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		tb.t.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		tb.t.Fatal(err)
	}
	return resp.StatusCode, string(text)
}

func (tb *table) healthy() bool {
	status, _ := tb.probe("/healthz")
	return status == http.StatusOK
}
