package main

import (
	"bytes"
	bin "encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestStats(t *testing.T) {
	tb := newTable(t)
	tb.says(tb.posted(tb.slash(tb.ana, "stats")), "No finished games")
	tb.beat(tb.ana, tb.ben)
	tb.beat(tb.ana, tb.cho)
	tb.beat(tb.ben, tb.ana)
	tb.play(tb.challenge(), 1, 2, 3, 5, 4, 6, 8, 7, 9)
	tb.beat(tb.ana, tb.ben)
	tb.press(tb.ben, tb.challenge(), "Cancel")
	tb.press(tb.ana, tb.play(tb.slash(tb.ana, "tictactoe", opponent(fakediscord.Bot)).Message, 1), "Resign")
	for _, misses := range []int{1, 3, 3} {
		tb.deal(172)
		tb.pitch(tb.ana, append(outs(misses), "172")...)
	}

	m := tb.posted(tb.slash(tb.ben, "stats", player(tb.ana)))
	want(tb, "stats", m.Content, strings.Join([]string{
		"📊 **Record** · " + tb.ana.Mention(),
		"**Tic-tac-toe** · 3 wins, 1 draw, 1 loss",
		"-# Win streak: 1 · best 2",
		"-# Against " + tb.ben.Mention() + ": 2 wins, 1 draw, 1 loss",
		"**Number baseball** · 3 wins, 0 draws, 0 losses",
		"-# Win streak: 3 · best 3 · mean 3.3 innings",
		"**Innings to find the number** · mean 3.3 innings",
		"```", " 2 │█ 1", " 3 │ 0", " 4 │██ 2", "```",
		"**Against the computer**",
		"Tic-tac-toe · Normal · 0 wins, 0 draws, 1 loss",
	}, "\n"))
	want(tb, "pings", len(m.Pinged), 0)

	tb.says(tb.in(tb.NewID()).slash(tb.ana, "stats").Message, "No finished games")
	tb.whispered(tb.slash(tb.ana, "stats", player(fakediscord.Bot)), "Bots have no record")
	tb.whispered(tb.in("").slash(tb.ana, "stats", player(tb.ben)), "server only")
	tb.whispered(tb.in("").slash(tb.ana, "leaderboard"), "server only")
}

func TestAChannelGameGivesALossOnlyToALoneGuesser(t *testing.T) {
	tb := newTable(t)
	tb.deal(172)
	tb.pitch(tb.ana, "345")
	tb.pitch(tb.ben, "172")
	tb.deal(172)
	tb.pitch(tb.ben, "345")
	tb.pitch(tb.ana, outs(10)...)
	tb.says(tb.slash(tb.ana, "stats").Message, "No finished games")
	tb.says(tb.slash(tb.ben, "stats").Message, "1 win, 0 draws, 0 losses")

	tb.deal(172)
	tb.pitch(tb.cho, outs(11)...)
	tb.deal(172)
	tb.press(tb.ana, tb.pitch(tb.ana, "345"), "Give up")
	tb.says(tb.slash(tb.cho, "stats").Message, "0 wins, 0 draws, 1 loss")
	tb.says(tb.slash(tb.ana, "stats").Message, "0 wins, 0 draws, 1 loss")
}

func TestLeaderboard(t *testing.T) {
	tb := newTable(t)
	tb.says(tb.posted(tb.slash(tb.ana, "leaderboard")), "Tic-tac-toe", "Nobody is listed", "different opponents beaten")
	for range 3 {
		tb.beat(tb.ana, tb.cho)
	}
	tb.beat(tb.ben, tb.ana)
	tb.beat(tb.ben, tb.cho)
	m := tb.slash(tb.cho, "leaderboard").Message
	tb.says(m, "**#1** "+tb.ben.Mention()+" · 2 opponents beaten · 2 wins\n**#2** "+tb.ana.Mention()+" · 1 opponent beaten · 3 wins",
		"Not listed yet")
	want(tb, "pings", len(m.Pinged), 0)

	for range 10 {
		winner := tb.NewUser("winner")
		tb.beat(winner, tb.cho)
		tb.beat(winner, tb.cho)
	}
	tb.beat(tb.cho, tb.ana)
	m = tb.slash(tb.cho, "leaderboard").Message
	want(tb, "those who share third place", strings.Count(m.Content, "**#3**"), 8)
	tb.says(m, "⋮\n**#13** "+tb.cho.Mention())

	for i, u := range []user{tb.cho, tb.ben, tb.ana, tb.ana} {
		tb.deal(172)
		tb.pitch(u, append(outs(i), "172")...)
	}
	tb.says(tb.edited(tb.pick(tb.cho, m, "baseball")),
		"**#1** "+tb.ana.Mention()+" · 2 wins · mean 3.5 innings", "**#2** "+tb.cho.Mention(), "**#3** "+tb.ben.Mention())
	tb.says(tb.in(tb.NewID()).slash(tb.ana, "leaderboard").Message, "Nobody is listed")
}

