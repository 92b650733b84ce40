package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

// deal opens a game in the channel with no guess yet, and sets its secret.
func (tb *table) deal(secret int) message {
	tb.t.Helper()
	m := tb.press(tb.ana, tb.slash(tb.ana, "baseball").Message, "4 digits").Message
	if secret < 1000 {
		m = tb.press(tb.ana, m, "3 digits").Message
	}
	tb.execute(fmt.Sprintf(`UPDATE matches SET state = json_set(state, '$.setup.secrets[0]', %d)
		WHERE channel_id = %s AND game = 'baseball' AND ended_at IS NULL`, secret, tb.here.ID))
	return m
}

// pitch types each guess for u, and returns the last answer.
func (tb *table) pitch(u user, guesses ...string) (m message) {
	tb.t.Helper()
	for _, typed := range guesses {
		m = tb.posted(tb.slash(u, "baseball", guess(typed)))
	}
	return m
}

func outs(n int) []string { return slices.Repeat([]string{"345"}, n) }

func firstLine(m message) string { return strings.Split(m.Content, "\n")[0] }

func TestCallsAndTheScoreboard(t *testing.T) {
	tb := newTable(t)
	tb.deal(172)
	want(tb, "call", firstLine(tb.pitch(tb.ana, "345")), "**345** · Out")
	want(tb, "call", firstLine(tb.pitch(tb.ben, "1 2 7")), "**127** · 1 strike, 2 balls")
	m := tb.pitch(tb.ben, "１４２")
	want(tb, "scoreboard", m.Content, strings.Join([]string{
		"**142** · 2 strikes",
		"Next: inning 4 · 8 left",
		"`1  345  OUT  ` " + tb.ana.Mention(),
		"`2  127  1S 2B` " + tb.ben.Mention(),
		"`3  142  2S 0B` " + tb.ben.Mention(),
		"-# Win by inning 8, draw by 11",
		"-# 3 different digits, 102 to 987",
	}, "\n"))
	want(tb, "pings", len(m.Pinged), 0)
	want(tb, "the scoreboard on request", tb.posted(tb.slash(tb.cho, "baseball")).Content, m.Content)

	korean := tb.in(tb.here.Server)
	korean.ana.Locale = "ko"
	korean.press(korean.ana, korean.slash(korean.ana, "baseball").Message, "4자리")
	tb.execute(`UPDATE matches SET state = json_set(state, '$.setup.secrets[0]', 1729) WHERE language = 'ko'`)
	want(tb, "call", firstLine(korean.pitch(tb.ben, "1792")), "**1792** · 2스트라이크 2볼")
	want(tb, "call", firstLine(korean.pitch(tb.ben, "3456")), "**3456** · 아웃")
}

func TestAGuessStartsAGame(t *testing.T) {
	tb := newTable(t)
	tb.says(tb.posted(tb.slash(tb.ana, "baseball")), "strike", "102 to 987")
	for typed, cause := range map[string]string{"112": "repeated", "012": "start with 0", "12": "exactly 3", "1234": "exactly 3", "abc": "digits only"} {
		tb.whispered(tb.slash(tb.ana, "baseball", guess(typed)), cause)
	}
	want(tb, "games after the rules and illegal guesses", query[int](tb, `SELECT count(*) FROM matches`), 0)

	for range 8 {
		tb.in("").says(tb.in("").pitch(tb.ana, "172"), "`1  172")
	}
	if n := query[int](tb, `SELECT count(DISTINCT state ->> '$.setup.secrets[0]') FROM matches`); n < 4 {
		t.Errorf("8 games had %d different secrets", n)
	}
}

func TestBaseballEndings(t *testing.T) {
	tb := newTable(t)
	for _, game := range []struct {
		misses     int
		last, says string
	}{
		{0, "172", "🏆 " + tb.ben.Mention() + " wins in inning 1."},
		{7, "172", "🏆 " + tb.ben.Mention() + " wins in inning 8."},
		{8, "172", "🤝 A draw: " + tb.ben.Mention() + " found it in inning 9."},
		{10, "172", "🤝 A draw: " + tb.ben.Mention() + " found it in inning 11."},
		{10, "345", "🏆 " + fakediscord.Bot.Mention() + " wins: not found in 11 innings."},
		{10, "173", "🏆 " + fakediscord.Bot.Mention()},
	} {
		tb.deal(172)
		tb.lacks(tb.pitch(tb.ana, outs(game.misses)...), "🏆", "🤝", "**172**")
		tb.whispered(tb.slash(tb.ana, "baseball", guess("11")))
		m := tb.pitch(tb.ben, game.last)
		tb.says(m, game.says, "The secret was **172**")
		want(tb, "buttons", labels(m), "New game, Review")
	}
}

