package main

import (
	"net/url"
	"testing"
	"time"
)

func TestWhilePostgresIsAwayPlayersGetAnApology(t *testing.T) {
	address := emptyPostgres(t)
	if _, set := address.User.Password(); !set {
		address.User = url.UserPassword(address.User.Username(), "hunter2")
	}
	password, _ := address.User.Password()
	wire := newWire(t, address)
	tb := newTable(t, "DATABASE_URL="+address.String(), "METRICS_ADDR=127.0.0.1:0")
	m, duel := tb.play(tb.challenge(), 1), tb.duel()

	wire.setCut(true)
	tb.whispered(tb.tap(tb.ben, m, 2), "Sorry")
	tb.whispered(tb.fill(tb.ana, duel, "Guess", "123"), "Sorry")
	tb.whispered(tb.slash(tb.ana, "tictactoe", opponent(tb.ana)), "yourself")
	want(tb, "healthy", tb.healthy(), false)

	wire.setCut(false)
	tb.eventually("the bot has recovered", tb.healthy)
	tb.eventually("the move is taken", func() bool { return !tb.tap(tb.ben, m, 2).Private })
	want(tb, "board", board(tb.Message(m.ID)), "XO3456789")
	if password != address.User.Username() {
		tb.lacks(message{Content: tb.log.String()}, password)
	}
}

func TestAMoveWhoseCommitWasNotConfirmedIsShown(t *testing.T) {
	address := emptyPostgres(t)
	wire := newWire(t, address)
	tb := newTable(t, "DATABASE_URL="+address.String())
	m := tb.play(tb.challenge(), 1, 2)

	wire.atCommit(func(commit func()) { commit() })
	m = tb.play(m, 3)

	wire.atCommit(func(commit func()) {
		commit()
		wire.setCut(true)
	})
	apology := tb.whispered(tb.tap(tb.ben, m, 4), "Sorry")
	wire.setCut(false)
	tb.eventually("the move shows", func() bool { return board(tb.Message(m.ID)) == "XOXO56789" })
	tb.says(tb.idle(tb.Message(m.ID)), "🏆 "+tb.ben.Mention())
	want(tb, "the apology", tb.Message(apology.ID).Content, apology.Content)
}

func TestAnInstanceThatLosesPowerInASaveHoldsUpNoOther(t *testing.T) {
	address := emptyPostgres(t)
	direct := address.String()
	wire := newWire(t, address)
	tb := bareTable(t, "DATABASE_URL="+address.String(), "INTERACTIONS_ADDR=127.0.0.1:0")
	first := tb.spawn()
	m := tb.play(tb.challenge(), 1, 2)
	wire.atCommit(func(func()) {
		first.kill()
		<-t.Context().Done() // PostgreSQL hears no more, not even a goodbye
	})
	_, _ = tb.Click(tb.ana, m, cells(m)[2]) // nobody is left to answer

	tb.settings["DATABASE_URL"] = direct
	tb.start()
	tb.says(tb.idle(m), "🏆 "+tb.ben.Mention())
}

func TestGamesTimeOutOnADistantPostgres(t *testing.T) {
	address := emptyPostgres(t)
	wire := newWire(t, address)
	tb := newTable(t, "DATABASE_URL="+address.String())
	m := tb.play(tb.challenge(), 1, 2)
	wire.delay.Store(int64(80 * time.Millisecond))
	tb.says(tb.idle(m), "ran out of time")
}
