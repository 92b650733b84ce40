package simulationtest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"recess/games"
	"recess/games/baseball"
	"recess/games/tictactoe"
	"recess/internal/fakediscord"
	"recess/internal/store"
	. "recess/internal/tabletest"
	adminscreens "recess/render/admin"
	baseballscreens "recess/render/baseball"
	playerscreens "recess/render/player"
	tictactoescreens "recess/render/tictactoe"
)

// What must have held all through a run.

func (w *world) judgeTheWholeRun() {
	for _, id := range w.history.matches() {
		if m := w.load(id); m != nil {
			w.judgeTimeOut(m)
			w.judgeResult(m)
			w.judgeEvening(m)
			w.judgeHurry(m)
		}
	}
	for _, a := range w.crowd.answers {
		w.judgeMove(a)
		// An instance that has just started has not seen the first tap.
		restarted := slices.ContainsFunc(w.hosts.recoveries, func(at time.Time) bool { return a.sent.Sub(at).Abs() < time.Second })
		if (a.hasty || a.slip && !restarted) && a.err == nil && a.Callback != fakediscord.DeferredUpdate {
			w.fail(a.control.Match, "%s's double tap has had an effect: %s", a.user.Name, a.Content)
		}
	}
	w.judgeSecrets()
	w.judgeTips()
	w.judgeReminders()
	w.judgePings()
	w.judgeForgetting()
	w.Recount()
	if strings.Contains(w.Log.String(), "panic") {
		w.fail(0, "the bot panicked")
	}
}

var guessInDuel = regexp.MustCompile(`\b\d{3,4}  \S`)

// showsLastTurn reports whether v is a running board of the turn on which m ended.
func showsLastTurn(v version, m *store.Match) bool {
	if v.deleted || !isRunning(v.Message) {
		return false
	}
	if n, found := position(v.Message); found {
		return n == m.Position
	}
	takesGuess := slices.ContainsFunc(v.Controls(), func(c fakediscord.Component) bool {
		return strings.HasPrefix(c.CustomID, string(baseballscreens.Throw))
	})
	return takesGuess && len(guessInDuel.FindAllString(v.Content, -1)) == len(m.Log)
}

// shownFor returns for how long some message showed m's last turn.
func shownFor(boards []*timeline, m *store.Match) (total time.Duration) {
	type span struct{ from, to time.Time }
	var spans []span
	for _, t := range boards {
		for i, v := range t.versions {
			to := m.Ended
			if i+1 < len(t.versions) && t.versions[i+1].at.Before(to) {
				to = t.versions[i+1].at
			}
			if showsLastTurn(v, m) && to.After(v.at) {
				spans = append(spans, span{v.at, to})
			}
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.from.Compare(b.from) })
	var counted time.Time
	for _, s := range spans {
		if s.from.Before(counted) {
			s.from = counted
		}
		if s.to.After(s.from) {
			total, counted = total+s.to.Sub(s.from), s.to
		}
	}
	return total
}

// judgeTimeOut holds a loss on time to the fair clock.
func (w *world) judgeTimeOut(m *store.Match) {
	if m.Result.Ending != games.TimedOut {
		return
	}
	w.judgeBars(m)
	boards := w.history.boardsOf(m.ID)
	owed := m.TurnLength - time.Millisecond // to which the database rounds
	if w.Settings["INTERACTIONS_ADDR"] != "" {
		owed -= maxDelay // a turn counts from when its inline response was sent
	}
	for _, t := range boards {
		lostInline := slices.ContainsFunc(t.lostInline, func(at time.Time) bool { return !at.Before(m.Touched) })
		switch last := t.latest(); {
		case w.Here.Outside && (last.deleted || t.tokenDied && lostInline):
			return // the board is read once in a turn there, and only while its token lives
		case lostInline, w.hosts.killedNear(m.Touched, maxDelay, maxDelay):
			owed = time.Nanosecond // a click may have mended the board before the bot found it behind
		}
	}
	if shown := shownFor(boards, m); shown < owed {
		w.fail(m.ID, "it was lost on time at %s, on a turn that was shown for %v of %v", w.history.clock(m.Ended), shown, m.TurnLength)
	}

	grace := min(m.TurnLength, 10*time.Minute) - time.Second
	for _, back := range w.hosts.recoveries {
		if back.Before(m.Ended) && m.Ended.Sub(back) < grace {
			w.fail(m.ID, "it was lost on time only %v after the bot was back", m.Ended.Sub(back))
		}
	}
}

var resultLine = regexp.MustCompile(`(?m)^(?:#+ )?(🏆|🤝)[^<\n]*(?:<@(\d+)>)?`)