func TestGuessEditsOnlyTheLatestScoreboard(t *testing.T) {
	tb := newTable(t)
	tb.deal(172)
	first := tb.pitch(tb.ana, "345")
	tb.whispered(tb.fill(tb.ben, first, "Guess", "344"), "repeated")
	opened := tb.press(tb.cho, first, "Guess")
	first = tb.edited(tb.fill(tb.ben, first, "Guess", "346"))
	first = tb.edited(tb.must(tb.Submit(tb.cho, first, opened.Modal, "348"))) // opened earlier, but the message kept up
	tb.pitch(tb.ana, "349")
	tb.says(tb.posted(tb.fill(tb.ben, first, "Guess", "356")), "`5  356")
}

func TestButtonsOfAnEarlierGameLeaveTheCurrentOneAlone(t *testing.T) {
	tb := newTable(t)
	tb.deal(172)
	old := tb.pitch(tb.ana, "345")
	opened := tb.press(tb.ana, old, "Guess")
	ending := tb.pitch(tb.ana, "172")
	again := tb.press(tb.ben, ending, "New game")

	tb.deal(456)
	tb.whispered(tb.press(tb.ana, old, "Guess"), "over")
	tb.whispered(tb.must(tb.Submit(tb.ana, old, opened.Modal, "456")), "over")
	tb.whispered(tb.press(tb.ana, old, "Give up"), "over")
	tb.whispered(tb.press(tb.ana, ending, "New game"), "Another game")
	tb.whispered(tb.must(tb.Submit(tb.ben, ending, again.Modal, "456")), "Another game")
	tb.says(tb.pitch(tb.ana, "456"), "wins in inning 1.")
	tb.says(tb.posted(tb.fill(tb.ben, ending, "New game", "789")), "`1  789")
}

func TestWhoMayGiveUp(t *testing.T) {
	tb := newTable(t)
	begin := func() message {
		tb.deal(172)
		return tb.pitch(tb.ben, "345")
	}
	m := begin()
	tb.whispered(tb.press(tb.ben, m, "Give up"), "Only the starter")
	tb.says(tb.edited(tb.press(tb.ana, m, "Give up")), "🏆 "+fakediscord.Bot.Mention(), "**172**")

	tb.says(tb.edited(tb.press(user{ID: tb.cho.ID, Moderator: true}, begin(), "Give up")), tb.cho.Mention()+" gave up")

	m = begin()
	tb.pass(9 * time.Minute)
	tb.whispered(tb.press(tb.cho, m, "Give up"))
	tb.pass(time.Minute)
	tb.says(tb.edited(tb.press(tb.cho, m, "Give up")), "gave up")
	tb.says(tb.slash(tb.ben, "stats").Message, "No finished games") // none of it was ben's doing
}

func TestAGameLapsesQuietlyAfterADay(t *testing.T) {
	tb := newTable(t)
	tb.deal(172)
	m := tb.pitch(tb.ana, "345")
	tb.pass(23 * time.Hour)
	letSweep()
	tb.says(tb.slash(tb.ana, "baseball").Message, "`1  345")
	tb.pass(time.Hour)
	tb.eventually("it lapses", func() bool { return !strings.Contains(tb.slash(tb.ana, "baseball").Content, "`1  345") })
	letSweep()
	want(tb, "its message", tb.Message(m.ID).Content, m.Content)
	tb.says(tb.slash(tb.ana, "stats").Message, "No finished games")
}