// atNoon moves the bot's clock to the next noon in Seoul, and deals that day's secret.
func (tb *table) atNoon(secret int) {
	tb.t.Helper()
	const day, noon = 24 * time.Hour, 3 * time.Hour
	next := tb.now().Add(-noon).Truncate(day).Add(day + noon)
	tb.pass(next.Sub(tb.now()))
	tb.execute(fmt.Sprintf(`INSERT INTO daily_secrets VALUES (%d, %s, %d)`, next.Unix()/86400, tb.here.Server, secret))
}

func (tb *table) daily(u user, guesses ...string) (m message) {
	tb.t.Helper()
	for _, typed := range guesses {
		m = tb.whispered(tb.slash(u, "baseball-daily", guess(typed)))
	}
	return m
}

func TestTheDailyNumber(t *testing.T) {
	tb := newTable(t, "DAILY_TIMEZONE=Asia/Seoul")
	tb.atNoon(172)
	midnight := tb.now().Add(12 * time.Hour).Round(time.Hour).Unix()
	card := tb.whispered(tb.slash(tb.ana, "baseball-daily"), fmt.Sprintf("Next number <t:%d:R>", midnight))
	tb.whispered(tb.slash(tb.ana, "baseball-daily", guess("11")), "exactly 3")
	want(tb, "call", firstLine(tb.edited(tb.fill(tb.ana, card, "Guess", "127"))), "**127** · 1 strike, 2 balls")
	done := tb.daily(tb.ana, "345", "172")
	tb.says(done, "wins in inning 3.", "Streak: 1 day")
	tb.says(tb.daily(tb.ana, "172"), "played today's number already", "inning 3.")
	tb.says(tb.in(tb.here.Server).daily(tb.ben, "172"), "wins in inning 1.")
	want(tb, "what others see so far", len(tb.Messages(tb.here, tb.cho)), 0)

	shared := tb.posted(tb.press(tb.ana, done, "Share"))
	tb.says(shared, "\n🟩🟡🟡\n➖➖➖\n🟩🟩🟩\n")
	want(tb, "digits shared", shows(shared, "(127|345|172)"), false)
	tb.whispered(tb.press(tb.ana, done, "Share"), "shared this game already")
	tb.says(tb.slash(tb.ana, "leaderboard").Message, "Nobody is listed")

	tb.atNoon(456)
	tb.says(tb.daily(tb.ana, "456"), "Streak: 2 days")
	tb.atNoon(789)
	tb.atNoon(102)
	tb.says(tb.slash(tb.ana, "stats").Message, "Streak: 0 days · best 2")
	tb.says(tb.daily(tb.ana, "102"), "Streak: 1 day")
	tb.says(tb.edited(tb.press(tb.ana, card, "Guess")), "wins in inning 3.")

	tb.atNoon(172)
	lost := tb.daily(tb.ana, "345")
	tb.says(lost, "Streak: 1 day")
	tb.lacks(tb.edited(tb.press(tb.ana, lost, "Give up")), "Streak")
	tb.says(tb.slash(tb.ana, "stats").Message, "Streak: 0 days · best 2")
}

func TestEachServerIsDealtItsOwnDailyNumber(t *testing.T) {
	tb := newTable(t)
	for range 8 {
		there := tb.in(tb.NewID())
		want(tb, "a second player's call", firstLine(there.daily(tb.ben, "172")), firstLine(there.daily(tb.ana, "172")))
	}
	if n := query[int](tb, `SELECT count(DISTINCT secret) FROM daily_secrets`); n < 4 {
		t.Errorf("8 servers had %d different secrets", n)
	}
}

