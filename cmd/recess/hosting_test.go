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
)

func TestOverHTTPAClickCostsNoRESTCall(t *testing.T) {
	tb := newTable(t, "INTERACTIONS_ADDR=127.0.0.1:0")
	before := tb.Calls.Load()
	tb.says(tb.beat(tb.ana, tb.ben), "🏆")
	tb.says(tb.fill(tb.ben, tb.deal(172), "Guess", "172").Message, "🏆")
	want(tb, "REST calls", tb.Calls.Load(), before)
	want(tb, "identifies", tb.Identifies(), 0)
	tb.says(tb.idle(tb.play(tb.challenge(), 1, 2)), "ran out of time")
}

func TestOnlyWhatDiscordSignedLatelyIsRead(t *testing.T) {
	tb := newTable(t, "INTERACTIONS_ADDR=127.0.0.1:0")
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
		want(tb, name, status, test.status)
		want(tb, name+" gets a pong", body == string(ping), status == 200)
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
	tb := newTable(t, "METRICS_ADDR=127.0.0.1:0")
	tb.eventually("the bot is healthy", tb.healthy)
	tb.tap(tb.cho, tb.play(tb.challenge(), 1, 2), 3)
	tb.CloseGateway(0)
	tb.eventually("the bot is back", tb.Connected)
	_, text := tb.probe("/metrics")
	tb.says(message{Content: text},
		`recess_interactions_total{kind="command",outcome="ok"} 1`, `recess_interactions_total{kind="component",outcome="ok"} 2`,
		`recess_interactions_total{kind="component",outcome="refused"} 1`, `recess_answer_seconds_count{kind="component"} 3`,
		"recess_running_games 1", "recess_gateway_reconnects_total 1", "recess_discord_errors_total")
	tb.lacks(message{Content: text}, tb.ana.ID, tb.here.ID, tb.here.Server)

	unlock := tb.lockDatabase()
	want(tb, "healthy with a locked database", tb.healthy(), false)
	unlock()
	tb.eventually("the bot is healthy again", tb.healthy)
}

func TestABackupOfALiveDatabaseCarriesOn(t *testing.T) {
	tb := bareTable(t)
	bot := tb.spawn()
	tb.beat(tb.ana, tb.ben)
	m := tb.play(tb.challenge(), 1, 4, 2, 5)
	tb.settings["DISCORD_TOKEN"], tb.settings["TOKEN"] = "", tb.settings["DISCORD_TOKEN"]
	tb.exits(tb.launch("backup", "copy of it.db"), 0)
	tb.exits(tb.launch("backup", "copy of it.db"), 1, "there already")
	bot.kill()
	tb.ForgetGateway()

	tb.settings["DISCORD_TOKEN"], tb.settings["DATABASE_URL"] = tb.settings["TOKEN"], filepath.Join(tb.dir, "copy of it.db")
	tb.spawn()
	tb.play(m, 3)
	tb.says(tb.slash(tb.ana, "stats").Message, "2 wins")
}

func TestGamesGoOnAfterACopyToPostgres(t *testing.T) {
	postgres := emptyPostgres(t).String()
	tb := newTable(t)
	tb.beat(tb.ana, tb.ben)
	m, duel := tb.play(tb.challenge(), 1, 4, 2, 5), tb.duel()
	tb.deal(172)
	tb.pitch(tb.ana, "345")
	daily := tb.daily(tb.ana, "172")
	tb.stop()

	tb.exits(tb.launch("copy", "missing.db", postgres), 1, "missing.db")
	tb.exits(tb.launch("copy", "recess.db", postgres), 0, "matches: 5 of 5 rows", "Copied")
	tb.exits(tb.launch("copy", "recess.db", postgres), 1, "not empty")

	tb.settings["DATABASE_URL"] = postgres
	tb.start()
	tb.play(m, 3)
	tb.says(tb.throw(duel, "349", "123"), "🏆 "+tb.ana.Mention())
	tb.says(tb.pitch(tb.ben, "172"), "wins in inning 2.")
	want(tb, "the daily call", firstLine(tb.daily(tb.ben, "172")), firstLine(daily))
	tb.says(tb.slash(tb.ana, "leaderboard").Message, "1 opponent beaten · 2 wins")
	tb.recount()
}

func TestTwoProcessesShareGamesOnPostgresWhileOneIsKilled(t *testing.T) {
	tb := bareTable(t, "DATABASE_URL="+emptyPostgres(t).String(), "INTERACTIONS_ADDR=127.0.0.1:0", "TURN_TIMEOUT=5s")
	first, second := tb.launch(), tb.launch() // they migrate at the same moment
	var endpoints [][]string
	tb.eventually("both are ready", func() bool {
		endpoints = endpointLogged.FindAllStringSubmatch(tb.log.String(), -1)
		return len(endpoints) == 2
	})
	tb.SetEndpoints(endpoints[0][1], endpoints[1][1])

	var idle []message
	for range 10 {
		idle = append(idle, tb.play(tb.slash(tb.cho, "tictactoe", opponent(tb.ben)).Message, 1, 2))
	}
	before := tb.Calls.Load()
	for _, m := range idle {
		tb.eventually("the board closes", func() bool { return strings.Contains(tb.Message(m.ID).Content, "ran out of time") })
	}
	letSweep()
	want(tb, "edits for 10 time-outs", tb.Calls.Load()-before, 10)
	tb.says(tb.slash(tb.ben, "stats").Message, "10 wins")

	m := tb.play(tb.challenge(), 1, 2, 3, 5, 4, 6)
	first.kill()
	for _, endpoint := range endpoints {
		if resp, err := http.DefaultClient.Do(tb.Signed(endpoint[1], []byte(`{"type":1}`), time.Now())); err == nil {
			_ = resp.Body.Close()
			tb.SetEndpoints(endpoint[1])
		}
	}
	tb.says(tb.play(m, 8, 7, 9), "🤝")
	want(tb, "the second is still running", second.ProcessState == nil, true)
	tb.recount()
}
