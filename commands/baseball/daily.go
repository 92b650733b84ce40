package baseball

import (
	"errors"
	"slices"
	"time"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

const errDayOver games.Refusal = "the day is over"

// shareWithin keeps a player from saving games up for a new season.
const shareWithin = 24 * time.Hour

// Daily returns the game in which each player looks for their own secret of the day, in
// private. Its only public message is the one that Share posts.
func Daily() play.Game { return daily{} }

type daily struct{}

func (daily) Name() games.Game   { return games.Daily }
func (daily) Title() locale.Text { return locale.Daily }

func (daily) Draw(s render.Screen, m *games.Match) *render.Message {
	return screens.On(s).Shared(rules.ViewOf(m))
}

// DrawOptions has nothing to add, since everyone plays by the default rule.
func (daily) DrawOptions(r *play.Request, m *store.Match) *render.Message { return r.Games.Board(m) }

func (daily) Routes() play.Routes {
	typed := withRecap(play.WithView(drawSavedCard, typeDailyGuess))
	return play.Routes{
		Commands: []play.Command{{Term: locale.DailyCommand, Option: guessOption, Private: true, Handle: typed}},
		Forms: play.Forms{
			screens.DailyGuess: {
				Press:    pressDailyGuess,
				Fallback: emptyDailyForm,
				Submit:   play.WithView(drawSavedCard, submitDailyGuess),
			},
		},
		Controls: play.Controls{
			screens.DailyShow: func(r *play.Request) (bot.Reply, error) { return showDay(r, games.Day(r.Control.Arg)) },
			screens.DailyPlay: withRecap(func(r *play.Request) (bot.Reply, error) { return showDay(r, r.Today()) }),
			screens.Today:     showToday,
			screens.Share:     share,
		},
		Reasons: play.Reasons{errDayOver: locale.DayOver, rules.ErrShared: locale.SharedAlready},
	}
}

func emptyDailyForm(r *play.Request) *bot.Message {
	return reader(r).NumberForm(r.Control, rules.DefaultRule, nil)
}

// drawSavedCard is the card of a game that has just been saved. If that has no
// guess, the typed one was not played, and the card says why.
func drawSavedCard(r *play.Request, m *store.Match) (*bot.Message, error) {
	if len(m.Log) == 0 && !m.Over() {
		return drawCard(r, m, locale.NumberChanged)
	}
	return drawCard(r, m)
}

func typeDailyGuess(r *play.Request, card play.View) (bot.Reply, error) {
	if !r.In.HasValue {
		return showDay(r, r.Today())
	}
	m, isNew, err := dailyMatch(r, r.Today())
	switch {
	case err != nil:
		return bot.Reply{}, err
	case m.Over():
		return tellPlayed(r, m, locale.PlayedToday)
	case !isNew:
		return pitchDaily(r, m, card.Whisper())
	}
	unfinished, err := unfinishedBefore(r, r.Today())
	switch {
	case err != nil:
		return bot.Reply{}, err
	case unfinished == 0:
		return pitchDaily(r, m, card.Whisper())
	}
	// The guess was most likely meant for the earlier number, so it is not played.
	// Saving today's game makes it the only free one.
	return r.Commit(m, card.Whisper())
}

// The Guess button plays the day that it was drawn for, even after midnight.
func pressDailyGuess(r *play.Request) (bot.Reply, error) {
	m, err := r.Store.DailyMatch(r.Ctx, r.Server, r.User, games.Day(r.Control.Arg))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return play.Modal(emptyDailyForm(r))
	case err != nil:
		return bot.Reply{}, err
	case m.Over():
		return tellPlayed(r, m)
	default:
		return openForm(r, m)
	}
}

func submitDailyGuess(r *play.Request, card play.View) (bot.Reply, error) {
	m, _, err := dailyMatch(r, games.Day(r.Control.Arg))
	if err != nil {
		return bot.Reply{}, err
	}
	return pitchDaily(r, m, card.InPlace())
}

