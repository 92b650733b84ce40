package commands_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

// What the host learns when Discord refuses something that no player asked for.

func warnings(tb *Table, about string) (n int) {
	for line := range strings.Lines(tb.Log.String()) {
		if strings.Contains(line, "level=WARN") && strings.Contains(line, about) {
			n++
		}
	}
	return n
}

func TestRefusedEditsAreLoggedWithTheCodeButNotForEveryGame(t *testing.T) {
	At(t, func(tb *Table) {
		for range 3 {
			tb.Play(tb.Challenge(), 1, 2)
		}
		tb.Fail("PATCH", NoAccess)
		time.Sleep(2 * Turn)
		Want(tb, "warnings", warnings(tb, "refused editing a message"), 1)
		tb.Says(Message{Content: tb.Log.String()}, "code=50001", "View Channel")
	}, ShortTurn)
}

func TestARefusedReminderIsLogged(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1, 2)
		tb.Fail("POST /api/v10/webhooks", Status(http.StatusBadRequest, `{"code":200000}`))
		tb.Pass(6 * time.Minute)
		LetSweep()
		Want(tb, "warnings", warnings(tb, "code=200000"), 1)
	})
}

func TestARefusedLookUpIsLoggedButSomeoneWhoHasLeftIsNot(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Beat(tb.Ana, tb.Ben)
		tb.Fail("/members/", NoAccess)
		tb.Slash(tb.Cho, "leaderboard")
		time.Sleep(10 * time.Second)
		Want(tb, "warnings", warnings(tb, "refused looking up a member"), 1)
		tb.Says(Message{Content: tb.Log.String()}, "in="+tb.Here.Server)

		tb.Mend()
		tb.Leave(tb.Ana)
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "Nobody is listed")
		Want(tb, "warnings in all", warnings(tb, ""), 1)
	})
}

func TestADeletedBoardIsNoWarning(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Delete(tb.Play(tb.Challenge(), 1, 2).ID)
		time.Sleep(3 * Turn)
		Want(tb, "warnings", warnings(tb, ""), 0)
	}, ShortTurn)
}
