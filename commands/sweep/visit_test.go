package sweep_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestTimeOuts(t *testing.T) {
	At(t, func(tb *Table) {
		begun, ignored, untouched := tb.Play(tb.Challenge(), 1, 2), tb.Play(tb.Challenge(), 1), tb.Challenge()
		computer := tb.Play(tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, 1)

		m := tb.Idle(begun)
		tb.Says(m, "🏆 "+tb.Ben.Mention()+" wins: "+tb.Ana.Mention()+" ran out of time.")
		Want(tb, "board", Grid(m), "XO3456789")
		for _, m := range []Message{ignored, untouched, computer} {
			m = tb.Idle(m)
			tb.Says(m, "time ran out", "No result")
			tb.Lacks(m, "🏆", "🤝")
			Want(tb, "disabled", Cells(m)[8].Disabled, true)
		}
		late := tb.Posted(tb.Press(tb.Ben, tb.Message(untouched.ID), "Rematch"))
		tb.Says(late, tb.Ben.Mention()+" to move as **X**")
		tb.Says(tb.Idle(late), "time ran out")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "0 wins, 0 draws, 1 loss")
		tb.Eventually("spent tokens are cleared", func() bool {
			return tb.TokensKept() == 0
		})
	}, ShortTurn)
}

func TestARealClockRunsOutByTheBoardsOwnToken(t *testing.T) {
	At(t, func(tb *Table) {
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.Contains(r.URL.Path, "/channels/") {
				return false
			}
			http.Error(w, `{"code":50001}`, http.StatusForbidden)
			return true
		})
		m := tb.Play(tb.Challenge(), 1, 2)
		refusal := tb.Whispered(tb.Tap(tb.Cho, m, 3))
		tb.Eventually("the board closes", func() bool { return strings.Contains(tb.Message(m.ID).Content, "ran out of time") })
		Want(tb, "the refusal", tb.Message(refusal.ID).Content, refusal.Content)
	}, "TURN_TIMEOUT=3s")
}

func TestAfterItsTokenABoardIsEditedThroughTheChannelOrByItsNextClick(t *testing.T) {
	At(t, func(tb *Table) {
		clicked, never, deleted := tb.Play(tb.Challenge(), 1, 2), tb.Challenge(), tb.Play(tb.Challenge(), 1)
		tb.ExpireTokens()
		tb.Delete(deleted.ID)
		tb.Says(tb.Idle(clicked), "ran out of time")
		tb.Eventually("no edit is left to try", func() bool {
			return Query[int](tb, `SELECT count(*) FROM matches WHERE due_at IS NOT NULL OR ended_at IS NULL`) == 0
		})
		tb.Says(tb.Message(never.ID), "time ran out")
		tb.Says(tb.Edited(tb.Tap(tb.Ana, never, 1)), "time ran out")
	}, ShortTurn)
}

func TestEditsWaitOutRateLimitsAndFaults(t *testing.T) {
	At(t, func(tb *Table) {
		var boards []Message
		for range 8 {
			boards = append(boards, tb.Play(tb.Challenge(), 1, 2))
		}
		tb.ExpireTokens()

		// The channel takes two edits a second, after one failure.
		var (
			mu        sync.Mutex
			reset     time.Time
			remaining int
			failed    bool
			overLimit atomic.Int32
		)
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.Contains(r.URL.Path, "/channels/") {
				return false
			}
			mu.Lock()
			defer mu.Unlock()
			if !time.Now().Before(reset) {
				reset, remaining = time.Now().Add(time.Second), 2
			}
			switch remaining--; {
			case !failed:
				failed = true
				http.Error(w, "<html>", http.StatusBadGateway)
				return true
			case remaining < 0:
				overLimit.Add(1)
				http.Error(w, `{"retry_after":1}`, http.StatusTooManyRequests)
				return true
			case remaining == 0:
				w.Header().Set("X-RateLimit-Remaining", "0")
				w.Header().Set("X-RateLimit-Reset-After", "1")
			}
			return false
		})
		for _, m := range boards {
			tb.Says(tb.Idle(m), "ran out of time")
		}
		Want(tb, "requests over the limit", overLimit.Load(), 0)
	}, ShortTurn)
}

