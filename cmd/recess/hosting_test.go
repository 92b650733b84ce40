package main

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "recess/internal/table"
)

func TestOnlyWhatDiscordSignedLatelyIsRead(t *testing.T) {
	tb := newHost(t, "INTERACTIONS_ADDR=127.0.0.1:0")
	endpoint, ping, now := tb.awaitReady(0), []byte(`{"type":1}`), time.Now()
	altered := func(header, value string) *http.Request {
		req := tb.Signed(endpoint, ping, now)
		req.Header.Set(header, value)
		return req
	}
	huge := append(bytes.Repeat([]byte(" "), 1<<20), ping...)
	chunked := tb.Signed(endpoint, huge, now)
	chunked.ContentLength = -1
	for name, test := range map[string]struct {
		req    *http.Request
		status int
	}{
		"a ping":                   {tb.Signed(endpoint, ping, now.Add(-4*time.Minute)), 200},
		"no signature":             {altered("X-Signature-Ed25519", ""), 401},
		"another body's signature": {altered("X-Signature-Ed25519", tb.Signed(endpoint, nil, now).Header.Get("X-Signature-Ed25519")), 401},
		"no timestamp":             {altered("X-Signature-Timestamp", ""), 401},
		"an old timestamp":         {tb.Signed(endpoint, ping, now.Add(-6*time.Minute)), 401},
		"a future timestamp":       {tb.Signed(endpoint, ping, now.Add(6*time.Minute)), 401},
		"signed nonsense":          {tb.Signed(endpoint, []byte(`{"type":3}`), now), 400},
		"over 1 MiB":               {tb.Signed(endpoint, huge, now), 413},
		"over 1 MiB, in chunks":    {chunked, 413},
	} {
		status, body := tb.fetch(test.req)
		Want(tb.Table, name, status, test.status)
		Want(tb.Table, name+" gets a pong", body == string(ping), status == 200)
	}

	slow, err := net.Dial("tcp", chunked.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer slow.Close()
	_, _ = io.WriteString(slow, "POST /interactions HTTP/1.1\r\n")
	_ = slow.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(slow); os.IsTimeout(err) {
		t.Error("a client that stalled was not cut off")
	}
}

func TestMetricsAndHealth(t *testing.T) {
	tb := newHost(t, "METRICS_ADDR=127.0.0.1:0")
	tb.Eventually("the bot is healthy", tb.healthy)
	tb.Tap(tb.Cho, tb.Play(tb.Challenge(), 1, 2), 3)
	tb.CloseGateway(0)
	tb.Eventually("the bot is back", tb.Connected)
	_, text := tb.probe("/metrics")
	tb.Says(Message{Content: text},
		`recess_interactions_total{kind="command",outcome="ok"} 1`, `recess_interactions_total{kind="component",outcome="ok"} 2`,
		`recess_interactions_total{kind="component",outcome="refused"} 1`, `recess_answer_seconds_count{kind="component"} 3`,
		"recess_running_games 1", "recess_gateway_reconnects_total 1", "recess_discord_errors_total")
	tb.Lacks(Message{Content: text}, tb.Ana.ID, tb.Here.ID, tb.Here.Server)

	unlock := tb.LockDatabase()
	Want(tb.Table, "healthy with a locked database", tb.healthy(), false)
	unlock()
	tb.Eventually("the bot is healthy again", tb.healthy)
}

func TestABackupOfALiveDatabaseCarriesOn(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	tb.Beat(tb.Ana, tb.Ben)
	m := tb.Play(tb.Challenge(), 1, 4, 2, 5)
	tb.Settings["DISCORD_TOKEN"], tb.Settings["TOKEN"] = "", tb.Settings["DISCORD_TOKEN"]
	tb.exits(tb.launch("backup", "copy of it.db"), 0)
	tb.exits(tb.launch("backup", "copy of it.db"), 1, "there already")
	bot.kill()
	tb.ForgetGateway()

	tb.Settings["DISCORD_TOKEN"], tb.Settings["DATABASE_URL"] = tb.Settings["TOKEN"], filepath.Join(tb.Dir, "copy of it.db")
	tb.spawn()
	tb.Play(m, 3)
	tb.Says(tb.Slash(tb.Ana, "stats").Message, "2 wins")
}

func TestGamesGoOnAfterACopyToPostgres(t *testing.T) {
	postgres := EmptyPostgres(t).String()
	tb := bareHost(t)
	bot := tb.spawn()
	tb.Beat(tb.Ana, tb.Ben)
	m, duel := tb.Play(tb.Challenge(), 1, 4, 2, 5), tb.Duel()
	tb.Deal(172)
	tb.Pitch(tb.Ana, "345")
	daily := tb.Daily(tb.Ana, "172")
	bot.kill()
	tb.ForgetGateway()

	tb.exits(tb.launch("copy", "missing.db", postgres), 1, "missing.db")
	tb.exits(tb.launch("copy", "recess.db", postgres), 0, "matches: 5 of 5 rows", "Copied")
	tb.exits(tb.launch("copy", "recess.db", postgres), 1, "not empty")

	tb.Settings["DATABASE_URL"] = postgres
	tb.spawn()
	tb.Play(m, 3)
	tb.Says(tb.Throw(duel, "349", "123"), "🏆 "+tb.Ana.Mention())
	tb.Says(tb.Pitch(tb.Ben, "172"), "wins in inning 2.")
	Want(tb.Table, "the daily call", FirstLine(tb.Daily(tb.Ben, "172")), FirstLine(daily))
	tb.Says(tb.Slash(tb.Ana, "leaderboard").Message, "1 opponent beaten · 2 wins")
	tb.Recount()
}

func TestTwoProcessesShareGamesOnPostgresWhileOneIsKilled(t *testing.T) {
	tb := bareHost(t, "DATABASE_URL="+EmptyPostgres(t).String(), "INTERACTIONS_ADDR=127.0.0.1:0", "TURN_TIMEOUT=4s")
	first, second := tb.launch(), tb.launch() // they migrate at the same moment
	var endpoints [][]string
	tb.Eventually("both are ready", func() bool {
		endpoints = endpointLogged.FindAllStringSubmatch(tb.Log.String(), -1)
		return len(endpoints) == 2
	})
	tb.SetEndpoints(endpoints[0][1], endpoints[1][1])

	var idle []Message
	for range 10 {
		idle = append(idle, tb.Play(tb.Slash(tb.Cho, "tictactoe", Opponent(tb.Ben)).Message, 1, 2))
	}
	before := tb.Calls.Load()
	for _, m := range idle {
		tb.Eventually("the board closes", func() bool { return strings.Contains(tb.Message(m.ID).Content, "ran out of time") })
	}
	LetSweep()
	Want(tb.Table, "a look and an edit for each of 10 time-outs", tb.Calls.Load()-before, 20)
	tb.Says(tb.Slash(tb.Ben, "stats").Message, "10 wins")

	m := tb.Play(tb.Challenge(), 1, 2, 3, 5, 4, 6)
	first.kill()
	for _, endpoint := range endpoints {
		if resp, err := http.DefaultClient.Do(tb.Signed(endpoint[1], []byte(`{"type":1}`), time.Now())); err == nil {
			_ = resp.Body.Close()
			tb.SetEndpoints(endpoint[1])
		}
	}
	tb.Says(tb.Play(m, 8, 7, 9), "🤝")
	Want(tb.Table, "the second is still running", second.ProcessState == nil, true)
	tb.Recount()
}