// judgeResult compares the result that a board shows with those on record.
func (w *world) judgeResult(m *store.Match) {
	boards := w.history.boardsOf(m.ID)
	board := boards[len(boards)-1].latest()
	if !shows(board.Message, m) || slices.Contains(m.Players, games.Forgotten) || w.wasErased() {
		return
	}
	recorded := func(outcome games.Outcome) string {
		return Query[string](w.Table, `SELECT user_id FROM results WHERE match_id = $1 AND outcome = $2`, m.ID, outcome)
	}
	line, winner, drawer := resultLine.FindStringSubmatch(board.Content), recorded(games.Win), recorded(games.Draw)
	counts := !m.History.RolledBack || !m.AgainstComputer()
	if m.Game == games.Race {
		counts = len(m.Contenders()) > 1
	}
	switch {
	case line == nil || !counts:
		if winner != "" || drawer != "" || recorded(games.Loss) != "" {
			w.fail(m.ID, "it is on record, but its board shows no result that counts")
		}
	case line[1] == "🤝":
		if winner != "" || drawer == "" {
			w.fail(m.ID, "its board shows a draw, but the record has none")
		}
	case line[2] != winner && (line[2] != fakediscord.Bot.ID || winner != ""):
		w.fail(m.ID, "its board names <@%s> as the winner, but the record names <@%s>", line[2], winner)
	}
}

func (w *world) wasErased() bool {
	return slices.ContainsFunc(w.crowd.answers, func(a answer) bool { return a.control.Action == adminscreens.ConfirmErase })
}

// judgeMove checks that a move which was answered is in its match's log, once.
func (w *world) judgeMove(a answer) {
	id := matchOf(a.Message)
	m := w.load(id)
	if m == nil {
		return // the answer shows no match, or judgeBoards has seen to it
	}
	shown, hasCells := position(a.Message)
	// A duel's board opens with the latest call, which may be the opponent's for the same number.
	anothers := m.Game == games.Duel && !a.Private && !strings.Contains(FirstLine(a.Message), a.user.Mention())
	switch called := strings.HasPrefix(a.Content, "**"+a.typed+"** ·") && !anothers; {
	case a.control.Action == tictactoescreens.Cell && hasCells && shown > m.Position:
		w.fail(id, "%s was shown position %d, but the match is at %d", a.user.Name, shown, m.Position)
	case a.control.Action == tictactoescreens.Cell && hasCells && !m.History.RolledBack && len(m.History.Undone) == 0 && m.Begun:
		if !slices.Contains(gridsOf(m), Grid(a.Message)) && !w.wasSetUpAgain(m) {
			w.fail(id, "%s was shown %s, which the log never passes through", a.user.Name, Grid(a.Message))
		}
	case called && m.Game != games.TicTacToe:
		seat, _ := m.SeatOf(userID(a.user))
		stored := 0
		for _, move := range m.Log {
			if baseball.Number(move.Play).String() == a.typed && (move.By == seat || m.Game == games.Baseball) {
				stored++
			}
		}
		// Someone who has been forgotten leaves their guesses to a former player.
		if stored != 1 && !slices.Contains(m.Players, games.Forgotten) {
			w.fail(id, "%s's guess of %s was called, and is stored %d times", a.user.Name, a.typed, stored)
		}
	}
}

// wasSetUpAgain reports whether m's position has risen by anything but its moves, as when one was taken back before it began.
func (w *world) wasSetUpAgain(m *store.Match) bool { return m.Position != len(m.Log) }

// gridsOf spells out the grid after each move of m.
func gridsOf(m *store.Match) (grids []string) {
	for n := range len(m.Log) + 1 {
		grid := tictactoe.After(m.Setup, m.Log[:n])
		var spelt strings.Builder
		for cell := 1; cell <= grid.Side()*grid.Side(); cell++ {
			label := fmt.Sprint(cell)
			if seat, taken := grid.Holder(tictactoe.Cell(cell)); taken {
				label = []string{"X", "O"}[seat]
			}
			spelt.WriteString(label)
		}
		grids = append(grids, spelt.String())
	}
	return grids
}

// judgeSecrets looks for each secret in the messages about its match, from before that ended.
func (w *world) judgeSecrets() {
	for _, t := range w.history.timelines(func(*timeline) bool { return true }) {
		for _, v := range t.versions {
			w.judgeSecretsIn(v, matchOf(v.Message))
		}
	}
	for _, a := range w.crowd.answers {
		if a.Private {
			w.judgeSecretsIn(version{Message: a.Message, at: a.sent.Add(a.Took)}, a.control.Match)
		}
	}
}

