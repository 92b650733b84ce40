package main

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// insist makes a guess as a person would, again and again until it is called.
func (tb *host) insist(u User, on Message, typed string) Message {
	for !tb.T.Failed() {
		guess, _ := Control(on, "Guess")
		r, err := tb.Click(u, on, guess)
		if r.Callback == fakediscord.OpenedModal {
			r, err = tb.Submit(u, on, r.Modal, typed)
		}
		if err == nil && r.Private && strings.HasPrefix(r.Content, "**"+typed+"**") {
			return r.Message
		}
		time.Sleep(50 * time.Millisecond)
	}
	return on
}

func TestARaceOf25SurvivesAKill(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	race := tb.Race()
	var (
		racing sync.WaitGroup
		called atomic.Int64
		racers [25]User
	)
	for i := range racers {
		racers[i] = tb.NewUser("racer")
		racing.Go(func() {
			on := race
			for _, typed := range append(Outs(min(3+i, 8)), "172") {
				if on = tb.insist(racers[i], on, typed); called.Add(1) == 100 {
					bot.kill()
				}
			}
		})
	}
	tb.Eventually("the race is half run", func() bool { return called.Load() >= 100 })
	bot.kill()
	tb.ForgetGateway()
	tb.spawn()
	racing.Wait()

	tb.Eventually("the board shows everyone as done", func() bool { return strings.Count(tb.Message(race.ID).Content, "✅") == len(racers) })
	tb.Press(tb.Ana, tb.Press(tb.Ana, race, "Finish").Message, "Yes")
	tb.Eventually("the board shows the placings", func() bool { return strings.Contains(tb.Message(race.ID).Content, "🏆") })
	board := tb.Message(race.ID)
	tb.Says(board, "🏆 "+racers[0].Mention()+" wins in inning 4", "🥈 "+racers[1].Mention()+" · 5 innings")
	for _, racer := range racers[5:] { // the board lists only the first ten, so each looks at their own card
		card := tb.Whispered(tb.Press(racer, board, "My place"), "`9  ")
		tb.Lacks(card, "`10 ")
	}
	Want(tb.Table, "losses", Query[int](tb.Table, `SELECT sum(losses) FROM records`), 24)
	tb.Recount()
}
