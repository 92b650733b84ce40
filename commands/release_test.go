package commands_test

import (
	"cmp"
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
	. "recess/internal/tabletest"
)

// A release is what one left in Discord, beside its database in testdata.
type release struct {
	At                         time.Time
	Here                       fakediscord.Channel
	Ana, Ben, Cho              User
	Messages                   map[string]Message
	Channels                   map[string]fakediscord.Channel // of the messages that are not Here
	Form                       fakediscord.Modal              // Ana's, open on the duel
	ChannelSecret, DailySecret int
}

const everyRelease = "*"

// afterUpgrade runs play a moment after the release of that commit has been replaced, on each database.
func afterUpgrade(t *testing.T, commit string, play func(*Table, release)) {
	dumps, _ := filepath.Glob("testdata/" + commit + "/*.sql")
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
					m.Channel = cmp.Or(old.Channels[name], old.Here)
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
	afterUpgrade(t, everyRelease, func(tb *Table, old release) {
		m := old.Messages
		tb.Says(tb.Slash(tb.Ben, "stats", Player(tb.Ana)).Message, "2 wins, 0 draws", "Against "+tb.Ben.Mention())
		tb.Says(tb.Pick(tb.Ana, m["leaderboard"], "tictactoe").Message, "🥇 ana")

		running := tb.Play(m["running"], 5)
		Want(tb, "the clock that it started with", tb.Deadline(running).Sub(tb.Now()).Round(time.Minute), 10*time.Minute)
		tb.Says(tb.Play(running, 3), "🏆 "+tb.Ana.Mention())
		Want(tb, "the vanishing game", Grid(tb.Play(m["vanishing"], 7)), "1OXXOOX89")
		Want(tb, "the rollback", Grid(tb.Edited(tb.Press(tb.Ana, m["asked"], "Allow"))), "X23456789")
		Want(tb, "the replay", Grid(tb.Edited(tb.Press(tb.Ana, m["replay"], "End"))), "XXXOO6789")
		Want(tb, "the rematch", Grid(tb.Posted(tb.Press(tb.Ben, m["finished"], "Rematch"))), "123456789")

		tb.Says(tb.Fill(tb.Ben, m["scoreboard"], "Guess", strconv.Itoa(old.ChannelSecret)).Message, "wins in inning 3.")
		duel := tb.Edited(tb.Must(tb.Submit(tb.Ana, m["duel"], old.Form, "349")))
		tb.Says(tb.Fill(tb.Ben, duel, "Guess", "123").Message, "🏆 "+tb.Ana.Mention())
		tb.Says(tb.Fill(tb.Ana, m["daily"], "Guess", strconv.Itoa(old.DailySecret)).Message, "wins in inning 2.")
		tb.Lacks(tb.Daily(tb.Cho, strconv.Itoa(old.DailySecret)), "wins") // a new game has a secret of its own
		tb.Recount()
	})
}

func TestAButtonThatIsNoLongerDrawnRedrawsItsBoard(t *testing.T) {
	afterUpgrade(t, "4696656", func(tb *Table, old release) {
		m := old.Messages
		redrawn := tb.Edited(tb.Press(tb.Ana, m["conceded"], "Resign"))
		tb.Lacks(redrawn, "🏆")
		tb.Says(tb.Confirm(tb.Ana, redrawn, "Resign"), "🏆 "+tb.Ben.Mention())

		perfect := tb.Choose(tb.Ana, tb.Edited(tb.Press(tb.Ana, m["computer"], "Perfect")), "Perfect")
		Want(tb, "the computer's game", Grid(tb.Play(perfect, 1)), "X234O6789")
		tb.Whispered(tb.Press(tb.Ana, m["daily"], "Give up"), "moved on")
	})
}

func TestAReleasedCommunityGoesOn(t *testing.T) {
	afterUpgrade(t, "5882b78", func(tb *Table, old release) {
		m := old.Messages
		tb.Cho.Manager, tb.Cho.Moderator = true, true
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "2 wins, 0 draws, 1 loss")
		tb.Says(tb.Press(tb.Cho, m["settings turn"], "Back").Message, "Seoul", "**Season**: 2")
		Want(tb, "blocks", Query[int](tb, `SELECT count(*) FROM blocks`), 1)
		tb.Says(tb.Press(tb.Ben, m["daily done"], "Today").Message, "Players in this server: **2**")
		tb.Says(tb.Play(m["large"], 11), "🏆 "+tb.Ana.Mention())
		Want(tb, "a game in a friends' DM", Marks(tb.Play(m["outside"], 3)), 3)

		racer := m["racer"].Invoker
		tb.Says(tb.Fill(racer, m["racer"], "Guess", "172").Message, "3 strikes")
		tb.Press(tb.Ana, m["resign question"], "Yes")
		tb.Press(tb.Cho, m["finish question"], "Yes")
		LetSweep()
		tb.Says(tb.Message(m["conceded"].ID), "🏆 "+tb.Ben.Mention())
		tb.Says(tb.Message(m["race"].ID), "`14` "+m["race"].Invoker.Mention(), "`12` "+racer.Mention())
		Want(tb, "erasures left unfinished", Query[int](tb, `SELECT count(*) FROM erasures`), 0)
		tb.Recount()
	})
}

