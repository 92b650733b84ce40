package main

import (
	"bytes"
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/config"
	"recess/internal/fakediscord"
)

// The tests here play the real bot against a stand-in for Discord, and judge it
// by the messages alone.

type (
	user     = fakediscord.User
	message  = fakediscord.Message
	response = fakediscord.Response
)

func TestMain(m *testing.M) {
	// Most of these tests spend their time waiting, so run more of them than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	code := m.Run()
	removeBinary()
	os.Exit(code)
}

// A table is a channel with three people in it, and a bot.
type table struct {
	*fakediscord.Server
	t             testing.TB
	here          fakediscord.Channel
	ana, ben, cho user

	dir      string
	settings map[string]string
	log      *logBook
	ahead    *atomic.Int64 // how far the bot's clock is ahead
	stop     func()
}

// emptyTable has no bot yet. Each setting is NAME=value.
func emptyTable(t testing.TB, options fakediscord.Options, settings ...string) *table {
	t.Helper()
	discord, err := fakediscord.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	tb := &table{
		Server: discord, t: t, dir: t.TempDir(), log: new(logBook), ahead: new(atomic.Int64),
		here: fakediscord.Channel{ID: discord.NewID(), Server: discord.NewID()},
		ana:  discord.NewUser("ana"), ben: discord.NewUser("ben"), cho: discord.NewUser("cho"),
	}
	tb.settings = map[string]string{
		"DISCORD_TOKEN": fakediscord.Token, "DISCORD_API_URL": discord.URL,
		"DATABASE_URL": filepath.Join(tb.dir, "recess.db"), "LOG_LEVEL": "debug",
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		tb.settings[name] = value
	}
	t.Cleanup(func() {
		for _, violation := range discord.Violations() {
			t.Errorf("Discord would reject this: %s", violation)
		}
		if log := tb.log.String(); strings.Contains(log, fakediscord.Token) || strings.Contains(log, fakediscord.TokenPrefix) {
			t.Error("the log holds a token")
		}
		if t.Failed() {
			t.Logf("the bot's log:\n%.4000s", tb.log)
		}
		discord.Close()
	})
	return tb
}

// newTable starts the bot inside the test's own process, where its clock can be moved.
func newTable(t *testing.T, settings ...string) *table {
	t.Helper()
	t.Parallel()
	tb := emptyTable(t, fakediscord.Options{}, settings...)
	tb.start()
	return tb
}

func (tb *table) start() {
	tb.t.Helper()
	cfg, err := config.Parse(func(name string) string { return tb.settings[name] })
	if err != nil {
		tb.t.Fatal(err)
	}
	from := len(tb.log.String())
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- run(ctx, cfg, newLog(cfg, tb.log), tb.now) }()
	tb.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			tb.t.Errorf("the bot ended with: %v", err)
		}
		tb.ForgetGateway()
	})
	tb.t.Cleanup(tb.stop)
	if url := tb.awaitReady(from); url != "" {
		tb.SetEndpoints(url)
	}
}

var endpointLogged = regexp.MustCompile(`taking interactions by HTTP" url=(\S+)`)

// awaitReady waits until the bot whose log starts at from takes interactions,
// and returns its endpoint if it has one.
func (tb *table) awaitReady(from int) (endpoint string) {
	tb.t.Helper()
	tb.eventually("the bot is ready", func() bool {
		log := tb.log.String()[from:]
		if found := endpointLogged.FindStringSubmatch(log); found != nil {
			endpoint = found[1]
		}
		return endpoint != "" || strings.Contains(log, "connected to the gateway") && tb.Connected()
	})
	return endpoint
}

func (tb *table) restart() {
	tb.t.Helper()
	tb.stop()
	tb.start()
}

func (tb *table) now() time.Time { return time.Now().Add(time.Duration(tb.ahead.Load())) }

// pass moves the bot's clock on.
func (tb *table) pass(d time.Duration) { tb.ahead.Add(int64(d)) }

// letSweep gives the sweep a few ticks, for checking that it leaves something alone.
func letSweep() { time.Sleep(800 * time.Millisecond) }

// idle lets a turn run out, unless m has been edited already, and returns m once it has.
func (tb *table) idle(m message) message {
	tb.t.Helper()
	var again time.Time
	tb.eventually("the game times out", func() bool {
		edited := tb.Message(m.ID).Content != m.Content
		if !edited && time.Now().After(again) { // the sweep may have been granting a turn after an outage
			letSweep()
			tb.pass(10 * time.Minute)
			again = time.Now().Add(5 * time.Second)
		}
		return edited
	})
	return tb.Message(m.ID)
}

