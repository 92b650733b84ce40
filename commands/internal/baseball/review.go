package baseball

import (
	"fmt"
	"sync"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	rules "recess/games/baseball"
)

// maxReviews is how many are remembered. Each takes a kilobyte or two.
const maxReviews = 1000

// reviews remembers up to maxReviews of them, by all that a review depends on, so that asking again costs nothing.
var reviews = struct {
	sync.Mutex
	byGame map[string][2][]rules.Lesson
}{byGame: map[string][2][]rules.Lesson{}}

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
		if view.Innings = view.Known(r.User); len(view.Innings) == 0 {
			return bot.Reply{}, errNotARacer
		}
	}
	lessons, err := lessonsOf(r, view)
	if err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(r.Reader.Review(view, lessons))
}

func lessonsOf(r *play.Request, view *rules.View) (lessons [2][]rules.Lesson, err error) {
	key := fmt.Sprint(rules.RuleOf(view.Setup), view.Innings)
	recall := func() (known bool) {
		reviews.Lock()
		defer reviews.Unlock()
		lessons, known = reviews.byGame[key]
		return known
	}
	if recall() {
		return lessons, nil
	}
	refused := r.Costly(func() {
		if recall() { // someone ahead in the queue has asked for the same
			return
		}
		if lessons, err = rules.Review(view); err == nil {
			remember(key, lessons)
		}
	})
	if refused != nil {
		return lessons, refused
	}
	return lessons, err
}

func remember(key string, lessons [2][]rules.Lesson) {
	reviews.Lock()
	defer reviews.Unlock()
	for other := range reviews.byGame { // in no order, so a full map loses one at random
		if len(reviews.byGame) < maxReviews {
			break
		}
		delete(reviews.byGame, other)
	}
	reviews.byGame[key] = lessons
}
