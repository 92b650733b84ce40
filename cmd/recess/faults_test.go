package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

// These run the real process. Their seeds fix the faults and the pauses.

// A pair plays drawn games one after another, as people would through faults:
// they click what they see, and click again if nothing happens.
type pair struct {
	*table
	players  [2]user
	shown    message
	finished int
}

var drawnGame = []int{1, 2, 3, 5, 4, 6, 8, 7, 9}

func marks(m message) int { return strings.Count(board(m), "X") + strings.Count(board(m), "O") }

// step reports an error if the board lost a move that had been answered, or shows one that was never made.
func (p *pair) step() error {
	if p.shown.ID == "" {
		p.players = [2]user{p.NewUser("x"), p.NewUser("o")}
		if r, err := p.Run(p.players[0], p.here, "tictactoe", opponent(p.players[1])); err == nil && len(r.Rows) > 0 {
			p.shown = r.Message
		}
		return nil
	}
	before := marks(p.shown)
	r, _ := p.Click(p.players[before%2], p.shown, cells(p.shown)[drawnGame[before]-1])
	if r.Private && !strings.Contains(r.Content, "try again") {
		return fmt.Errorf("move %d was refused: %s", before+1, r.Content)
	}
	p.shown = p.Message(p.shown.ID)
	made, expected := marks(p.shown), []byte("123456789")
	for i, cell := range drawnGame[:made] {
		expected[cell-1] = "XO"[i%2]
	}
	if board(p.shown) != string(expected) || made < before || made > before+1 || r.Callback == fakediscord.Updated && made == before {
		return fmt.Errorf("after move %d the board is %s", before+1, board(p.shown))
	}
	if made == len(drawnGame) {
		p.shown, p.finished = message{}, p.finished+1
	}
	return nil
}

// playThrough keeps pairs playing while trouble runs, lets them finish, and checks the records.
func (tb *table) playThrough(pairs int, trouble func()) {
	var (
		calm     atomic.Bool
		finished atomic.Int64
		playing  sync.WaitGroup
	)
	for range pairs {
		playing.Go(func() {
			p := &pair{table: tb}
			for (!calm.Load() || p.shown.ID != "" || p.finished == 0) && !tb.t.Failed() {
				if err := p.step(); err != nil {
					tb.t.Error(err)
				}
				time.Sleep(2 * time.Millisecond)
			}
			finished.Add(int64(p.finished))
		})
	}
	defer playing.Wait()
	trouble()
	calm.Store(true)
	playing.Wait()
	tb.recount()
	want(tb, "draws on record", query[int64](tb, `SELECT sum(draws) FROM records`), 2*finished.Load())
}

func TestKillNineAtRandomMomentsLosesNoAnsweredMove(t *testing.T) {
	tb := bareTable(t)
	random, bot := rand.New(rand.NewPCG(1, 1)), tb.spawn()
	const kills = 20
	// A click that a kill swallows keeps its pair waiting for 3 s, so each life of the bot gets new pairs.
	var lives sync.WaitGroup
	var finished atomic.Int64
	for range kills {
		for range 4 {
			lives.Go(func() {
				p := &pair{table: tb}
				for until := time.Now().Add(300 * time.Millisecond); (time.Now().Before(until) || p.shown.ID != "") && !t.Failed(); {
					if err := p.step(); err != nil {
						t.Error(err)
					}
				}
				finished.Add(int64(p.finished))
			})
		}
		time.Sleep(time.Duration(20+random.IntN(150)) * time.Millisecond)
		bot.kill()
		tb.ForgetGateway()
		bot = tb.spawn()
	}
	lives.Wait()
	tb.recount()
	want(tb, "draws on record", query[int64](tb, `SELECT sum(draws) FROM records`), 2*finished.Load())
	want(tb, "integrity", query[string](tb, `PRAGMA integrity_check`), "ok")
}

func TestDiscordAnsweringBadlyNeverLeavesAWrongBoard(t *testing.T) {
	tb := bareTable(t)
	tb.spawn()
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(2, 2))
	tb.playThrough(8, func() {
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			mu.Lock()
			roll := random.IntN(30)
			mu.Unlock()
			switch roll {
			case 0:
				http.Error(w, `{"retry_after":0.05,"global":true}`, http.StatusTooManyRequests)
			case 1:
				http.Error(w, "<html>slow down", http.StatusTooManyRequests)
			case 2, 3:
				http.Error(w, `{"message":"no upstream for `+r.URL.Path+`"}`, http.StatusServiceUnavailable)
			case 4:
				_, _ = io.WriteString(w, "\x00garbage")
			case 5:
				conn, _, _ := http.NewResponseController(w).Hijack()
				_, _ = io.WriteString(conn, r.URL.Path+"\r\n\r\n")
				_ = conn.Close()
			case 6:
				_, _ = io.Copy(io.Discard, r.Body)
				<-r.Context().Done() // nothing at all
			}
			return roll <= 6
		})
		time.Sleep(5 * time.Second)
		tb.SetFault(nil)
	})
}

func TestGatewayDropsUnderPlay(t *testing.T) {
	tb := bareTable(t)
	tb.spawn()
	random := rand.New(rand.NewPCG(3, 3))
	tb.playThrough(4, func() {
		for _, drop := range []func(){
			func() { tb.CloseGateway(0) }, func() { tb.SendOp(fakediscord.OpReconnect, false) },
			func() { tb.SendOp(fakediscord.OpInvalidSession, false) }, func() { tb.CloseGateway(1001) },
		} {
			time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
			drop()
			tb.eventually("the bot is back", tb.Connected)
		}
	})
}