func TestADamagedMatchHoldsUpNoOther(t *testing.T) {
	At(t, func(tb *Table) {
		unreadable, impossible, sound := tb.Play(tb.Challenge(), 1, 2), tb.Play(tb.Challenge(), 1, 2), tb.Play(tb.Challenge(), 1, 2)
		tb.Execute(`UPDATE matches SET state = '{' WHERE id = ` + MatchID(unreadable))
		tb.Execute(`UPDATE matches SET state = json_set(state, '$.starter', 7, '$.answered', json('false')) WHERE id = ` + MatchID(impossible))
		tb.Whispered(tb.Tap(tb.Ana, unreadable, 3), "Sorry")
		tb.Whispered(tb.Press(tb.Ana, tb.Press(tb.Ana, tb.Message(impossible.ID), "Resign").Message, "Yes"), "Sorry")
		tb.Says(tb.Idle(sound), "ran out of time")
	}, ShortTurn)
}

func TestGamesTimeOutOnADistantPostgres(t *testing.T) {
	address := EmptyPostgres(t)
	wire := NewWire(t, address)
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		time.Sleep(Turn - time.Second)
		wire.Delay.Store(int64(80 * time.Millisecond))
		tb.Says(tb.Idle(m), "ran out of time")
	}, "DATABASE_URL="+address.String(), ShortTurn)
}

// counting gives trouble to the requests whose path contains part, and counts them.
func counting(tb *Table, part string, trouble Trouble) *atomic.Int64 {
	var requests atomic.Int64
	tb.Fail(part, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		trouble(w, r)
	})
	return &requests
}

func TestABoardThatKeepsFailingIsTriedForADayAndThenLeft(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1)
		tries := counting(tb, "/messages/", Status(http.StatusInternalServerError, ""))
		time.Sleep(2 * Turn)
		tb.Pass(23 * time.Hour)
		tries.Store(0)
		time.Sleep(20 * time.Second)
		Want(tb, "it is still tried every few seconds", tries.Load() >= 2 && tries.Load() <= 3, true)
		tb.Pass(time.Hour)
		time.Sleep(10 * time.Second)
		tries.Store(0)
		time.Sleep(20 * time.Second)
		Want(tb, "tries after a day", tries.Load(), 0)
	}, ShortTurn)
}

// Discord punishes the reuse of a token that it has refused.
func TestADeadTokenIsUsedOnce(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1)
		var byToken atomic.Int64
		tb.Fail("/messages/", func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, "/webhooks/") {
				byToken.Add(1)
				http.Error(w, `{"code":50027}`, http.StatusUnauthorized)
			} else {
				w.WriteHeader(http.StatusInternalServerError)
			}
		})
		time.Sleep(2 * Turn)
		Want(tb, "requests by token", byToken.Load(), 1)
	}, ShortTurn)
}

func TestAnExpiredTokenIsNotTried(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1)
		LetSweep()
		byToken := counting(tb, "/webhooks/", NoAccess)
		tb.Pass(15 * time.Minute)
		tb.Idle(m)
		Want(tb, "requests by token", byToken.Load(), 0)
	}, ShortTurn)
}

func TestNoBoardIsTriedWhileDiscordIsAway(t *testing.T) {
	At(t, func(tb *Table) {
		for range 3 {
			tb.Play(tb.Challenge(), 1, 2)
		}
		time.Sleep(Turn - 3*time.Second) // past the reminders
		var tries atomic.Int64
		tb.Fail("", func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, "/messages/") {
				tries.Add(1)
			}
			Unavailable(w, r)
		})
		time.Sleep(3 * Turn)
		Want(tb, "tries", tries.Load(), 1)
	}, ShortTurn)
}

func TestAFirstPostThatWaitsForASlowStoreIsNotWithdrawn(t *testing.T) {
	At(t, func(tb *Table) {
		done := tb.Beat(tb.Ana, tb.Ben)
		LetSweep()
		unlock := tb.LockDatabase()
		land := holdBack(tb, "/webhooks/", func() {
			tb.Press(tb.Ana, done, "Rematch")
			time.Sleep(5 * time.Second)
			unlock()
		})
		land()
		tb.Play(tb.Latest(tb.Ana), 1, 2)
	})
}

func TestAFailingBoardOfASlowGameIsNotTriedEverySecond(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Challenge(), "3 days")
		LetSweep()
		tries := counting(tb, "/messages/"+m.ID, Status(http.StatusInternalServerError, ""))
		tb.Pass(time.Hour)
		tb.PutBoardsBehind()
		time.Sleep(time.Minute)
		tries.Store(0)
		time.Sleep(24 * time.Second)
		Want(tb, "tries in 24 s", tries.Load(), 3)
	})
}