func (w *world) judgeSecretsIn(v version, id games.MatchID) {
	if id == 0 {
		return
	}
	m := w.load(id)
	if m == nil || m.Over() && !v.at.Before(m.Ended) {
		return
	}
	reader, seated := m.SeatOf(userID(v.Invoker))
	for seat := range m.Players {
		secret := m.SecretFor(games.Seat(seat))
		number := baseball.Number(secret)
		// In a race only the guesser sees a guess. Elsewhere everyone does.
		guessed := slices.ContainsFunc(m.Log, func(move games.Move) bool {
			return move.Play == secret && (m.Game != games.Race || v.Private && (move.By == reader || m.Players[move.By] == games.Forgotten))
		})
		forgotten := !seated && slices.Contains(m.Players, games.Forgotten)
		owned := v.Private && m.Game == games.Duel && (forgotten || seated && m.Setup.Secrets[reader] == secret)
		innocent := secret == 0 || guessed || owned || isAnExample(number, m.Setup.Digits)
		if !innocent && Shows(Message{Content: v.Content}, number.String()) && !w.wasTyped(number) {
			w.fail(id, "the secret that seat %d is after, %v, is in: %s", seat, number, v.Content)
		}
	}
}

// isAnExample reports whether the texts that explain a rule give this number in every game.
// It tries each rule for zero, since a board may have been drawn before its rule was changed.
func isAnExample(number baseball.Number, digits int) bool {
	for _, zero := range []games.ZeroRule{games.ZeroNotFirst, games.ZeroAnywhere, games.NoZero} {
		if smallest, largest := (baseball.Rule{Digits: digits, Zero: zero}).Range(); number == smallest || number == largest {
			return true
		}
	}
	return number == 172 || number == 1729
}

// wasTyped reports whether a number was typed with a command, which a question about it then repeats.
func (w *world) wasTyped(number baseball.Number) bool {
	return slices.ContainsFunc(w.crowd.answers, func(a answer) bool { return a.control.Action == "" && a.typed == number.String() })
}

// A reminder is the turn that one was posted for.
type reminder struct {
	match  games.MatchID
	player string
	turn   int64 // when it began
}

var reminderText = regexp.MustCompile(`^⏰.*<@(\d+)>.*/channels/\S+/\d+/(\d+)`)

// reminderIn returns the turn that a request reminds someone of, as the bot sends it. It is zero for any other request.
func (w *world) reminderIn(isFollowUp bool, body []byte) (r reminder) {
	var message struct{ Content string }
	if !isFollowUp || json.Unmarshal(body, &message) != nil {
		return r
	}
	found := reminderText.FindStringSubmatch(message.Content)
	if found == nil {
		return r
	}
	w.history.with(found[2], func(t *timeline) { r.match = t.match })
	if m := w.load(r.match); m != nil {
		r.player, r.turn = found[1], m.Touched.UnixMilli()
	}
	return r
}

func (c *crowd) reminded(r reminder) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.turn != 0 {
		c.reminders = append(c.reminders, r)
	}
}

func (w *world) judgeReminders() {
	for i, r := range w.crowd.reminders {
		if slices.Contains(w.crowd.reminders[:i], r) {
			w.fail(r.match, "<@%s> was reminded twice of one turn", r.player)
		}
	}
}

// judgePings checks that a message pings one person at most, and that a challenger pings nobody twice in 10 minutes.
func (w *world) judgePings() {
	const interval = 10*time.Minute - longestAnswer // from save to save, which a post may trail
	last := map[[2]string]time.Time{}
	for _, t := range w.history.timelines(func(t *timeline) bool { return len(t.first().Pinged) > 0 }) {
		first := t.first()
		if len(first.Pinged) > 1 || strings.Contains(first.Content, "@everyone") {
			w.fail(t.match, "%s pings %v", t.name, first.Pinged)
		}
		// A challenge that was withdrawn does not count, and someone who is forgotten starts afresh.
		forgotten := slices.ContainsFunc(w.crowd.answers, func(a answer) bool {
			return a.control.Action == playerscreens.Forget && a.user.ID == first.Pinged[0] // even if its answer was lost
		})
		if t.match == 0 || forgotten || w.load(t.match) == nil {
			continue
		}
		pair := [2]string{first.Invoker.ID, first.Pinged[0]}
		if first.at.Sub(last[pair]) < interval {
			w.fail(t.match, "%s pings <@%s> again after %v", first.Invoker.Name, pair[1], first.at.Sub(last[pair]))
		}
		last[pair] = first.at
	}
}

// judgeForgetting looks for each forgotten user in every table but the blocks.
func (w *world) judgeForgetting() {
	if len(w.crowd.forgotten) == 0 {
		return
	}
	w.Within(2*time.Minute, "the erasures are finished", func() bool {
		time.Sleep(time.Second)
		return Query[int](w.Table, `SELECT count(*) FROM erasures`) == 0
	})
	stored := w.Dump("blocks")
	for id, at := range w.crowd.forgotten {
		// Someone who is named in a later command, or whose own earlier one was slow, is stored anew.
		if strings.Contains(stored, id) && w.crowd.involved[id].Before(at) {
			w.fail(0, "<@%s> has been forgotten, but their ID is still stored", id)
		}
	}
}
