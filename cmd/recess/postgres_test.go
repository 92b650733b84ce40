package main

import (
	"net/url"
	"testing"

	. "recess/internal/tabletest"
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
	// The sweep is giving back the lost time just now. Its redraw can cover the move, until it draws once more.
	tb.Eventually("the move shows", func() bool { return Grid(tb.Message(m.ID)) == "XO3456789" })
	if password != address.User.Username() {
		tb.Lacks(Message{Content: tb.Log.String()}, password)
	}
}

func TestAnInstanceThatLosesPowerInASaveHoldsUpNoOther(t *testing.T) {
	address := EmptyPostgres(t)
	direct := address.String()
	wire := NewWire(t, address)
	tb := bareHost(t, "DATABASE_URL="+address.String(), ByHTTP)
	first := tb.spawn()
	stuck := tb.Play(tb.Challenge(), 1, 2)
	other := tb.Play(tb.Challenge(), 1, 2)
	tb.awaitReceipts()
	tb.Settings["DATABASE_URL"] = direct

	// PostgreSQL ends a transaction that has idled for 10 s. The dead save waits for the
	// gate's advisory lock and so is not idle, which keeps its row locked for as long as we like.
	gate, err := tb.Database().BeginTx(t.Context(), nil)
	Want(tb.Table, "beginning the gate", err, nil)
	defer gate.Rollback()
	waitAtGate := `SELECT pg_advisory_xact_lock(` + MatchID(stuck) + `)`
	// FOR KEY SHARE lets a move through, but keeps the first instance's sweep from claiming the match.
	_, err = gate.Exec(waitAtGate + `; SELECT FROM matches WHERE id = ` + MatchID(stuck) + ` FOR KEY SHARE`)
	Want(tb.Table, "closing the gate", err, nil)
	saveIsOpen := func() (open bool) {
		row := gate.QueryRow(`SELECT EXISTS (SELECT FROM pg_locks
			WHERE locktype = 'advisory' AND NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`)
		Want(tb.Table, "reading the locks", row.Scan(&open), nil)
		return open
	}

	tb.expire(stuck)
	wire.InsteadOfCommit(waitAtGate, func() {
		first.kill()
		<-t.Context().Done() // PostgreSQL hears no more, not even a goodbye
	})
	_, _ = tb.Click(tb.Ana, stuck, Cells(stuck)[2]) // nobody is left to answer
	tb.Eventually("the save is left open", saveIsOpen)

	tb.spawn()
	other = tb.Play(other, 3)
	tb.awaitReceipts()
	tb.expire(other)
	tb.Says(tb.Idle(other), "🏆 "+tb.Ana.Mention())
	Want(tb.Table, "the save was open all that time", saveIsOpen(), true)

	Want(tb.Table, "opening the gate", gate.Rollback(), nil)
	tb.Says(tb.Idle(stuck), "🏆 "+tb.Ben.Mention())
}