func TestTheDailyNumberAcrossMidnight(t *testing.T) {
	tb := newTable(t, "DAILY_TIMEZONE=Asia/Seoul")
	tb.atNoon(172)
	yesterdays := tb.daily(tb.ana, "345")
	tb.daily(tb.ben, "172")
	tb.atNoon(456)

	tb.says(tb.daily(tb.ben, "172"), "`1  172  OUT")
	free := tb.daily(tb.ana, "172")
	tb.says(free, "The number has changed", "Next: inning 1")
	tb.whispered(tb.press(tb.ana, free, "Resume"), "`1  345")
	tb.says(tb.daily(tb.ana, "456"), "wins in inning 1.")
	tb.says(tb.edited(tb.fill(tb.ana, yesterdays, "Guess", "172")), "wins in inning 2.", "Streak: 2 days")
}

func TestForgetMe(t *testing.T) {
	tb := newTable(t)
	elsewhere := tb.in(tb.NewID())
	finished := tb.beat(tb.ben, tb.ana)
	elsewhere.beat(tb.ana, tb.cho)
	running, unanswered := tb.play(tb.challenge(), 1, 2), elsewhere.challenge()
	tb.deal(172)
	tb.pitch(tb.ana, "345")
	tb.pitch(tb.ben, "346")
	elsewhere.deal(172)
	daily := tb.daily(tb.ana, "102")
	if _, running := control(daily, "Give up"); running {
		daily = tb.edited(tb.press(tb.ana, daily, "Give up"))
	}
	elsewhere.daily(tb.ana, "102")

	asked := tb.whispered(tb.slash(tb.ana, "forget-me"), "every server")
	tb.says(tb.edited(tb.press(tb.ana, asked, "Keep")), "Nothing was deleted")
	tb.says(tb.slash(tb.ana, "stats").Message, "1 loss")
	m := tb.edited(tb.press(tb.ana, asked, "forget me"))
	tb.says(m, "forgotten")
	want(tb, "buttons", labels(m), "")

	id, _ := strconv.ParseUint(tb.ana.ID, 10, 64)
	files, _ := filepath.Glob(tb.settings["DATABASE_URL"] + "*")
	for _, file := range files {
		stored, err := os.ReadFile(file)
		if err != nil || bytes.Contains(stored, []byte(tb.ana.ID)) || bytes.Contains(stored, bin.BigEndian.AppendUint64(nil, id)) {
			t.Errorf("%s still holds the ID (%v)", filepath.Base(file), err)
		}
	}
	for _, m := range []message{running, unanswered} {
		tb.eventually("the game closes", func() bool { return strings.Contains(tb.Message(m.ID).Content, "a player left") })
		tb.lacks(tb.Message(m.ID), tb.ana.ID, "🏆")
	}
	tb.says(tb.slash(tb.ana, "stats").Message, "No finished games")
	tb.says(tb.slash(tb.ben, "leaderboard").Message, tb.ben.Mention()+" · 1 opponent beaten · 1 win")
	tb.says(elsewhere.slash(tb.cho, "stats").Message, "1 loss")
	tb.whispered(tb.press(tb.ana, daily, "Review"), "no longer remembers")
	tb.whispered(tb.press(tb.ben, finished, "Rematch"), "no opponent for a rematch")
	tb.whispered(tb.press(tb.ben, finished, "Replay"), "a former player")
	tb.says(tb.pitch(tb.ben, "172"), "`1  345  OUT  ` *a former player*", "wins in inning 3.")
	want(tb, "the game that was hers alone", regexp.MustCompile(`Next: inning`).MatchString(elsewhere.slash(tb.ben, "baseball").Content), false)
}

func TestMovesArePrunedAfterThirtyDaysAndRecordsStay(t *testing.T) {
	tb := newTable(t)
	old := tb.beat(tb.ana, tb.ben)
	tb.pass(2 * 24 * time.Hour)
	recent := tb.beat(tb.ana, tb.ben)
	tb.pass(29 * 24 * time.Hour)
	tb.restart()
	tb.eventually("the old game is pruned", func() bool { return query[int](tb, `SELECT count(*) FROM matches`) == 1 })
	tb.whispered(tb.press(tb.ana, old, "Replay"), "no longer kept", "30 days")
	tb.whispered(tb.press(tb.ana, recent, "Replay"), "**Replay**")
	tb.says(tb.slash(tb.ben, "stats", player(tb.ana)).Message, "2 wins", "Against "+tb.ben.Mention()+": 2 wins")
	want(tb, "rows left over", query[int](tb, `SELECT (SELECT count(*) FROM participants) + (SELECT count(*) FROM interactions) + (SELECT count(*) FROM pings)`), 2)
}
