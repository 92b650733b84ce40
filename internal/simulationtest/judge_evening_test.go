package simulationtest

import (
	"regexp"
	"slices"
	"strconv"

	"recess/games"
	"recess/internal/store"
)

// championLine has no words, since an admin in the crowd may have changed the server's language.
var championLine = regexp.MustCompile(`👑[^<\n]*<@(\d+)>[^\d\n]*(\d+)`)

// judgeEvening adds up the rounds of a race that has ended its evening, and compares that with the champion on its board.
func (w *world) judgeEvening(last *store.Match) {
	if last.Round.Of > 0 && last.Round.Number > last.Round.Of {
		w.fail(last.ID, "it is round %d of %d", last.Round.Number, last.Round.Of)
	}
	boards := w.history.boardsOf(last.ID)
	board := boards[len(boards)-1].latest()
	if !last.EndsEvening() || !shows(board.Message, last) || w.wasErased() {
		return
	}
	points, takenOut := map[games.UserID]int{}, map[games.UserID]bool{}
	best := 0
	for m, rounds := last, 0; rounds < last.Round.Of; m = w.load(m.RematchOf) {
		if m == nil || slices.Contains(m.Players, games.Forgotten) {
			return
		}
		if m.WasRaced() {
			rounds++
		}
		for seat, user := range m.Players { // whoever is taken out loses what they had scored until then
			takenOut[user] = takenOut[user] || m.IsWithdrawn(games.Seat(seat))
		}
		for _, solve := range m.Result.Solves {
			if user := m.Players[solve.By]; m.Result.Counts() && len(m.Contenders()) > 1 && !takenOut[user] {
				points[user] += 12 - solve.Innings
				best = max(best, points[user])
			}
		}
	}
	var champion, shown int64
	if line := championLine.FindStringSubmatch(board.Content); line != nil {
		champion, _ = strconv.ParseInt(line[1], 10, 64) // the pattern takes only digits
		shown, _ = strconv.ParseInt(line[2], 10, 64)
	}
	w.T.Logf("an evening of %d rounds was won with %d points", last.Round.Of, best)
	if int(shown) != best || points[games.UserID(champion)] != best {
		w.fail(last.ID, "<@%d> is crowned with %d points, but the rounds give %v", champion, shown, points)
	}
}
