package simulationtest

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"strings"

	"recess/bot"
	"recess/games"
	"recess/games/baseball"
	"recess/internal/fakediscord"
	"recess/internal/locale"
	"recess/internal/store"
	. "recess/internal/tabletest"
	"recess/render"
	baseballscreens "recess/render/baseball"
	tictactoescreens "recess/render/tictactoe"
)

// What must hold once the faults have stopped. The judges compare Discord's messages
// with the matches, and never read what the bot has stored about its boards.

const longestAnswer = bot.LongestAnswer

func userID(u User) games.UserID {
	id, _ := strconv.ParseInt(u.ID, 10, 64) // the stand-in made it
	return games.UserID(id)
}

// load returns nil if there is no such match.
func (w *world) load(id games.MatchID) *store.Match {
	if id == 0 {
		return nil
	}
	m, err := w.store.Load(w.T.Context(), id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		w.T.Error(err)
	}
	return m
}

// draw returns the text of m's board.
func draw(m *store.Match) string {
	screen := render.Screen{Language: locale.Of(m.Language), Bot: int64(userID(fakediscord.Bot))}
	switch m.Game {
	case games.TicTacToe:
		return tictactoescreens.On(screen).TicTacToe(&m.Match).Content
	case games.Duel:
		return baseballscreens.On(screen).Duel(baseball.ViewOf(&m.Match)).Content
	case games.Race:
		return baseballscreens.On(screen).Race(baseball.ViewOf(&m.Match)).Content
	}
	return baseballscreens.On(screen).Scoreboard(baseball.ViewOf(&m.Match)).Content
}

// playActions are those that only the board of a running match has.
var playActions = []render.Action{
	tictactoescreens.Cell, baseballscreens.Guess, baseballscreens.Throw, baseballscreens.Secret, baseballscreens.RaceGuess, render.Back, baseballscreens.ChannelBack, baseballscreens.ChannelOptions,
}

// isRunning reports whether m looks like the board of a running match.
func isRunning(m Message) bool {
	return !m.Private && slices.ContainsFunc(enabled(m), func(c fakediscord.Component) bool {
		control, _ := render.ParseControl(c.CustomID)
		return control.Match != 0 && slices.Contains(playActions, control.Action)
	})
}

// position returns the one that m's cells were drawn for, if it has cells.
func position(m Message) (n int, found bool) {
	cells := Cells(m)
	if len(cells) == 0 {
		return 0, false
	}
	control, _ := render.ParseControl(cells[0].CustomID)
	return control.Position(), true
}

func shows(board Message, m *store.Match) bool {
	if n, found := position(board); found && n != m.Position {
		return false
	}
	if m.Over() && slices.Contains(m.Players, games.Forgotten) {
		return !isRunning(board) // a finished board keeps the names that it had
	}
	return board.Content == draw(m) && isRunning(board) == !m.Over()
}

// judgeBoards waits for settleTime, and looks at the boards throughout the last part of it.
// A board must be wrong at every look, since any one may catch the redraw for a new deadline on its way.
func (w *world) judgeBoards() {
	const looks, betweenLooks = 10, 250 * time.Millisecond
	time.Sleep(settleTime - looks*betweenLooks)
	wrong := w.history.matches()
	for range looks {
		wrong = slices.DeleteFunc(wrong, func(id games.MatchID) bool { return w.faultIn(id) == "" })
		time.Sleep(betweenLooks)
	}
	for _, id := range wrong {
		if fault := w.faultIn(id); fault != "" {
			w.fail(id, "%s", fault)
		}
	}
}