func TestAReleasedEveningGoesOn(t *testing.T) {
	afterUpgrade(t, "276b1bd", func(tb *Table, old release) {
		m := old.Messages
		tb.Cho.Moderator = true
		dan, eve := m["race"].Invoker, m["racer"].Invoker
		tb.Says(tb.Fill(eve, m["racer"], "Guess", "172").Message, "3 strikes")
		tb.Press(tb.Cho, m["finish question"], "Yes")
		LetSweep()
		tb.Says(tb.Message(m["race"].ID), "Round 2 of 3", "`20` "+dan.Mention(), "`20` "+eve.Mention())

		tb.Says(tb.Pick(tb.Ana, m["leaderboard"], "daily").Message, "🥇 ben", "10 points")
		tb.Says(tb.Posted(tb.Press(dan, m["unshared daily"], "Share")), dan.Mention())
		tb.Says(tb.Play(m["large"], 4), "🏆 "+dan.Mention())
		Want(tb, "the marks of Notes", strings.Count(Labels(tb.Edited(tb.Press(tb.Cho, m["notes"], "7"))), "✕"), 2)
		tb.Says(tb.Fill(eve, m["chosen on a card"], "Guess", "1234").Message, "**1234**")
		tb.Says(tb.Fill(eve, m["rules card"], "Guess", "123").Message, "**123**")
		Want(tb, "erasures left unfinished", Query[int](tb, `SELECT count(*) FROM erasures`), 0)
		tb.Recount()
	})
}

// The stand-in knows none of the release's tokens, so these boards are reached through their channels.
func TestReleasedBoardsInEveryStateComeThrough(t *testing.T) {
	afterUpgrade(t, "5882b78", func(tb *Table, old release) {
		m := old.Messages
		now := func(name string) Message { return tb.Message(m[name].ID) }
		left := func(m Message) time.Duration { return tb.Deadline(m).Sub(tb.Now()).Round(time.Minute) }
		Want(tb, "a board whose ID was not known", Marks(tb.Play(m["unidentified"], 1)), 1)
		time.Sleep(10 * time.Second)

		tb.Says(now("resigned"), "resigned")
		Want(tb, "a move that was not shown", Grid(now("unseen")), "XO34X6789")
		Want(tb, "its turn", left(now("unseen")), 10*time.Minute)
		Want(tb, "the turn after a lost click", left(now("hindered")), 10*time.Minute)
		tb.Play(m["reminded"], 3)
		LetSweep()
		Want(tb, "the reminder after the move", now("reminder").ID, "")

		beyond := m["unseen and out of reach"]
		Want(tb, "a board that a click brings up", Grid(tb.Tap(beyond.Invoker, beyond, 9).Message), "XO34X6789")
		lost := m["lost repost"]
		list := tb.Must(tb.Run(lost.Invoker, lost.Channel, "games")).Message
		brought := tb.Posted(tb.Press(lost.Invoker, list, "Bring here"))
		Want(tb, "the turn of a game that had no board", left(brought), 10*time.Minute)

		time.Sleep(5 * time.Minute)
		tb.Says(now("running"), "to move")
		time.Sleep(16 * time.Minute) // a board that still has the release's words is redrawn at its deadline, and its turn starts again
		for _, name := range []string{"running", "brought", "unseen", "hindered"} {
			tb.Says(now(name), "ran out of time")
		}
		tb.Says(now("unidentified"), "time ran out")
		tb.Says(now("race"), "🏆")
		tb.Recount()
	})
}

func TestEveryReleasedControlIsStillKnown(t *testing.T) {
	afterUpgrade(t, everyRelease, func(tb *Table, old release) {
		for _, name := range slices.Sorted(maps.Keys(old.Messages)) {
			m := old.Messages[name]
			m.Invoker.Manager, m.Invoker.Moderator = true, true
			for _, c := range enabled(m) {
				var picks []string
				if c.Type == fakediscord.Menu {
					picks = []string{c.Options[0].Value}
				}
				answer := tb.Must(tb.Click(m.Invoker, m, c, picks...)).Content
				hasNoMatch := strings.HasPrefix(c.CustomID, "length:0:") // so there is no board to redraw
				if strings.Contains(answer, "does not know") && !hasNoMatch || strings.Contains(answer, "Sorry") {
					tb.T.Errorf("%s on %q: %s", c.CustomID, name, answer)
				}
			}
		}
	})
}