// eventually has a limit only so that a failure ends; it does not measure speed.
func (tb *table) eventually(what string, ok func() bool) {
	tb.t.Helper()
	for deadline := time.Now().Add(45 * time.Second); !ok(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// in returns the table moved to another channel: of the same server, another or none.
func (tb *table) in(server string) *table {
	moved := *tb
	moved.here = fakediscord.Channel{ID: tb.NewID(), Server: server}
	return &moved
}

func (tb *table) must(r response, err error) response {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
	if strings.Contains(r.Content, "%!") {
		tb.t.Errorf("a text was given the wrong arguments:\n%s", r.Content)
	}
	return r
}

func (tb *table) slash(u user, name string, arguments ...fakediscord.Argument) response {
	tb.t.Helper()
	return tb.must(tb.Run(u, tb.here, name, arguments...))
}

func opponent(u user) fakediscord.Argument { return fakediscord.Argument{Option: "opponent", User: u} }
func player(u user) fakediscord.Argument   { return fakediscord.Argument{Option: "player", User: u} }
func guess(typed string) fakediscord.Argument {
	return fakediscord.Argument{Option: "guess", Text: typed}
}

func control(m message, label string) (fakediscord.Component, bool) {
	for _, c := range m.Controls() {
		if c.Type == fakediscord.Menu && label == "" || label != "" && strings.Contains(c.Label, label) {
			return c, true
		}
	}
	return fakediscord.Component{}, false
}

// press clicks the button whose label contains label.
func (tb *table) press(u user, m message, label string) response {
	tb.t.Helper()
	button, found := control(m, label)
	if !found {
		tb.t.Fatalf("no %q among %q in:\n%s", label, labels(m), m.Content)
	}
	return tb.must(tb.Click(u, m, button))
}

func (tb *table) pick(u user, m message, value string) response {
	tb.t.Helper()
	menu, _ := control(m, "")
	if !slices.Contains(offered(m), value) {
		tb.t.Fatalf("the menu offers %q, not %q", offered(m), value)
	}
	return tb.must(tb.Click(u, m, menu, value))
}

// fill opens a modal and submits it.
func (tb *table) fill(u user, m message, label, value string) response {
	tb.t.Helper()
	opened := tb.press(u, m, label)
	if opened.Callback != fakediscord.OpenedModal {
		tb.t.Fatalf("%q opened no modal, but gave:\n%s", label, opened.Content)
	}
	return tb.must(tb.Submit(u, m, opened.Modal, value))
}

func offered(m message) (values []string) {
	menu, _ := control(m, "")
	for _, option := range menu.Options {
		values = append(values, option.Value)
	}
	return values
}

// labels lists m's buttons, but for the cells of a board.
func labels(m message) string {
	var all []string
	for _, c := range m.Controls()[len(cells(m)):] {
		if c.Type == fakediscord.Button {
			all = append(all, c.Label)
		}
	}
	return strings.Join(all, ", ")
}

func cells(m message) []fakediscord.Component {
	if len(m.Rows) < 3 {
		return nil
	}
	return m.Controls()[:9]
}

// board spells the cells out, as in "X23O56789".
func board(m message) (spelt string) {
	for _, c := range cells(m) {
		spelt += c.Label
	}
	return spelt
}

func (tb *table) challenge() message {
	tb.t.Helper()
	return tb.slash(tb.ana, "tictactoe", opponent(tb.ben)).Message
}

func (tb *table) tap(u user, m message, cell int) response {
	tb.t.Helper()
	return tb.must(tb.Click(u, m, cells(m)[cell-1]))
}

var toMove = regexp.MustCompile(`<@(\d+)> to move`)

// play has whoever the board names make each move.
func (tb *table) play(m message, moves ...int) message {
	tb.t.Helper()
	for _, cell := range moves {
		named := toMove.FindStringSubmatch(m.Content)
		if named == nil {
			tb.t.Fatalf("nobody is to move in:\n%s", m.Content)
		}
		m = tb.edited(tb.tap(user{ID: named[1]}, m, cell))
		if cells(m)[cell-1].Label == strconv.Itoa(cell) {
			tb.t.Fatalf("cell %d is still free: %s", cell, board(m))
		}
	}
	return m
}

// beat has winner challenge loser and win.
func (tb *table) beat(winner, loser user) message {
	tb.t.Helper()
	return tb.play(tb.slash(winner, "tictactoe", opponent(loser)).Message, 1, 4, 2, 5, 3)
}

// edited checks that r changed the clicked message in place.
func (tb *table) edited(r response) message {
	tb.t.Helper()
	if r.Callback != fakediscord.Updated {
		tb.t.Fatalf("want an edit; got callback %d with:\n%s", r.Callback, r.Content)
	}
	return r.Message
}

// posted checks that r is a new public message.
func (tb *table) posted(r response) message {
	tb.t.Helper()
	if r.Callback != fakediscord.Posted || r.Private {
		tb.t.Fatalf("want a public message; got callback %d, private %v, with:\n%s", r.Callback, r.Private, r.Content)
	}
	return r.Message
}

// whispered checks that r is a new private message that says each of words.
func (tb *table) whispered(r response, words ...string) message {
	tb.t.Helper()
	if r.Callback != fakediscord.Posted || !r.Private {
		tb.t.Fatalf("want a private message; got callback %d with:\n%s", r.Callback, r.Content)
	}
	tb.says(r.Message, words...)
	return r.Message
}

func (tb *table) says(m message, words ...string) {
	tb.t.Helper()
	for _, word := range words {
		if !strings.Contains(m.Content, word) {
			tb.t.Fatalf("want %q in:\n%s", word, m.Content)
		}
	}
}

func (tb *table) lacks(m message, words ...string) {
	tb.t.Helper()
	for _, word := range words {
		if strings.Contains(m.Content, word) {
			tb.t.Fatalf("want no %q in:\n%s", word, m.Content)
		}
	}
}

func want[T comparable](tb *table, what string, got, want T) {
	tb.t.Helper()
	if got != want {
		tb.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// latest returns the newest message that u sees.
func (tb *table) latest(u user) message {
	seen := tb.Messages(tb.here, u)
	if len(seen) == 0 {
		return message{}
	}
	return seen[len(seen)-1]
}

// A logBook collects a log that is still being written.
type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
