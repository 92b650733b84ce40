package main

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
)

// Random people do random things, on messages old and new. The seed fixes what
// they do; the bot's own secrets and choices vary, as they must.
func TestRandomPlayBreaksNothing(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			tb := newTable(t)
			tb.ben.Locale = "ko"
			crowd := crowd{table: tb, random: rand.New(rand.NewPCG(seed, 0))}
			for range 700 {
				crowd.step()
			}
			if strings.Contains(tb.log.String(), "level=ERROR") {
				t.Error("there was a fault")
			}
			tb.recount()
		})
	}
}

type crowd struct {
	*table
	random *rand.Rand
	seen   []message // every version of every message that has controls
}

func pickOne[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func (c *crowd) step() {
	u, typed := pickOne(c.random, c.ana, c.ana, c.ben, c.ben, c.cho), pickOne(c.random, "172", "127", "345", "172", "1729", "3456", "11", "@everyone")
	if c.random.IntN(200) == 0 {
		c.pass(time.Duration(c.random.IntN(30)) * time.Hour)
	}
	var r response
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

func (c *crowd) command(u user, typed string) response {
	name := pickOne(c.random, "tictactoe", "tictactoe", "tictactoe", "baseball-duel", "baseball-duel", "baseball", "baseball-daily", "stats", "leaderboard", "forget-me")
	other := pickOne(c.random, c.ana, c.ben, fakediscord.Bot)
	switch {
	case c.random.IntN(4) == 0:
	case name == "tictactoe" || name == "baseball-duel":
		return c.slash(u, name, opponent(other))
	case name == "stats":
		return c.slash(u, name, player(other))
	case strings.HasPrefix(name, "baseball"):
		return c.slash(u, name, guess(typed))
	}
	return c.slash(u, name)
}

func enabled(m message) []fakediscord.Component {
	return slices.DeleteFunc(m.Controls(), func(c fakediscord.Component) bool { return c.Disabled })
}

func (c *crowd) click(u user, typed string) response {
	age := pickOne(c.random, 0, 0, 0, 0, 0, c.random.IntN(5), c.random.IntN(len(c.seen)))
	m := c.seen[max(len(c.seen)-1-age, 0)]
	if m.Private {
		u = m.Invoker
	}
	controls := enabled(m)
	// Leaning to the first controls makes games last.
	target := controls[min(c.random.IntN(len(controls)), c.random.IntN(2*len(controls)))]
	if target.Type == fakediscord.Menu {
		return c.pick(u, m, pickOne(c.random, offered(m)...))
	}
	r := c.must(c.Click(u, m, target))
	if r.Callback == fakediscord.OpenedModal {
		return c.must(c.Submit(u, m, r.Modal, typed))
	}
	return r
}

var verdicts = regexp.MustCompile(`(?m)^(🏆|🤝)`)

func (c *crowd) check(m message) {
	fail := func(why string) { c.t.Fatalf("%s:\n%s\n%s %s", why, m.Content, board(m), labels(m)) }
	x, o := strings.Count(board(m), "X"), strings.Count(board(m), "O")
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
	for word := range strings.FieldsSeq("cancel resign rematch history allow replay perfect secret guess give") {
		if strings.Count(strings.ToLower(labels(m)), word) > 1 {
			fail("two buttons say " + strconv.Quote(word))
		}
	}
}

// recount checks the totals against the results, and the results against the matches.
func (tb *table) recount() {
	tb.t.Helper()
	const recounted = `SELECT user_id, server_id, game, level, count(*) FILTER (WHERE outcome = 'win'),
		count(*) FILTER (WHERE outcome = 'draw'), count(*) FILTER (WHERE outcome = 'loss') FROM results GROUP BY 1, 2, 3, 4`
	const totals = `SELECT user_id, server_id, game, level, wins, draws, losses FROM records`
	for what, wrong := range map[string]string{
		"totals that no recount gives": totals + ` EXCEPT ` + recounted,
		"results that no total has":    recounted + ` EXCEPT ` + totals,
		"results counted twice":        `SELECT 1 FROM results GROUP BY match_id, user_id HAVING count(*) > 1`,
		"results of running matches":   `SELECT 1 FROM results JOIN matches ON id = match_id WHERE ended_at IS NULL`,
	} {
		want(tb, what, query[int](tb, `SELECT count(*) FROM (`+wrong+`) AS wrong`), 0)
	}
}
