package main

import (
	"net/url"
	"testing"

	. "recess/internal/table"
)

func TestWhilePostgresIsAwayPlayersGetAnApology(t *testing.T) {
	address := EmptyPostgres(t)
	if _, set := address.User.Password(); !set {
		address.User = url.UserPassword(address.User.Username(), "hunter2")
	}
	password, _ := address.User.Password()
	wire := NewWire(t, address)
	tb := newHost(t, "DATABASE_URL="+address.String(), "METRICS_ADDR=127.0.0.1:0")
	m, duel := tb.Play(tb.Challenge(), 1), tb.Duel()

	wire.SetCut(true)
	tb.Whispered(tb.Tap(tb.Ben, m, 2), "Sorry")
	tb.Whispered(tb.Fill(tb.Ana, duel, "Guess", "123"), "Sorry")
	tb.Whispered(tb.Slash(tb.Ana, "help"), "pencil-and-paper")
	Want(tb.Table, "healthy", tb.healthy(), false)

	wire.SetCut(false)
	tb.Eventually("the bot has recovered", tb.healthy)
	tb.Eventually("the move is taken", func() bool { return !tb.Tap(tb.Ben, m, 2).Private })
	Want(tb.Table, "board", Grid(tb.Message(m.ID)), "XO3456789")
	if password != address.User.Username() {
		tb.Lacks(Message{Content: tb.Log.String()}, password)
	}
}

func TestAnInstanceThatLosesPowerInASaveHoldsUpNoOther(t *testing.T) {
	address := EmptyPostgres(t)
	direct := address.String()
	wire := NewWire(t, address)
	tb := bareHost(t, "DATABASE_URL="+address.String(), ByHTTP, "TURN_TIMEOUT=3s")
	first := tb.spawn()
	m := tb.Play(tb.Challenge(), 1, 2)
	wire.AtCommit(func(func()) {
		first.kill()
		<-t.Context().Done() // PostgreSQL hears no more, not even a goodbye
	})
	_, _ = tb.Click(tb.Ana, m, Cells(m)[2]) // nobody is left to answer

	tb.Settings["DATABASE_URL"] = direct
	tb.spawn()
	tb.Says(tb.Idle(m), "🏆 "+tb.Ben.Mention())
}