// inVain acts while Discord fails every response.
func (tb *table) inVain(act func() (response, error)) {
	tb.t.Helper()
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/callback") {
			return false
		}
		w.WriteHeader(http.StatusInternalServerError)
		return true
	})
	defer tb.SetFault(nil)
	_, err := act()
	want(tb, "its fate", err, fakediscord.ErrNoResponse)
}

func (tb *table) pressInVain(u user, m message, label string) {
	tb.t.Helper()
	button, _ := control(m, label)
	tb.inVain(func() (response, error) { return tb.Click(u, m, button) })
}

func TestAChallengeThatNeverAppearedIsNotHeldAgainstTheNext(t *testing.T) {
	tb := newTable(t)
	for range 4 {
		tb.slash(tb.ana, "tictactoe")
	}
	tb.inVain(func() (response, error) { return tb.Run(tb.ana, tb.here, "tictactoe", opponent(tb.ben)) })
	var again response
	tb.eventually("a fifth challenge is taken", func() bool {
		again = tb.slash(tb.ana, "tictactoe", opponent(tb.ben))
		return !again.Private
	})
	want(tb, "pinged", fmt.Sprint(again.Pinged), fmt.Sprint([]string{tb.ben.ID}))
}

func TestAMoveWhoseReplyWasLostIsShownAnyway(t *testing.T) {
	tb := newTable(t)
	m := tb.challenge()
	tb.pressInVain(tb.ana, m, "5")
	tb.eventually("the move shows", func() bool { return board(tb.Message(m.ID)) == "1234X6789" })
}

func TestARematchOrAShareThatWasLostCanBeAskedForAgain(t *testing.T) {
	tb := newTable(t)
	done := tb.beat(tb.ana, tb.ben)
	tb.pressInVain(tb.ana, done, "Rematch")
	tb.pass(time.Minute)
	next := tb.posted(tb.press(tb.ben, done, "Rematch"))
	tb.pass(time.Minute)
	tb.whispered(tb.press(tb.ana, done, "Rematch"), next.ID)
	tb.play(next, 1, 2)

	tb.atNoon(172)
	daily := tb.daily(tb.ana, "172")
	tb.pressInVain(tb.ana, daily, "Share")
	tb.posted(tb.press(tb.ana, daily, "Share"))
}

func TestALockedDatabaseEndsInAnApology(t *testing.T) {
	tb := bareTable(t)
	tb.spawn()
	m := tb.challenge()
	unlock := tb.lockDatabase()
	want(tb, "callback", tb.tap(tb.ana, m, 5).Callback, fakediscord.DeferredUpdate)
	tb.eventually("the apology comes", func() bool { return strings.Contains(tb.latest(tb.ana).Content, "Sorry") })
	want(tb, "it is private", tb.latest(tb.ana).Private, true)
	unlock()
	want(tb, "board", board(tb.play(tb.Message(m.ID), 1)), "X23456789")
}

func TestADamagedMatchHoldsUpNoOther(t *testing.T) {
	tb := newTable(t)
	unreadable, impossible, sound := tb.play(tb.challenge(), 1, 2), tb.play(tb.challenge(), 1, 2), tb.play(tb.challenge(), 1, 2)
	tb.execute(`UPDATE matches SET state = '{' WHERE message_id = ` + unreadable.ID)
	tb.execute(`UPDATE matches SET state = json_set(state, '$.starter', 7, '$.answered', json('false')) WHERE message_id = ` + impossible.ID)
	tb.whispered(tb.tap(tb.ana, unreadable, 3), "Sorry")
	tb.whispered(tb.press(tb.ana, tb.Message(impossible.ID), "Resign"), "Sorry")
	tb.says(tb.idle(sound), "ran out of time")
}

func TestPastItsBoundTheBotSaysBusyAndRecovers(t *testing.T) {
	tb := bareTable(t, "METRICS_ADDR=127.0.0.1:0")
	tb.spawn()
	unlock := tb.lockDatabase()
	var (
		crowd sync.WaitGroup
		busy  atomic.Int64
	)
	for sent := 0; busy.Load() == 0 && sent < 10_000; sent++ {
		crowd.Go(func() {
			if r, _ := tb.Run(tb.NewUser("u"), tb.here, "tictactoe"); r.Private && strings.Contains(r.Content, "busy") {
				busy.Add(1)
			}
		})
		time.Sleep(100 * time.Microsecond)
	}
	unlock()
	crowd.Wait()
	want(tb, "someone was told that it is busy", busy.Load() > 0, true)
	tb.eventually("the bot takes a challenge", func() bool {
		r, err := tb.Run(tb.ana, tb.here, "tictactoe")
		return err == nil && !r.Private
	})
	want(tb, "the metrics count it", tb.metric(`recess_interactions_total{kind="command",outcome="busy"}`) > 0, true)
}

func (tb *table) metric(name string) float64 {
	tb.t.Helper()
	_, text := tb.probe("/metrics")
	_, rest, _ := strings.Cut(text, "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	if err != nil {
		tb.t.Fatalf("no metric %s", name)
	}
	return value
}