// faultIn says what is wrong with the messages of a match, if anything is.
func (w *world) faultIn(id games.MatchID) string {
	boards, m := w.history.boardsOf(id), w.load(id)
	newest := boards[len(boards)-1]
	switch {
	case newest.latest().deleted && !newest.moderated:
		return newest.name + " is the board, but the bot has deleted it"
	case newest.latest().deleted, w.isUnknownToTheBot(newest), m != nil && w.isUnlinked(m):
		return ""
	case m == nil && w.isLapsedRulesCard(newest):
		return ""
	case m == nil:
		return newest.name + " stands in the channel, but its match is gone"
	case !shows(newest.latest().Message, m) && !w.isExcused(newest):
		return newest.name + " is the board, but does not show:\n" + draw(m)
	}
	for _, older := range boards[:len(boards)-1] {
		last := older.latest()
		// The bot learns of some clicks on an old message only from their replies, so a kill can lose that.
		forgotten := w.hosts.killedNear(last.at, maxDelay, longestAnswer)
		remains := isRunning(last.Message) || m.Tidy && !last.Private
		if remains && !last.deleted && !forgotten && !w.isUnknownToTheBot(older) && !w.isExcused(older) {
			return older.name + " should have been retired for the board, which is " + newest.name
		}
	}
	return ""
}

// isLapsedRulesCard reports whether a message was posted as a rules card a day ago, and has never shown a game.
func (w *world) isLapsedRulesCard(t *timeline) bool {
	played := slices.ContainsFunc(t.versions, func(v version) bool {
		return slices.ContainsFunc(v.Controls(), func(c fakediscord.Component) bool {
			return strings.HasPrefix(c.CustomID, string(baseballscreens.Guess)+":")
		})
	})
	// A deferred reply has no controls until it is edited.
	posted := t.versions[slices.IndexFunc(t.versions, func(v version) bool { return len(v.Controls()) > 0 })]
	isCard := strings.HasPrefix(posted.Controls()[0].CustomID, string(baseballscreens.NewGame)+":")
	return isCard && !played && w.Now().Sub(t.first().at) > 24*time.Hour-longestAnswer
}

// isUnlinked reports whether /forget-me has taken away the way to a finished match in a DM.
func (w *world) isUnlinked(m *store.Match) bool { return m.Channel == 0 }

// isUnknownToTheBot reports whether a message is a follow-up whose ID the bot never learnt or could not save.
func (w *world) isUnknownToTheBot(t *timeline) bool {
	first := t.first()
	return t.orphan || t.followUp && w.hosts.killedNear(first.at, maxDelay, longestAnswer)
}

// isExcused reports whether a message may be behind for one of the reasons that docs/rules.md gives.
func (w *world) isExcused(t *timeline) bool {
	last := t.latest()
	lostInline := len(t.lostInline) > 0 && t.lostInline[len(t.lostInline)-1].After(last.at.Add(-maxDelay))
	outOfReach := w.Here.Outside && (t.tokenDied || len(t.lostInline) > 0)
	// An edit can land on top of a later one. If the bot is killed before it has saved that receipt, nothing says so.
	overtaken := len(t.versions) > 1 && last.at.Sub(t.versions[len(t.versions)-2].at) < maxDelay &&
		w.hosts.killedNear(last.at, maxDelay, longestAnswer)
	return lostInline || outOfReach || overtaken || last.at.Before(t.shutUntil)
}

// judgeThatClocksRunOut waits out the short turns. With no fault and no click, none may start again.
func (w *world) judgeThatClocksRunOut() {
	const leeway = 5 * time.Second
	due, last := map[games.MatchID]time.Time{}, w.Now()
	for _, id := range w.history.matches() {
		m := w.load(id)
		if m == nil || m.Over() || m.TurnLength > time.Minute {
			continue
		}
		// The faults that have just stopped, or a time-out, may be made up for with one more turn.
		due[id] = slices.MaxFunc([]time.Time{m.Deadline, w.lastUnbarred().Add(m.TurnLength)}, time.Time.Compare).Add(leeway)
		last = slices.MaxFunc([]time.Time{last, due[id]}, time.Time.Compare)
	}
	time.Sleep(last.Sub(w.Now()))
	for _, id := range w.history.matches() {
		m := w.load(id)
		doubtful := slices.ContainsFunc(w.history.boardsOf(id), func(t *timeline) bool {
			return len(t.lostInline) > 0 || w.isUnknownToTheBot(t) || w.hosts.killedNear(w.Now(), 2*time.Minute, 0)
		})
		if !due[id].IsZero() && m != nil && !doubtful && (!m.Over() || m.Ended.After(due[id])) {
			w.fail(id, "its time should have run out by %s", w.history.clock(due[id]))
		}
	}
	w.judgeBoards()
}
