package baseball

import (
	"cmp"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	rules "recess/games/baseball"
	screens "recess/render/baseball"
)

// maxReviews is how many are cached. Each takes up to 4 KiB.
const maxReviews = 1000

// reviews is keyed by all that a review depends on, so that asking again costs nothing.
var reviews, _ = lru.New[string, [2][]rules.Lesson](maxReviews) // it fails only for a size under 1

// review opens a duel's with the reader's own innings. Its button, which names a seat, turns the same message.
func review(r *play.Request) (bot.Reply, error) {
	m, err := r.LoadFinished(games.Baseball, games.Duel, games.Daily, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if isAnothers(r, m) {
		return bot.Reply{}, play.ErrUnknownGame
	}
	view := rules.ViewOf(&m.Match)
	if m.Game == games.Race {
		view.Innings = view.Known(r.User)
		if len(view.Innings) == 0 {
			return bot.Reply{}, errNotARacer
		}
	}
	view.Innings = slices.DeleteFunc(view.Innings, func(inning rules.Inning) bool {
		return m.Players[inning.By] == games.Computer // Expert is the measure, so it would be judging itself
	})
	lessons, err := lessonsOf(view, r.RunCostly)
	if err != nil {
		return bot.Reply{}, err
	}
	if r.Control.Action == screens.ReviewSeat {
		return play.Update(reader(r).Review(view, lessons, games.Seat(r.Control.Arg)))
	}
	seat, _ := m.SeatOf(r.User)
	return play.Whisper(reader(r).Review(view, lessons, seat))
}

// lessonsOf reviews a finished game. Unless that is cached, the work goes through runCostly.
func lessonsOf(view *rules.View, runCostly func(work func()) error) ([2][]rules.Lesson, error) {
	key := fmt.Sprint(rules.RuleOf(view.Setup), view.Innings, view.LastChances(games.First))
	lessons, cached := reviews.Get(key)
	if cached {
		return lessons, nil
	}
	var err error
	refusal := runCostly(func() {
		lessons, cached = reviews.Get(key) // someone ahead in the queue may have asked for the same
		if cached {
			return
		}
		lessons, err = rules.Review(view)
		if err == nil {
			reviews.Add(key, lessons)
		}
	})
	return lessons, cmp.Or(refusal, err)
}
