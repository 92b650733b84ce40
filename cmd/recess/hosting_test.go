package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestMetricsAndHealth(t *testing.T) {
	tb := newHost(t, "METRICS_ADDR=127.0.0.1:0")
	tb.Eventually("the bot is healthy", tb.healthy)
	tb.Tap(tb.Cho, tb.Play(tb.Challenge(), 1, 2), 3)
	tb.CloseGateway(0)
	tb.Eventually("the bot is back", tb.Connected)
	// The bot counts an answer after it has sent it, so the last may not be counted yet.
	var text string
	for _, line := range []string{
		`recess_interactions_total{kind="command",outcome="ok"} 1`,
		`recess_interactions_total{kind="component",outcome="ok"} 2`,
		`recess_interactions_total{kind="component",outcome="refused"} 1`,
		`recess_answer_seconds_count{kind="component"} 3`,
		"recess_running_games 1",
		"recess_gateway_reconnects_total 1",
		"recess_discord_errors_total",
	} {
		tb.Eventually("the metrics have "+line, func() bool {
			_, text = tb.probe("/metrics")
			return strings.Contains(text, line)
		})
	}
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
	tb.Deal(172)
	tb.Pitch(tb.Ana, "345")
	m, duel := tb.Play(tb.Challenge(), 1, 4, 2, 5), tb.Duel()
	tb.Daily(tb.Ana, "172")
	tb.Press(tb.Cho, tb.Slash(tb.Cho, "games").Message, "Turn reminders off")
	tb.Set(tb.ServerSettings(), "Turn length", "1 hour")
	tb.Press(tb.Cho, tb.Moderation(tb.Cho), "Block")
	tb.exits(tb.launch("copy", "recess.db", EmptyPostgres(t).String()), 1, "is in use; stop the bot")
	bot.kill()
	tb.ForgetGateway()

	tb.exits(tb.launch("copy", postgres, "recess.db"), 2, "the SQLite file, and then")
	tb.exits(tb.launch("copy", "missing.db", postgres), 1, "missing.db")
	tb.exits(tb.launch("copy", "recess.db"), 2, "in DATABASE_URL")
	tb.Settings["DATABASE_URL"] = postgres
	tb.exits(tb.launch("copy", "recess.db"), 0, "matches: 5 of 5 rows", "Copied.")
	tb.exits(tb.launch("copy", "recess.db", postgres), 1, "not empty")

	tb.spawn()
	tb.Play(m, 3)
	tb.Says(tb.Throw(duel, "349", "123"), "🏆 "+tb.Ana.Mention())
	tb.Says(tb.Pitch(tb.Ben, "172"), "wins in inning 2.")
	tb.Says(tb.Slash(tb.Ana, "baseball-daily").Message, "1  172")
	tb.Says(tb.Slash(tb.Ana, "leaderboard").Message, "1 opponent beaten · 2 wins")
	tb.Says(tb.ServerSettings(), "**Turn**: 1 hour")
	tb.Press(tb.Cho, tb.Moderation(tb.Cho), "Unblock")
	tb.Whispered(tb.Slash(tb.Cho, "games"), "reminders are off")
	tb.Recount()
}

func TestTwoProcessesShareGamesOnPostgresWhileOneIsKilled(t *testing.T) {
	tb := bareHost(t, "DATABASE_URL="+EmptyPostgres(t).String(), "INTERACTIONS_ADDR=127.0.0.1:0", "TURN_TIMEOUT=1h")
	first, second := tb.launch(), tb.launch() // they migrate at the same moment
	var endpoints [][]string
	tb.Eventually("both are ready", func() bool {
		endpoints = endpointLogged.FindAllStringSubmatch(tb.Log.String(), -1)
		return len(endpoints) == 2
	})
	tb.SetEndpoints(endpoints[0][1], endpoints[1][1])

	var timeOuts atomic.Int64
	tb.watchEdits(func(content string) {
		if strings.Contains(content, "ran out of time") {
			timeOuts.Add(1)
		}
	})
	var idle []Message
	for range 10 {
		idle = append(idle, tb.Play(tb.Slash(tb.Cho, "tictactoe", Opponent(tb.Ben)).Message, 1, 2))
	}
	tb.awaitReceipts()
	for _, m := range idle {
		tb.setClock(m, time.Hour, time.Now().Add(20*time.Minute)) // past its reminder, and far from its end
	}
	channel := func() string { return fmt.Sprint(tb.Messages(tb.Here, tb.Cho)) }
	tb.Eventually("everyone is reminded", func() bool { return strings.Count(channel(), "it is your turn") >= 10 })
	for _, m := range idle {
		tb.expire(m)
	}
	for _, m := range idle {
		tb.Says(tb.Idle(m), "ran out of time")
	}
	tb.Eventually("the sweeps have nothing left to do", func() bool {
		return Query[int](tb.Table, `SELECT count(due_at) FROM matches`) == 0
	})
	Want(tb.Table, "edits for 10 time-outs", timeOuts.Load(), 10)
	for _, m := range idle {
		Want(tb.Table, "reminders of one match", strings.Count(channel(), tb.Here.ID+"/"+m.ID), 1)
	}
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

// This one gives the bot no file of the test's, so .ci/container can run it on the image.
func TestAWholeGameOutlivesARestartAndTheBotSaysThatItIsWell(t *testing.T) {
	tb := bareHost(t, `DATABASE_URL="recess.db"`, "METRICS_ADDR=127.0.0.1:0", "DAILY_TIMEZONE=Asia/Seoul")
	bot := tb.spawn()
	m := tb.Play(tb.Challenge(), 1, 4, 2)
	bot.kill()
	tb.ForgetGateway()
	tb.spawn()
	tb.Says(tb.Play(m, 5, 3), "🏆 "+tb.Ana.Mention())

	tb.Eventually("the bot is healthy", tb.healthy)
	addresses := operationsLogged.FindAllStringSubmatch(tb.Log.String(), -1)
	tb.Settings["METRICS_ADDR"] = strings.TrimPrefix(addresses[len(addresses)-1][1], "http://127.0.0.1")
	tb.awaitHealth(0, "ok\n")
	tb.Settings["METRICS_ADDR"] = ""
	tb.exits(tb.launch("health"), 1, "set METRICS_ADDR")
}
