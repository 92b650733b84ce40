package main

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// The tests here run the real program as a process. Play itself is tested beside its code.

func TestMain(m *testing.M) {
	// Most of these tests spend their time waiting, so run more of them than there are cores.
	if err := flag.Set("test.parallel", "32"); err != nil {
		panic(err)
	}
	code := m.Run()
	removeBinary()
	os.Exit(code)
}

// A host is a table whose bot is a process.
type host struct{ *Table }

func emptyHost(t testing.TB, options fakediscord.Options, settings ...string) *host {
	t.Helper()
	return &host{Empty(t, options, settings...)}
}

// newHost has the bot running.
func newHost(t *testing.T, settings ...string) *host {
	t.Helper()
	tb := bareHost(t, settings...)
	tb.spawn()
	return tb
}

var endpointLogged = regexp.MustCompile(`taking interactions by HTTP" url=(\S+)`)

// awaitReady waits until the bot whose log starts at from takes interactions,
// and returns its endpoint if it has one.
func (tb *host) awaitReady(from int) (endpoint string) {
	tb.T.Helper()
	tb.Eventually("the bot is ready", func() bool {
		log := tb.Log.String()[from:]
		if found := endpointLogged.FindStringSubmatch(log); found != nil {
			endpoint = found[1]
		}
		listens := endpoint != "" || strings.Contains(log, "connected to the gateway") && tb.Connected()
		return listens && len(tb.Commands()) > 1
	})
	return endpoint
}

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

func (tb *host) launch(args ...string) *process {
	tb.T.Helper()
	path, err := binary()
	if err != nil {
		tb.T.Fatal(err)
	}
	p := &process{Cmd: exec.Command(path, args...)}
	p.Dir, p.Stdout, p.Stderr, p.wait = tb.Dir, tb.Log, tb.Log, sync.OnceValue(p.Wait)
	for name, value := range tb.Settings {
		p.Env = append(p.Env, name+"="+value)
	}
	if err := p.Start(); err != nil {
		tb.T.Fatal(err)
	}
	tb.T.Cleanup(p.kill)
	return p
}

// spawn launches the bot, and waits until it takes interactions.
func (tb *host) spawn() *process {
	tb.T.Helper()
	from := len(tb.Log.String())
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
func (tb *host) exits(p *process, status int, words ...string) {
	tb.T.Helper()
	var ended atomic.Bool
	go func() {
		_ = p.wait() // the status is checked below
		ended.Store(true)
	}()
	tb.Eventually("the process ends", ended.Load)
	Want(tb.Table, "exit status", p.ProcessState.ExitCode(), status)
	tb.Says(Message{Content: tb.Log.String()}, words...)
}

var operationsLogged = regexp.MustCompile(`serving /metrics and /healthz" url=(\S+)`)

// probe gets a path from the bot's METRICS_ADDR.
func (tb *host) probe(path string) (status int, body string) {
	tb.T.Helper()
	var all [][]string
	tb.Eventually("the bot serves its metrics", func() bool {
		all = operationsLogged.FindAllStringSubmatch(tb.Log.String(), -1)
		return all != nil
	})
	req, err := http.NewRequest(http.MethodGet, all[len(all)-1][1]+path, nil)
	if err != nil {
		tb.T.Fatal(err)
	}
	return tb.fetch(req)
}

func (tb *host) fetch(req *http.Request) (status int, body string) {
	tb.T.Helper()
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		tb.T.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		tb.T.Fatal(err)
	}
	return resp.StatusCode, string(text)
}

func (tb *host) healthy() bool {
	status, _ := tb.probe("/healthz")
	return status == http.StatusOK
}
