package player_test

import (
	"bytes"
	bin "encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestStats(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Says(tb.Posted(tb.Slash(tb.Ana, "stats")), "No finished games")
		tb.Beat(tb.Ana, tb.Ben)
		tb.Beat(tb.Ana, tb.Cho)
		tb.Beat(tb.Ben, tb.Ana)
		tb.Play(tb.Challenge(), 1, 2, 3, 5, 4, 6, 8, 7, 9)
		tb.Beat(tb.Ana, tb.Ben)
		tb.Press(tb.Ben, tb.Challenge(), "Cancel")
		tb.Confirm(tb.Ana, tb.Play(tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, 1), "Resign")
		for _, misses := range []int{1, 3, 3} {
			tb.Deal(172)
			tb.Pitch(tb.Ana, append(Outs(misses), "172")...)
		}

		m := tb.Posted(tb.Slash(tb.Ben, "stats", Player(tb.Ana)))
		Want(tb, "stats", m.Content, strings.Join([]string{
			"📊 **Record** · " + tb.Ana.Mention(),
			"**Tic-tac-toe** · 3 wins, 1 draw, 1 loss",
			"-# Win streak: 1 · Best win streak: 2",
			"-# Against " + tb.Ben.Mention() + ": 2 wins, 1 draw, 1 loss",
			"**Number baseball** · 3 wins, 0 draws, 0 losses",
			"-# Win streak: 3 · average 3.3 innings",
			"**Innings to find the number** · average 3.3 innings",
			"```", " 2 │█ 1", " 3 │ 0", " 4 │██ 2", "```",
			"**Against the computer**",
			"Tic-tac-toe · Normal · 0 wins, 0 draws, 1 loss",
		}, "\n"))
		Want(tb, "pings", len(m.Pinged), 0)

		tb.Says(tb.In(tb.NewID()).Slash(tb.Ana, "stats").Message, "No finished games")
		tb.Whispered(tb.Slash(tb.Ana, "stats", Player(fakediscord.Bot)), "Bots have no record")
		tb.Whispered(tb.In("").Slash(tb.Ana, "leaderboard"), "server only")
	})
}

func TestAChannelGameGivesALossOnlyToALoneGuesser(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345")
		tb.Pitch(tb.Ben, "172")
		tb.Deal(172)
		for i, typed := range Outs(11) {
			tb.Pitch([]User{tb.Ben, tb.Ana}[i%2], typed)
		}
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "1 win, 0 draws, 0 losses")

		tb.Deal(172)
		tb.Pitch(tb.Cho, Outs(11)...)
		tb.Deal(172)
		tb.Confirm(tb.Ana, tb.Pitch(tb.Ana, "345"), "Give up")
		tb.Says(tb.Slash(tb.Cho, "stats").Message, "0 wins, 0 draws, 1 loss")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "0 wins, 0 draws, 1 loss")
	})
}

func TestForgetMe(t *testing.T) {
	At(t, func(tb *Table) {
		elsewhere := tb.In(tb.NewID())
		finished := tb.Beat(tb.Ben, tb.Ana)
		elsewhere.Beat(tb.Ana, tb.Cho)
		running, unanswered := tb.Play(tb.Challenge(), 1, 2), elsewhere.Challenge()
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345")
		tb.Pitch(tb.Ben, "346")
		elsewhere.Deal(172)
		daily := tb.Daily(tb.Ana, "102")
		if _, running := Control(daily, "Give up"); running {
			daily = tb.Edited(tb.Press(tb.Ana, tb.Press(tb.Ana, daily, "Give up").Message, "Yes"))
		}
		elsewhere.Daily(tb.Ana, "102")

		asked := tb.Whispered(tb.Slash(tb.Ana, "forget-me"), "every server")
		tb.Says(tb.Edited(tb.Press(tb.Ana, asked, "Keep")), "never mind")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 loss")
		m := tb.Edited(tb.Press(tb.Ana, asked, "forget me"))
		tb.Says(m, "forgotten")
		Want(tb, "buttons", Labels(m), "")

		id, _ := strconv.ParseUint(tb.Ana.ID, 10, 64)
		files, _ := filepath.Glob(tb.Settings["DATABASE_URL"] + "*")
		for _, file := range files {
			stored, err := os.ReadFile(file)
			if err != nil || bytes.Contains(stored, []byte(tb.Ana.ID)) || bytes.Contains(stored, bin.BigEndian.AppendUint64(nil, id)) {
				tb.T.Errorf("%s still holds the ID (%v)", filepath.Base(file), err)
			}
		}
		for _, m := range []Message{running, unanswered} {
			tb.Eventually("the game closes", func() bool { return strings.Contains(tb.Message(m.ID).Content, "a player left") })
			tb.Lacks(tb.Message(m.ID), tb.Ana.ID, "🏆")
		}
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
		tb.Says(tb.Slash(tb.Ben, "leaderboard").Message, "ben · 1 opponent beaten · 1 win")
		tb.Says(elsewhere.Slash(tb.Cho, "stats").Message, "1 loss")
		tb.Whispered(tb.Press(tb.Ana, daily, "Review"), "no longer remembers")
		tb.Whispered(tb.Press(tb.Ben, finished, "Rematch"), "no opponent for a rematch")
		tb.Whispered(tb.Press(tb.Ben, finished, "Replay"), "a former player")
		tb.Pass(time.Minute)
		tb.Says(tb.Pitch(tb.Ben, "172"), "`1  345  OUT  ` *a former player*", "wins in inning 3.")
		Want(tb, "the game that was hers alone", regexp.MustCompile(`Next: inning`).MatchString(elsewhere.Slash(tb.Ben, "baseball").Content), false)
	})
}

func TestTheSweepFinishesAnErasureThatACrashCutShort(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Beat(tb.Ana, tb.Ben)
		running := tb.Play(tb.Challenge(), 1, 2)
		tb.Stop()
		tb.Execute(`INSERT INTO erasures VALUES (` + tb.Ana.ID + `, -1)`) // all that the click had done
		tb.Start()
		tb.Eventually("it is finished", func() bool { return Query[int](tb, `SELECT count(*) FROM erasures`) == 0 })
		tb.Eventually("her game closes", func() bool { return strings.Contains(tb.Message(running.ID).Content, "a player left") })
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
		tb.Recount()
	})
}
