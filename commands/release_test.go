package commands_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/table"
)

// A release is what one left in Discord, beside its database in testdata.
type release struct {
	At                         time.Time
	Here                       fakediscord.Channel
	Ana, Ben, Cho              User
	Messages                   map[string]Message
	Form                       fakediscord.Modal // Ana's, open on the duel
	ChannelSecret, DailySecret int
}

// afterUpgrade runs play a moment after each release has been replaced, on each database.
func afterUpgrade(t *testing.T, play func(*Table, release)) {
	dumps, _ := filepath.Glob("testdata/*/*.sql")
	if len(dumps) == 0 {
		t.Fatal("there is no released database to open")
	}
	for _, dump := range dumps {
		t.Run(strings.TrimPrefix(filepath.ToSlash(dump), "testdata/"), func(t *testing.T) {
			database := filepath.Join(t.TempDir(), "released.db")
			if strings.Contains(dump, "postgres") {
				database = EmptyPostgres(t).String()
			}
			statements, noDump := os.ReadFile(dump)
			posted, noMessages := os.ReadFile(strings.TrimSuffix(dump, "sql") + "json")
			var old release
			if err := errors.Join(noDump, noMessages, json.Unmarshal(posted, &old)); err != nil {
				t.Fatal(err)
			}
			At(t, func(tb *Table) {
				tb.Stop()
				time.Sleep(time.Until(old.At))
				tb.Settings["DATABASE_URL"] = database
				tb.Execute(string(statements))
				tb.Here, tb.Ana, tb.Ben, tb.Cho = old.Here, old.Ana, old.Ben, old.Cho
				for name, m := range old.Messages {
					m.Channel = old.Here
					old.Messages[name] = m
					tb.Restore(m)
				}
				tb.Start()
				play(tb, old)
			}, ShortTurn)
		})
	}
}

func TestReleasedGamesAndRecordsGoOn(t *testing.T) {
	afterUpgrade(t, func(tb *Table, old release) {
		m := old.Messages
		tb.Says(tb.Slash(tb.Ben, "stats", Player(tb.Ana)).Message, "2 wins, 0 draws, 0 losses", "Against "+tb.Ben.Mention())
		tb.Says(tb.Pick(tb.Ana, m["leaderboard"], "tictactoe").Message, "**#1** ana")

		running := tb.Play(m["running"], 5)
		Want(tb, "the clock that it started with", tb.Deadline(running).Sub(tb.Now()).Round(time.Minute), 10*time.Minute)
		tb.Says(tb.Play(running, 3), "🏆 "+tb.Ana.Mention())
		tb.Says(tb.Edited(tb.Press(tb.Ana, m["conceded"], "Resign")), "🏆 "+tb.Ben.Mention())
		Want(tb, "the vanishing game", Grid(tb.Play(m["vanishing"], 7)), "1OXXOOX89")
		Want(tb, "the rollback", Grid(tb.Edited(tb.Press(tb.Ana, m["asked"], "Allow"))), "X23456789")
		Want(tb, "the computer's game", Grid(tb.Play(tb.Press(tb.Ana, m["computer"], "Perfect").Message, 1)), "X234O6789")
		Want(tb, "the replay", Grid(tb.Edited(tb.Press(tb.Ana, m["replay"], "End"))), "XXXOO6789")
		Want(tb, "the rematch", Grid(tb.Posted(tb.Press(tb.Ben, m["finished"], "Rematch"))), "123456789")

		tb.Says(tb.Fill(tb.Ben, m["scoreboard"], "Guess", strconv.Itoa(old.ChannelSecret)).Message, "wins in inning 3.")
		duel := tb.Edited(tb.Must(tb.Submit(tb.Ana, m["duel"], old.Form, "349")))
		tb.Says(tb.Fill(tb.Ben, duel, "Guess", "123").Message, "🏆 "+tb.Ana.Mention())
		tb.Says(tb.Fill(tb.Ana, m["daily"], "Guess", strconv.Itoa(old.DailySecret)).Message, "wins in inning 2.")
		tb.Says(tb.Daily(tb.Cho, strconv.Itoa(old.DailySecret)), "wins in inning 1.")
		tb.Recount()
	})
}

func TestEveryReleasedControlIsStillKnown(t *testing.T) {
	afterUpgrade(t, func(tb *Table, old release) {
		for _, name := range slices.Sorted(maps.Keys(old.Messages)) {
			m := old.Messages[name]
			for _, c := range enabled(m) {
				var picks []string
				if c.Type == fakediscord.Menu {
					picks = Offered(m)[:1]
				}
				tb.Lacks(tb.Must(tb.Click(m.Invoker, m, c, picks...)).Message, "does not know", "Sorry")
			}
		}
	})
}
