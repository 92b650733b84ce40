package player_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestLeaderboard(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Says(tb.Posted(tb.Slash(tb.Ana, "leaderboard")), "Tic-tac-toe", "Nobody is listed", "different opponents beaten")
		for range 3 {
			tb.Beat(tb.Ana, tb.Cho)
		}
		tb.Beat(tb.Ben, tb.Ana)
		tb.Beat(tb.Ben, tb.Cho)
		m := tb.Slash(tb.Cho, "leaderboard").Message
		tb.Says(m, "🥇 ben · 2 opponents beaten · 2 wins\n🥈 ana · 1 opponent beaten · 3 wins", "Not listed yet")
		Want(tb, "pings", len(m.Pinged), 0)

		for range 10 {
			winner := tb.NewUser("winner")
			tb.Beat(winner, tb.Cho)
			tb.Beat(winner, tb.Cho)
		}
		tb.Beat(tb.Cho, tb.Ana)
		m = tb.Slash(tb.Cho, "leaderboard").Message
		Want(tb, "those who share third place", strings.Count(m.Content, "🥉"), 8)
		tb.Says(m, "⋮\n**#13** cho")

		tb.Leave(tb.Ben)
		tb.Pass(10 * time.Minute)
		m = tb.Slash(tb.Cho, "leaderboard").Message
		Want(tb, "those who share second place", strings.Count(m.Content, "🥈 winner"), 9)
		tb.Says(m, "🥇 ana", "⋮\n**#12** cho")
		tb.Says(tb.Slash(tb.Ben, "leaderboard").Message, "🥇 ben") // he is back, or he could not ask
		tb.Says(tb.In(tb.NewID()).Slash(tb.Ana, "leaderboard").Message, "Nobody is listed")
	})
}

func TestItOpensOnAGameWithEntriesWhereADrawCostsNothing(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		for _, game := range []struct {
			by      User
			innings int
		}{{tb.Ana, 3}, {tb.Ana, 10}, {tb.Ben, 6}, {tb.Cho, 8}, {tb.Cho, 7}} {
			tb.Deal(172)
			tb.Pitch(game.by, append(Outs(game.innings-1), "172")...)
		}
		tb.Says(tb.Slash(tb.Ben, "leaderboard").Message, "Number baseball",
			"🥇 cho · 2 wins · average 7.5 innings\n🥈 ana · 1 win · average 3.0 innings\n🥉 ben · 1 win · average 6.0 innings 👈")
	})
}

func TestALeaderboardStaysItsAskers(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Ben.Locale = "ko"
		tb.Beat(tb.Ana, tb.Cho)
		tb.Play(tb.Slash(tb.Cho, "tictactoe", Opponent(tb.Ben)).Message, 1, 4, 2, 5, 9, 6)
		m := tb.Slash(tb.Ana, "leaderboard").Message
		own := tb.Whispered(tb.Pick(tb.Ben, m, "tictactoe"), "순위", "ben · 1명에게 승리 · 1승 👈")
		tb.Says(tb.Edited(tb.Pick(tb.Ben, own, "duel")), "숫자야구 대결")
		Want(tb, "the public one", tb.Message(m.ID).Content, m.Content)
		tb.Says(tb.Edited(tb.Pick(tb.Ana, m, "duel")), "Baseball duel")
	})
}

func TestAllFormerPlayersCountAsOne(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Beat(tb.Ana, tb.Cho)
		for range 3 {
			tb.Beat(tb.Ana, tb.Ben)
			tb.Press(tb.Ben, tb.Slash(tb.Ben, "forget-me").Message, "Yes")
		}
		tb.Says(tb.Slash(tb.Ana, "leaderboard").Message, "2 opponents beaten · 4 wins")
		tb.Recount()
	})
}

func TestNamesAreLookedUpOnceAndMentionsStandInForLateOnes(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Beat(tb.Ana, tb.Ben)
		for _, trouble := range []Trouble{Silence, Unavailable, NoAccess} {
			tb.Fail("/members/", trouble)
			m := tb.Posted(tb.Slash(tb.Cho, "leaderboard"))
			tb.Says(m, tb.Ana.Mention())
			Want(tb, "pings", len(m.Pinged), 0)
			time.Sleep(time.Minute)
		}
		tb.Mend()
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "🥇 ana")
		LetSweep()
		calls := tb.Calls.Load()
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "🥇 ana")
		Want(tb, "calls, with the reply", tb.Calls.Load()-calls, 1)

		tb.Fail("/members/", Unavailable)
		tb.Pass(30 * time.Minute)
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "🥇 ana")
		tb.Pass(30 * time.Minute)
		time.Sleep(time.Minute)
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, tb.Ana.Mention())
	})
}

