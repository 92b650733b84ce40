package tabletest

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"recess/internal/fakediscord"
)

// A Pair plays drawn games one after another, as people would through faults:
// they click what they see, and click again if nothing happens.
type Pair struct {
	*Table
	Shown    Message // the board of the game that they are in, if any
	Finished int

	players [2]User
}

// Step starts a game or makes a move, and reports whether it was answered. It
// fails the test if the board lost a move that had been answered, or shows one that was never made.
func (p *Pair) Step() (answered bool) {
	if p.Shown.ID == "" {
		p.players = [2]User{p.NewUser("x"), p.NewUser("o")}
		r, err := p.Run(p.players[0], p.Here, "tictactoe", Opponent(p.players[1]))
		if err == nil && len(r.Rows) > 0 {
			p.Shown = r.Message
		}
		return err == nil
	}
	before := Marks(p.Shown)
	r, err := p.Click(p.players[before%2], p.Shown, Cells(p.Shown)[DrawnGame[before]-1])
	if r.Private && !strings.Contains(r.Content, "try again") {
		p.T.Errorf("move %d was refused: %s", before+1, r.Content)
	}
	// After a restart, a redraw can cross a move and cover it until the next redraw. So a pair goes by the
	// answer to its click, or else by the latest board that it has seen. A lost move shows in the next answer.
	if r.Callback == fakediscord.Updated {
		p.Shown = r.Message
	} else if now := p.Message(p.Shown.ID); Marks(now) >= before {
		p.Shown = now
	}
	made, expected := Marks(p.Shown), []byte("123456789")
	for i, cell := range DrawnGame[:made] {
		expected[cell-1] = "XO"[i%2]
	}
	if Grid(p.Shown) != string(expected) || made < before || made > before+1 || r.Callback == fakediscord.Updated && made == before {
		p.T.Errorf("after move %d the grid is %s", before+1, Grid(p.Shown))
	}
	if made == len(DrawnGame) {
		p.Shown, p.Finished = Message{}, p.Finished+1
	}
	return err == nil
}

// PlayThrough keeps pairs playing while trouble runs, lets them finish, and checks the records.
func (tb *Table) PlayThrough(pairs int, trouble func()) {
	var (
		calm     atomic.Bool
		finished atomic.Int64
		playing  sync.WaitGroup
	)
	for range pairs {
		playing.Go(func() {
			p := &Pair{Table: tb}
			for (!calm.Load() || p.Shown.ID != "" || p.Finished == 0) && !tb.T.Failed() {
				p.Step()
				time.Sleep(50 * time.Millisecond)
			}
			finished.Add(int64(p.Finished))
		})
	}
	defer playing.Wait()
	trouble()
	calm.Store(true)
	playing.Wait()
	tb.Recount()
	Want(tb, "draws on record", Query[int64](tb, `SELECT sum(draws) FROM records`), 2*finished.Load())
}
