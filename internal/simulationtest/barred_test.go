package simulationtest

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"recess/games"
	"recess/internal/store"
)

// What keeps people from playing though Discord works, and what must come of it.

// A bar is a time in which one person, or else everyone, could not click.
type bar struct {
	user     games.UserID
	from, to time.Time
}

func (w *world) timeOutSomeone() {
	if w.place() != "a server" {
		return // nowhere else can the bot ask
	}
	p, now := pick(w.random, w.crowd.people...), w.Now()
	until := now.Add(between(w.random, 2*time.Second, 50*time.Second))
	if until.Before(w.lastUnbarred()) {
		return // a moderator who shortens a time-out leaves no trace of it
	}
	w.history.note(0, "%s is timed out until %s", p.Name, w.history.clock(until))
	w.TimeOut(p.User, until)
	w.bars = append(w.bars, bar{userID(p.User), now, until})
}

// lastUnbarred returns when the last bar ends, or else the present.
func (w *world) lastUnbarred() time.Time {
	last := w.Now()
	for _, b := range w.bars {
		if b.to.After(last) {
			last = b.to
		}
	}
	return last
}

// shutEveryoneOut locks the thread or removes the bot, for a while.
func (w *world) shutEveryoneOut() {
	if w.place() != "a server" {
		return
	}
	what, shut := "the thread is locked", func(shut bool) { w.SetLocked(w.Here, shut) }
	if chance(w.random, 0.5) {
		what, shut = "the bot is removed", func(shut bool) { w.SetRemoved(w.Here.Server, shut) }
	}
	from := w.Now()
	w.history.note(0, "%s", what)
	shut(true)
	time.Sleep(between(w.random, 5*time.Second, 50*time.Second))
	shut(false)
	w.history.note(0, "that is undone")
	w.history.each(func(t *timeline) { t.shutUntil = w.Now() })
	w.bars = append(w.bars, bar{from: from, to: w.Now()})
}

// judgeBars checks that m was not lost on time by someone whom the bot could have known to be barred.
func (w *world) judgeBars(m *store.Match) {
	for _, b := range w.bars {
		switch {
		case !b.from.Before(m.Deadline):
		case b.user == games.Nobody && b.to.After(m.Ended):
			w.fail(m.ID, "it was lost on time while nobody could click")
		case b.user == m.Players[m.Result.By] && m.Ended.Sub(b.to) < m.TurnLength-time.Millisecond:
			w.fail(m.ID, "it was lost on time at %s, by someone who was timed out until %s", w.history.clock(m.Ended), w.history.clock(b.to))
		}
	}
}

// stayAway stops the bot for hours or days. Whoever was to move must then have the time that they had left.
func (w *world) stayAway() {
	for i := range w.hosts.instances {
		w.hosts.stop(i)
	}
	left := map[games.MatchID]time.Duration{}
	for _, id := range w.history.matches() {
		boards := w.history.boardsOf(id)
		deleted := boards[len(boards)-1].latest().deleted // nobody can lose on it
		if m := w.load(id); m != nil && len(m.AtRisk()) > 0 && m.Game.HasTwoSeats() && !deleted && m.Deadline.After(w.Now()) {
			left[id] = m.Deadline.Sub(w.Now())
		}
	}
	away := between(w.random, 25*time.Hour, 80*time.Hour)
	w.history.note(0, "the bot stays away for %v", away.Round(time.Minute))
	w.Pass(away)
	w.history.tokensDied()
	back := w.Now()
	w.hosts.recover()
	time.Sleep(settleTime)
	soonestFirst := func(a, b games.MatchID) int { return cmp.Or(cmp.Compare(left[a], left[b]), cmp.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(left), soonestFirst) {
		// The time is given back at the old deadline, which a long turn may still have before it.
		if wait := back.Add(left[id] - away).Sub(w.Now()); wait > -settleTime {
			w.idle(max(wait, 0))
		}
		m := w.load(id)
		end := m.Deadline
		if m.Over() {
			end = m.Ended
		}
		if (!m.Over() || m.Result.Ending == games.TimedOut) && end.Sub(back) < left[id]-time.Second {
			w.fail(id, "%v was left before the outage, and %v after it", left[id], end.Sub(back))
		}
	}
}