// dailyMatch returns the user's game of a day, to play the typed guess in. If
// they have none it is a new one, not yet saved.
func dailyMatch(r *play.Request, day games.Day) (m *store.Match, isNew bool, err error) {
	m, err = r.Store.DailyMatch(r.Ctx, r.Server, r.User, day)
	if !errors.Is(err, store.ErrNotFound) {
		return m, false, err
	}
	if day != r.Today() && day != r.Today()-1 {
		return nil, false, errDayOver
	}
	if _, err := rules.DefaultRule.Parse(r.In.Value); err != nil {
		return nil, false, err
	}
	return r.Here(rules.StartDaily(r.NextID(), r.User, day, rules.DefaultRule.Deal(r.Random()), r.Now)), true, nil
}

// unfinishedBefore returns the day of a game that the user left half played, or 0.
func unfinishedBefore(r *play.Request, day games.Day) (games.Day, error) {
	m, err := r.Store.UnfinishedDaily(r.Ctx, r.Server, r.User, day)
	if errors.Is(err, store.ErrNotFound) || err == nil && len(m.Log) == 0 {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	return m.Setup.Day, nil
}

// pitchDaily plays the typed guess in a daily game, saves it and replies with its card.
func pitchDaily(r *play.Request, m *store.Match, answer play.Answer) (bot.Reply, error) {
	if m.Over() {
		return tellPlayed(r, m)
	}
	if call := earlierCall(r, m, r.In.Value); call != nil {
		return play.Refuse(call)
	}
	if err := rules.Guess(&m.Match, r.User, r.In.Value, r.Now); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, answer)
}

// onCard edits the card that was clicked, or gives a command a new one.
func onCard(r *play.Request) bot.Delivery {
	if r.In.Kind == bot.Slash {
		return bot.Whisper
	}
	return bot.Update
}

// tellPlayed turns down an action on a finished game, by showing how it ended.
func tellPlayed(r *play.Request, m *store.Match, notices ...locale.Text) (bot.Reply, error) {
	message, err := drawCard(r, m, notices...)
	return bot.Reply{As: onCard(r), Message: message, Refusal: true}, err
}

// showDay shows the user's game of a day. Looking does not start one.
func showDay(r *play.Request, day games.Day) (bot.Reply, error) {
	m, err := r.Store.DailyMatch(r.Ctx, r.Server, r.User, day)
	if errors.Is(err, store.ErrNotFound) {
		m, err = r.Here(games.Match{Game: games.Daily, Setup: games.Setup{Digits: rules.DefaultRule.Digits, Day: day}}), nil
	}
	if err != nil {
		return bot.Reply{}, err
	}
	message, err := drawCard(r, m)
	return bot.Reply{As: bot.Whisper, Message: message}, err
}

// drawCard draws a daily game, which need not have been saved as it stands.
func drawCard(r *play.Request, m *store.Match, notices ...locale.Text) (*bot.Message, error) {
	played, err := r.Store.DaysPlayed(r.Ctx, r.Server, r.User)
	if err != nil {
		return nil, err
	}
	at, recorded := slices.BinarySearchFunc(played, m.Setup.Day, func(game games.DayPlayed, day games.Day) int {
		return int(game.Day - day)
	})
	if endsNow := m.Ended.IsZero(); endsNow && !recorded && len(m.Credits()) > 0 {
		played = slices.Insert(played, at, games.DayPlayed{Day: m.Setup.Day, Solved: m.Result.Innings(m.Starter) > 0})
	}
	today, next := r.Calendar().Today(r.Now)
	calendar := screens.Calendar{Today: today, Next: next, Streak: games.DailyStreak(played, today), InServer: r.Server != 0}
	if calendar.Unfinished, err = unfinishedBefore(r, m.Setup.Day); err != nil {
		return nil, err
	}
	return reader(r).Daily(rules.ViewOf(&m.Match), calendar, notices...), nil
}

// share posts a finished game, which scores it in the present season. If the post never appears, the store takes both back.
func share(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Daily)
	if err != nil {
		return bot.Reply{}, err
	}
	if isAnothers(r, m) {
		return bot.Reply{}, play.ErrUnknownGame
	}
	if r.PostIsLost(m) {
		m.Shared = false // the sweep has yet to find that out
	}
	if err := rules.Share(&m.Match); err != nil {
		return bot.Reply{}, err
	}
	if r.Now.Sub(m.Ended) > shareWithin {
		return bot.Reply{}, errDayOver
	}
	return r.Commit(m, play.PostBoard, r.WithinPosts)
}
