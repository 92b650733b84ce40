// Package tabletest is for tests: a channel with three people in it, the real bot
// and a real database. Only Discord and time are fake. A test clicks as a player
// would, and judges the bot by its messages.
package tabletest

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

type (
	// User is an account.
	User = fakediscord.User
	// Message is a snapshot of a message.
	Message = fakediscord.Message
	// Response is the bot's first answer to an interaction.
	Response = fakediscord.Response
)

// A Table is one channel of one Discord.
type Table struct {
	*fakediscord.Server
	T             testing.TB
	Here          fakediscord.Channel
	Ana, Ben, Cho User

	Dir      string
	Settings map[string]string
	Log      *LogBook
	// Random is the source of a bot that runs in the test's own process. It is seeded,
	// or a first guess would win by chance now and then, and fail its test.
	Random *Deck

	host *host // nil at an Empty table
}

// Empty returns a table with no bot, for a test that brings its own. Each setting
// is NAME=value. The test fails if Discord would have rejected anything that the
// bot sent, or if a token or a user's ID reaches the log.
func Empty(t testing.TB, options fakediscord.Options, settings ...string) *Table {
	t.Helper()
	discord, err := fakediscord.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	tb := &Table{
		Server: discord, T: t, Dir: t.TempDir(), Log: new(LogBook), Random: &Deck{source: rand.NewPCG(1, 2)},
		Here: fakediscord.Channel{ID: discord.NewID(), Server: discord.NewID()},
		Ana:  discord.NewUser("ana"), Ben: discord.NewUser("ben"), Cho: discord.NewUser("cho"),
	}
	tb.Settings = map[string]string{
		"DISCORD_TOKEN": fakediscord.Token, "DISCORD_API_URL": discord.URL,
		"DATABASE_URL": filepath.Join(tb.Dir, "recess.db"), "LOG_LEVEL": "debug",
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		tb.Settings[name] = value
	}
	t.Cleanup(func() {
		for _, violation := range discord.Violations() {
			t.Errorf("Discord would reject this: %s", violation)
		}
		if log := tb.Log.String(); strings.Contains(log, fakediscord.Token) || strings.Contains(log, fakediscord.TokenPrefix) {
			t.Error("the log holds a token")
		}
		for _, line := range logLine.FindAllString(tb.Log.String(), -1) {
			if slices.ContainsFunc(digits.FindAllString(line, -1), discord.IsMember) {
				t.Errorf("the log holds a user's ID: %s", line)
			}
		}
		if t.Failed() {
			t.Logf("the bot's log:\n%.4000s", tb.Log)
		}
		discord.Close()
	})
	return tb
}

var (
	logLine = regexp.MustCompile(`(?m)^time=.*`) // and not what a command such as `recess forget` prints
	digits  = regexp.MustCompile(`\d+`)
)

// In returns the table moved to another channel: of the same server, another or none.
func (tb *Table) In(server string) *Table {
	moved := *tb
	moved.Here = fakediscord.Channel{ID: tb.NewID(), Server: server}
	return &moved
}

// Outside returns the table moved to where the bot is not: a server, or a friends' DM if that is empty.
func (tb *Table) Outside(server string) *Table {
	moved := tb.In(server)
	moved.Here.Outside = true
	return moved
}

// Eventually waits until ok. It has a limit only so that a failure ends; it does not measure speed.
func (tb *Table) Eventually(what string, ok func() bool) {
	tb.T.Helper()
	tb.Within(45*time.Second, what, ok)
}

// Within waits until ok, for at most limit. Under [At] time is fake, so a limit is exact.
func (tb *Table) Within(limit time.Duration, what string, ok func() bool) {
	tb.T.Helper()
	for deadline := time.Now().Add(limit); !ok(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.T.Fatalf("gave up after %v of waiting until %s", limit, what)
		}
	}
}

// LetSweep gives the sweep a few rounds.
func LetSweep() { time.Sleep(800 * time.Millisecond) }

// Idle waits for the two-seat match on m to run out of time, and returns its board.
func (tb *Table) Idle(m Message) Message {
	tb.T.Helper()
	tb.Within(2*time.Minute, "the game times out", func() bool { return !IsRunning(tb.Message(m.ID)) })
	return tb.Message(m.ID)
}

// A LogBook collects a log that is still being written.
type LogBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *LogBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *LogBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
