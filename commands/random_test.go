package commands_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	"recess/internal/locale"
	. "recess/internal/tabletest"
)

// Random people do random things, on messages old and new. The seed fixes what
// they do; the bot's own secrets and choices vary, as they must.
func TestRandomPlayBreaksNothing(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playAtRandom(t, seed, 700, locale.English, locale.Korean) })
	}
	for seed, language := range locale.Languages() {
		t.Run(string(language), func(t *testing.T) { playAtRandom(t, uint64(100+seed), 120, language, language) })
	}
}

// playAtRandom plays where the bot is not if the seed is odd.
func playAtRandom(t *testing.T, seed uint64, steps int, language, bens locale.Language) {
	At(t, func(tb *Table) {
		tb.Ana.Locale, tb.Ben.Locale, tb.Cho.Locale = string(language), string(bens), string(language)
		tb.Cho.Manager, tb.Cho.Moderator = true, true
		if seed%2 == 1 {
			tb = tb.Outside("")
		}
		crowd := crowd{Table: tb, random: rand.New(rand.NewPCG(seed, 0)), inEnglish: language == locale.English}
		for range steps {
			crowd.step()
		}
		if strings.Contains(tb.Log.String(), "level=ERROR") {
			tb.T.Error("there was a fault")
		}
		tb.Recount()
	}, ShortTurn)
}

type crowd struct {
	*Table
	random    *rand.Rand
	inEnglish bool
	seen      []Message // every version of every message that has controls
}

func pickOne[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func (c *crowd) step() {
	u, typed := pickOne(c.random, c.Ana, c.Ana, c.Ben, c.Ben, c.Cho), pickOne(c.random, "172", "127", "345", "012", "906", "1729", "3456", "0123", "11", "@everyone",
		fmt.Sprint(102+c.random.IntN(886)))
	if c.random.IntN(200) == 0 {
		c.Pass(time.Duration(c.random.IntN(30)) * time.Hour)
		time.Sleep(Turn)
	}
	c.Pass(2 * time.Second) // or most challenges would meet the limit on posts
	var r Response
	if len(c.seen) == 0 || c.random.IntN(12) == 0 {
		r = c.command(u, typed)
	} else {
		r = c.click(u, typed)
	}
	c.check(r.Message)
	if len(enabled(r.Message)) > 0 {
		c.seen = append(c.seen, r.Message)
	}
}

func (c *crowd) command(u User, typed string) Response {
	name := pickOne(c.random, "tictactoe", "tictactoe", "tictactoe", "baseball-duel", "baseball-duel", "baseball", "baseball-daily", "baseball-race", "stats", "leaderboard", "forget-me", "help", "games")
	other := pickOne(c.random, c.Ana, c.Ben, fakediscord.Bot)
	switch admin := u == c.Cho && !c.Here.Outside && c.random.IntN(2) == 0; {
	case admin && c.random.IntN(2) == 0:
		return c.Slash(u, "settings")
	case admin:
		return c.Slash(u, "moderate", Player(pickOne(c.random, c.Ben, c.Cho)))
	case c.random.IntN(4) == 0:
	case name == "tictactoe" || name == "baseball-duel":
		return c.Slash(u, name, Opponent(other))
	case name == "stats":
		return c.Slash(u, name, Player(other))
	case name == "baseball" || name == "baseball-daily":
		return c.Slash(u, name, Guess(typed))
	}
	return c.Slash(u, name)
}

func enabled(m Message) []fakediscord.Component {
	return slices.DeleteFunc(m.Controls(), func(c fakediscord.Component) bool { return c.Disabled })
}

func (c *crowd) click(u User, typed string) Response {
	age := pickOne(c.random, 0, 0, 0, 0, 0, c.random.IntN(5), c.random.IntN(len(c.seen)))
	m := c.seen[max(len(c.seen)-1-age, 0)]
	if m.Private {
		u = m.Invoker
	}
	controls := enabled(m)
	// Leaning to the first controls makes games last.
	target := controls[min(c.random.IntN(len(controls)), c.random.IntN(2*len(controls)))]
	if target.Type == fakediscord.Menu {
		return c.Pick(u, m, pickOne(c.random, target.Options...).Value)
	}
	r := c.Must(c.Click(u, m, target))
	if r.Callback == fakediscord.OpenedModal {
		return c.Must(c.Submit(u, m, r.Modal, typed))
	}
	return r
}

var verdicts = regexp.MustCompile(`(?m)^## (🏆|🤝)`)

func (c *crowd) check(m Message) {
	fail := func(why string) { c.T.Fatalf("%s:\n%s\n%s %s", why, m.Content, Grid(m), Labels(m)) }
	x, o := strings.Count(Grid(m), "X"), strings.Count(Grid(m), "O")
	switch {
	case len(verdicts.FindAllString(m.Content, -1)) > 1:
		fail("two results")
	case x != o && x != o+1:
		fail("the turns do not alternate")
	case strings.Contains(m.Content, "@everyone"), len(m.Pinged) > 1, slices.Contains(m.Pinged, m.Invoker.ID):
		fail("the wrong people are mentioned")
	case strings.Contains(m.Content, "<t:") && !m.Private && verdicts.MatchString(m.Content):
		fail("a finished game has a deadline")
	case slices.ContainsFunc(m.Rows, func(row fakediscord.Component) bool { return len(row.Components) > 4 }):
		fail("a row would wrap on a phone")
	}
	for word := range strings.FieldsSeq("cancel resign rematch history allow replay perfect options secret guess give finish review back block") {
		if c.inEnglish && strings.Count(strings.ToLower(Labels(m)), word) > 1 {
			fail("two buttons say " + strconv.Quote(word))
		}
	}
}
