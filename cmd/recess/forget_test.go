package main

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/config"
	. "recess/internal/tabletest"
)

func TestForgetTakesAnIDAsPeoplePasteIt(t *testing.T) {
	const id = "1234567890123456789"
	for kind, pasted := range map[string][]string{
		"user": {
			id, " " + id + "\r\n", "<@" + id + ">", "<@!" + id + ">", "@" + id, "<" + id + ">", "`" + id + "`",
			"“" + id + "”.", "\u202a" + id + "\u200b", "https://discord.com/users/" + id,
		},
		"server": {
			id, `"` + id + `",`, "https://discord.com/channels/" + id,
			"https://ptb.discord.com/channels/" + id + "/1/2",
		},
	} {
		for _, text := range pasted {
			if f, err := parseForget([]string{kind, text}); err != nil || f.subject != kind+" "+id || f.confirmed {
				t.Errorf("%s %q: got %+v, %v", kind, text, f, err)
			}
		}
	}
	for _, line := range []string{"--yes user 7", "user --yes 7", "user 7 --yes"} {
		if f, err := parseForget(strings.Fields(line)); err != nil || !f.confirmed {
			t.Errorf("%s: got %+v, %v", line, f, err)
		}
	}
	for _, line := range []string{
		"", "--yes", "user", "7", "player 7", "user 7 8", "user 7 yes", "user 7 --yes=false", "user hunter2",
		"user 0", "server 0", "user -3", "server -1", "user 1.2e18", "user 9223372036854775808", "user <@&7>",
		"server <#7>", "server <@7>", "server https://discord.com/channels/@me/7", "user https://discord.com/channels/7",
	} {
		if _, err := parseForget(strings.Fields(line)); !errors.Is(err, errUsage) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestForgetRefusesAWrongCommandLineAndAMissingDatabase(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=")
	tb.exits(tb.launch("forget"), 2, "recess forget user ID")
	tb.exits(tb.launch("forget", "user", "hunter2", "--yes"), 2, "Developer Mode")
	tb.exits(tb.launch("forget", "user", "7", "--yes"), 1, "there is no database of Recess")
	Want(tb.Table, "files", tb.files(), "")
	tb.Lacks(Message{Content: tb.Log.String()}, "hunter2")
}

// runForget runs the command in the test's own process, beside the table's bot, and returns what it prints.
func runForget(tb *Table, args ...string) Message {
	tb.T.Helper()
	var printed strings.Builder
	settings := config.Load([]string{"DATABASE_URL=" + tb.Settings["DATABASE_URL"]}, tb.Dir+"/.env")
	Want(tb, "the error", forget(tb.T.Context(), invocation{operands: args, settings: settings, stdout: &printed}), nil)
	return Message{Content: printed.String()}
}

func TestForgettingAServerClosesTheBoardOfEveryKindOfGame(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		elsewhere := tb.In(tb.NewID())
		spared := elsewhere.Play(elsewhere.Challenge(), 1, 4, 2, 5)
		tb.Beat(tb.Cho, tb.Ben)
		tb.AtNoon(172)
		tb.Daily(tb.Cho, "345")
		tb.Set(tb.ServerSettings(), "Turn length", "1 hour")
		tb.Deal(172)
		scoreboard := tb.Pitch(tb.Cho, "345")
		race := tb.Race()
		tb.RunIn(race, tb.Cho, "345")
		boards := []Message{race, scoreboard, tb.Duel(), tb.Play(tb.Challenge(), 1, 2)}

		tb.Says(runForget(tb, "server", tb.Here.Server, "--yes"), "close and delete 5 running games", "Forgot server")
		tb.Lacks(Message{Content: tb.Dump("")}, tb.Here.Server, tb.Cho.ID)
		time.Sleep(5 * time.Second)
		for _, m := range boards {
			tb.Says(tb.Message(m.ID), "Closed", "were deleted")
		}
		tb.Whispered(tb.Must(tb.Click(tb.Ana, boards[3], Cells(boards[3])[2])))
		time.Sleep(time.Minute)
		tb.Lacks(Message{Content: tb.Dump("")}, tb.Here.Server, tb.Here.ID, tb.Cho.ID)

		tb.Says(elsewhere.Play(spared, 3), "🏆")
		tb.Beat(tb.Cho, tb.Ben)
		tb.Says(tb.Slash(tb.Cho, "stats").Message, "1 win, 0 draws")
		tb.Recount()
	})
}

func TestForgetBesideARunningBot(t *testing.T) {
	t.Parallel()
	for _, database := range []string{"SQLite", "PostgreSQL"} {
		t.Run(database, func(t *testing.T) {
			tb := bareHost(t)
			if database == "PostgreSQL" {
				tb.Settings["DATABASE_URL"] = EmptyPostgres(t).String()
			}
			tb.spawn()
			tb.Beat(tb.Ben, tb.Ana)
			anas := tb.Play(tb.Challenge(), 1, 2)
			chos := tb.Play(tb.Slash(tb.Cho, "tictactoe", Opponent(tb.Ben)).Message, 1, 2)
			awaitClosed := func(m Message) {
				isClosed := func() bool { return strings.Contains(tb.Message(m.ID).Content, "Closed") }
				tb.Eventually("the board is closed", isClosed)
			}

			tb.exits(tb.launch("forget", "user", tb.Ana.Mention()), 0,
				"out of 1 running game", "out of 1 finished game", "delete 1 result", "Nothing was deleted")
			anas = tb.Play(anas, 3)
			tb.exits(tb.launch("forget", "user", tb.Ana.ID, "--yes"), 0, "Forgot user "+tb.Ana.ID)
			awaitClosed(anas)
			tb.Lacks(Message{Content: tb.Dump("")}, tb.Ana.ID)
			tb.Says(tb.Slash(tb.Ben, "stats").Message, "1 win")
			tb.exits(tb.launch("forget", "user", tb.Ana.ID, "--yes"), 0, "no game, record or setting of user", "nothing to delete")
			Want(tb.Table, "claims of a deletion", strings.Count(tb.Log.String(), "Forgot user"), 1)

			chos = tb.Play(chos, 3)
			tb.exits(tb.launch("forget", "server", tb.Here.Server, "--yes"), 0, "Forgot server")
			awaitClosed(chos)
			tb.Lacks(Message{Content: tb.Dump("pings")}, tb.Here.Server, tb.Ben.ID) // a ping is of no server
			tb.Says(tb.Beat(tb.Ana, tb.Ben), "🏆")
			tb.Recount()
		})
	}
}

func TestForgetFinishesWhatAKilledRunBegan(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	running := tb.Play(tb.Challenge(), 1, 2)
	bot.kill()
	tb.ForgetGateway()
	const results = 3000
	tb.Execute(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ` + strconv.Itoa(results) + `)
		INSERT INTO results (user_id, server_id, opponent_id, game, outcome, match_id, level, innings, day)
		SELECT i, ` + tb.Here.Server + `, -1, 'tictactoe', 'loss', i, 1, 0, 0 FROM n`)

	killed := tb.launch("forget", "server", tb.Here.Server, "--yes")
	tb.Eventually("it has begun", func() bool { return Query[int](tb.Table, `SELECT count(*) FROM results`) < results })
	killed.kill()
	tb.exits(tb.launch("forget", "server", tb.Here.Server, "--yes"), 0)
	tb.Lacks(Message{Content: tb.Dump("")}, tb.Here.Server, tb.Ana.ID)

	tb.spawn()
	tb.Eventually("the board is closed", func() bool { return !IsRunning(tb.Message(running.ID)) })
}