func TestSimultaneousGuessesEachGetAnInning(t *testing.T) {
	tb := newTable(t)
	for round := range 5 {
		there, innings := tb.in(tb.here.Server), make([]int, 8)
		if round%2 == 0 { // in the other rounds they race to start the game, too
			there.deal(172)
		}
		var guesses sync.WaitGroup
		for i := range innings {
			guesses.Go(func() {
				r, _ := tb.Run(tb.NewUser("u"), there.here, "baseball", guess("345"))
				innings[i] = strings.Count(r.Content, "\n`")
			})
		}
		guesses.Wait()
		if slices.Sort(innings); strings.Contains(fmt.Sprint(tb.Messages(there.here, tb.ana)), "🏆") {
			continue // the secret happened to be 345
		}
		want(tb, "innings", fmt.Sprint(innings), "[1 2 3 4 5 6 7 8]")
	}
}

func TestFourDigitsAndReview(t *testing.T) {
	tb := newTable(t)
	m := tb.deal(1729)
	tb.says(m, "4 different digits, 1023 to 9876")
	tb.whispered(tb.slash(tb.ana, "baseball", guess("172")), "exactly 4")
	tb.pitch(tb.ana, "3456", "3781")
	tb.whispered(tb.press(tb.ana, m, "3 digits"), "no longer be changed")
	review := tb.whispered(tb.press(tb.cho, tb.pitch(tb.ana, "1729"), "Review"), "`1  3456  OUT  ` 4536 → 300 · Expert: 1234", "`2  3781  1S 1B` 300 → ")
	want(tb, "warnings", strings.Count(review.Content, "contradicts inning 1"), 1)
}

// duel begins one in which ana hides 586, and ben 349.
func (tb *table) duel() message {
	tb.t.Helper()
	m := tb.posted(tb.slash(tb.ana, "baseball-duel", opponent(tb.ben)))
	return tb.edited(tb.fill(tb.ana, tb.edited(tb.fill(tb.ben, m, "Secret", "349")), "Secret", "586"))
}

// throw plays guesses in turn, ana first.
func (tb *table) throw(m message, guesses ...string) message {
	tb.t.Helper()
	for i, typed := range guesses {
		m = tb.edited(tb.fill([]user{tb.ana, tb.ben}[i%2], m, "Guess", typed))
	}
	return m
}

func shows(m message, number string) bool {
	return regexp.MustCompile(`\b` + number + `\b`).MatchString(fmt.Sprint(m.Content, m.Rows))
}

func TestADuel(t *testing.T) {
	tb := newTable(t)
	fresh := tb.posted(tb.slash(tb.ana, "baseball-duel", opponent(tb.ben)))
	want(tb, "buttons", labels(fresh), "Secret, 4 digits, Cancel")
	tb.whispered(tb.press(tb.cho, fresh, "Secret"), "between other players")
	tb.whispered(tb.fill(tb.ana, fresh, "Secret", "556"), "repeated")
	opened := tb.press(tb.ana, fresh, "Secret")
	m := tb.edited(tb.fill(tb.ana, fresh, "Secret", "586"))
	want(tb, "buttons", labels(m), "Secret, Cancel")
	tb.whispered(tb.press(tb.ana, fresh, "4 digits"), "no longer be changed")
	tb.whispered(tb.press(tb.ana, m, "Secret"), "**586**")
	tb.whispered(tb.must(tb.Submit(tb.ana, m, opened.Modal, "123")), "in already")

	m = tb.edited(tb.fill(tb.ben, m, "Secret", "349"))
	want(tb, "buttons", labels(m), "Guess, My secret, Resign")
	tb.whispered(tb.press(tb.ben, m, "My secret"), "**349**")
	tb.whispered(tb.press(tb.cho, m, "My secret"), "between other players")
	tb.whispered(tb.press(tb.ben, m, "Guess"), "not your turn")
	m = tb.throw(m, "394", "123")
	tb.says(m, "**123** · Out", "1  394  1S 2B │ 123  OUT")
	want(tb, "a secret shows", shows(m, "586") || shows(m, "349"), false)

	m = tb.throw(m, "349")
	tb.says(m, tb.ben.Mention()+" must find it now")
	tb.restart()
	m = tb.edited(tb.fill(tb.ben, m, "Guess", "568"))
	tb.says(m, "🏆 "+tb.ana.Mention()+" wins in inning 2.", "hid **586**", "hid **349**")
	tb.whispered(tb.press(tb.cho, m, "Review"), tb.ana.Mention()+" against **349**", tb.ben.Mention()+" against **586**", "648 → ")

	next := tb.posted(tb.press(tb.ana, m, "Rematch"))
	tb.says(next, "**A** "+tb.ben.Mention(), "Score 0–1", "Both players")
}

