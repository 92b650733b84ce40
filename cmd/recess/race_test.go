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
		racing  sync.WaitGroup
		called  atomic.Int64
		racers  [25]User
		innings [25]int
	)
	for i := range racers {
		racers[i] = tb.NewUser("racer")
		racing.Go(func() {
			card := race
			for _, typed := range Outs(11) { // by chance, one may be their secret
				card = tb.insist(racers[i], card, typed)
				innings[i]++
				if called.Add(1) == 100 {
					bot.kill()
				}
				if strings.Contains(card.Content, "You found it") {
					return
				}
			}
		})
	}
	tb.Eventually("the race is under way", func() bool { return called.Load() >= 100 })
	bot.kill()
	tb.ForgetGateway()
	tb.spawn()
	racing.Wait()

	tb.Eventually("the board shows everyone as done", func() bool { return strings.Contains(tb.Message(race.ID).Content, "Done: 25 of 25") })
	tb.Press(tb.Ana, tb.Press(tb.Ana, race, "Finish").Message, "Yes")
	tb.Eventually("the board shows the end", func() bool { return strings.Contains(Labels(tb.Message(race.ID)), "My place") })
	for i, racer := range racers {
		card := tb.Whispered(tb.Press(racer, tb.Message(race.ID), "My place"))
		Want(tb.Table, "innings on the card", strings.Count(card.Content, "\n`"), innings[i])
	}
	tb.Recount()
}