func TestNoNameIsAskedForWhereTheBotIsNot(t *testing.T) {
	At(t, func(tb *Table) {
		tb = tb.Outside(tb.NewID())
		tb.Beat(tb.Ana, tb.Ben)
		tb.Beat(tb.Ben, tb.Ana)
		tb.Says(tb.Slash(tb.Ben, "leaderboard").Message, tb.Ana.Mention(), "🥇 ben ·")
	})
}

func TestItDoesNotOpenOnAGameWhoseWinnersHaveAllLeft(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Leave(tb.Ana)
		tb.Beat(tb.Ana, tb.Ben)
		tb.Deal(172)
		tb.Pitch(tb.Ben, "172")
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "Number baseball", "🥇 ben")
	})
}

func endSeason(tb *Table) {
	tb.Confirm(tb.Cho, tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "More")), "New season")
}

func firstSeason(tb *Table) Message {
	return tb.Pick(tb.Cho, tb.Slash(tb.Cho, "leaderboard").Message, "1 tictactoe").Message
}

func TestAListThatIsCutSaysHowManyMoreThereAre(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		for range 11 {
			winner := tb.NewUser("winner")
			tb.Beat(winner, tb.Ben)
			tb.Beat(winner, tb.Ben)
		}
		tb.Beat(tb.Ana, tb.Ben)
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "And 2 more")
		tb.Says(tb.Slash(tb.Ana, "leaderboard").Message, "**#12** ana", "And 1 more")
		endSeason(tb)
		tb.Says(tb.Latest(User{}), "is over", "And 3 more")
		tb.Says(firstSeason(tb), "And 1 more")
	})
}

func TestAnEndedSeasonStandsWhenItsPlayersAreForgotten(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		first, second, loser := tb.NewUser("first"), tb.NewUser("second"), tb.NewUser("loser")
		for _, winner := range []User{first, second} {
			tb.Beat(winner, tb.Ana)
			tb.Beat(winner, tb.Ben)
			tb.Beat(winner, loser)
		}
		tb.Beat(tb.Ana, tb.Ben)
		tb.Beat(tb.Ana, loser)
		endSeason(tb)
		for _, u := range []User{first, second, tb.Ben, loser} {
			tb.Press(u, tb.Slash(u, "forget-me").Message, "Yes")
		}
		ended := firstSeason(tb)
		tb.Says(ended, "🥉 ana · 2 opponents beaten")
		Want(tb, "former champions", strings.Count(ended.Content, "🥇 *a former player*"), 2)
		Want(tb, "an ID is kept", strings.Contains(tb.Dump("posts"), first.ID), false)
	})
}

func TestAColdLeaderboardHasEveryNameThoughEachLookUpIsSlow(t *testing.T) {
	At(t, func(tb *Table) {
		for range 10 {
			tb.Beat(tb.NewUser("winner"), tb.Ben)
		}
		tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
			if strings.Contains(r.URL.Path, "/members/") {
				time.Sleep(1200 * time.Millisecond)
			}
			return false
		})
		m := tb.Slash(tb.Cho, "leaderboard").Message
		tb.Says(m, "🥇 <@")
		time.Sleep(13 * time.Second)
		Want(tb, "names", strings.Count(tb.Message(m.ID).Content, "🥇 winner"), 10)

		tb.Restart()
		turned := tb.Edited(tb.Pick(tb.Cho, tb.Slash(tb.Cho, "leaderboard").Message, "duel"))
		time.Sleep(13 * time.Second)
		tb.Says(tb.Message(turned.ID), "Baseball duel")
	})
}

func TestAColdLeaderboardHasEveryNameUnderARateLimit(t *testing.T) {
	At(t, func(tb *Table) {
		for range 10 {
			tb.Beat(tb.NewUser("winner"), tb.Ben)
		}
		var (
			mu    sync.Mutex
			reset time.Time
			left  int
		)
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool { // 5 look-ups in 2 s
			if !strings.Contains(r.URL.Path, "/members/") {
				return false
			}
			mu.Lock()
			defer mu.Unlock()
			if time.Now().After(reset) {
				reset, left = time.Now().Add(2*time.Second), 5
			}
			if left--; left < 0 {
				Status(http.StatusTooManyRequests, fmt.Sprintf(`{"retry_after":%f}`, time.Until(reset).Seconds()+0.01))(w, r)
			}
			return left < 0
		})
		m := tb.Slash(tb.Cho, "leaderboard").Message
		time.Sleep(3 * time.Second)
		Want(tb, "names", strings.Count(tb.Message(m.ID).Content, "🥇 winner"), 10)
	})
}