func TestDuelEndings(t *testing.T) {
	tb := newTable(t)
	tb.says(tb.throw(tb.duel(), "349", "586"), "🤝 A draw: both found it in inning 1.")
	tb.says(tb.throw(tb.duel(), "123", "586"), "🏆 "+tb.ben.Mention())
	tb.says(tb.throw(tb.duel(), outs(22)...), "🤝 A draw: neither found it in 11 innings.")
	tb.says(tb.press(tb.ana, tb.duel(), "Resign").Message, "🏆 "+tb.ben.Mention(), "hid **586**")
	tb.says(tb.idle(tb.throw(tb.duel(), "123")), "🏆 "+tb.ana.Mention(), "ran out of time")

	half := tb.fill(tb.ana, tb.slash(tb.ana, "baseball-duel", opponent(tb.ben)).Message, "Secret", "586").Message
	tb.says(tb.idle(half), "No result")
}

func TestSecretsEnteredAtOnceBothCount(t *testing.T) {
	tb := newTable(t)
	for range 20 {
		m := tb.slash(tb.ana, "baseball-duel").Message
		var entering sync.WaitGroup
		for _, u := range []user{tb.ana, tb.cho} {
			opened := tb.press(u, m, "Secret")
			entering.Go(func() { _, _ = tb.Submit(u, m, opened.Modal, "586") })
		}
		entering.Wait()
		want(tb, "buttons", labels(tb.Message(m.ID)), "Guess, My secret, Resign")
	}
}

func TestExpertWinsADuelInSevenInnings(t *testing.T) {
	tb := newTable(t)
	m := tb.slash(tb.ana, "baseball-duel", opponent(fakediscord.Bot)).Message
	want(tb, "buttons", labels(m), "Easy, ✓ Normal, Expert, Secret, 4 digits, Cancel")
	m = tb.press(tb.ana, tb.press(tb.ana, m, "Expert").Message, "4 digits").Message
	m = tb.edited(tb.fill(tb.ana, m, "Secret", "9058"))
	miss := "1234"
	if query[int](tb, `SELECT state ->> '$.setup.secrets[1]' FROM matches`) == 1234 {
		miss = "1235"
	}
	for inning := 1; !strings.Contains(m.Content, "🏆"); inning++ {
		m = tb.throw(m, miss)
		tb.says(message{Content: firstLine(m)}, miss, tb.ana.Mention())
		want(tb, "inning "+strconv.Itoa(inning)+" is within Expert's worst", inning <= 7, true)
	}
	tb.says(m, "🏆 "+fakediscord.Bot.Mention())

	m = tb.fill(tb.ana, tb.press(tb.ana, m, "Rematch").Message, "Secret", "5678").Message
	tb.says(m, "**1234** · Out", tb.ana.Mention()+" to guess")
}

func TestAModalLeftOpenDoesNotCoverAGameThatWasPlayedMeanwhile(t *testing.T) {
	tb := newTable(t)
	card := tb.slash(tb.ana, "baseball").Message
	opened := tb.press(tb.ben, card, "Guess")
	done := tb.edited(tb.fill(tb.ana, card, "Guess", "345"))
	if _, running := control(done, "Give up"); running {
		done = tb.edited(tb.press(tb.ana, done, "Give up"))
	}
	tb.says(tb.posted(tb.must(tb.Submit(tb.ben, done, opened.Modal, "456"))), "`1  456")
	tb.says(tb.Message(card.ID), "🏆", "`1  345")
}

func TestASolveCountsEvenIfTheOpponentLeavesTheInningUnfinished(t *testing.T) {
	tb := newTable(t)
	lastChance := tb.throw(tb.duel(), "349")
	tb.says(lastChance, "must find it now")
	tb.press(tb.ben, lastChance, "Resign")
	tb.idle(tb.throw(tb.duel(), "123", "123", "349"))
	tb.says(tb.slash(tb.ana, "stats").Message, "2 wins", "mean 1.5 innings")
}
