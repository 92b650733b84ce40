package commands

import (
	"context"
	"errors"

	"recess/bot"
	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

const dailyDigits = 3

func (r *request) today() games.Day { return games.DayOf(r.now.In(r.DailyZone)) }

func (r *request) daily() (bot.Reply, error) {
	if !r.in.HasValue {
		return r.showDay(r.today())
	}
	m, isNew, err := r.dailyMatch(r.today())
	switch {
	case err != nil:
		return bot.Reply{}, err
	case m.Over():
		return r.showDaily(m, locale.PlayedToday)
	case !isNew:
		return r.pitchDaily(m)
	}
	switch unfinished, err := r.unfinishedBefore(r.today()); {
	case err != nil:
		return bot.Reply{}, err
	case unfinished == 0:
		return r.pitchDaily(m)
	}
	// The guess was most likely meant for the earlier number. Saving today's
	// game makes it the only free one.
	return r.scoreDaily(m, nil, locale.NumberChanged)
}

// dailyGuess plays the day that its button was drawn for, even after midnight.
func (r *request) dailyGuess() (bot.Reply, error) {
	return r.takeNumber(dailyDigits, (*request).checkDailyGuess, (*request).submitDailyGuess)
}

func (r *request) checkDailyGuess() (bot.Reply, error) {
	m, err := r.Store.DailyMatch(r.ctx, r.server, r.user, games.Day(r.control.Arg))
	if err != nil || !m.Over() {
		return bot.Reply{}, err
	}
	return r.showDaily(m)
}

func (r *request) submitDailyGuess() (bot.Reply, error) {
	m, _, err := r.dailyMatch(games.Day(r.control.Arg))
	if err != nil {
		return bot.Reply{}, err
	}
	return r.pitchDaily(m)
}

func (r *request) dailyShow() (bot.Reply, error) { return r.showDay(games.Day(r.control.Arg)) }

// dailyMatch returns the user's game of a day, to play the typed guess in. If
// they have none it is a new one, not yet saved.
func (r *request) dailyMatch(day games.Day) (m *store.Match, isNew bool, err error) {
	m, err = r.Store.DailyMatch(r.ctx, r.server, r.user, day)
	if !errors.Is(err, store.ErrNotFound) {
		return m, false, err
	}
	if day != r.today() && day != r.today()-1 {
		return nil, false, errDayOver
	}
	if err := baseball.Check(r.in.Value, dailyDigits); err != nil {
		return nil, false, err
	}
	secret, err := r.Store.DailySecret(r.ctx, r.server, day, int(baseball.Deal(dailyDigits, unpredictable)))
	return r.here(baseball.StartDaily(r.nextID(), r.user, day, baseball.Number(secret), r.now)), true, err
}

// unfinishedBefore returns the day of a game that the user left half played, or 0.
func (r *request) unfinishedBefore(day games.Day) (games.Day, error) {
	m, err := r.Store.UnfinishedDaily(r.ctx, r.server, r.user, day)
	if errors.Is(err, store.ErrNotFound) || err == nil && len(m.Log) == 0 {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	return m.Setup.Day, nil
}

func (r *request) pitchDaily(m *store.Match) (bot.Reply, error) {
	return r.scoreDaily(m, baseball.Guess(&m.Match, r.user, r.in.Value, r.now))
}

// scoreDaily saves a daily game and shows it, unless the change was refused.
func (r *request) scoreDaily(m *store.Match, refused error, notices ...locale.Text) (bot.Reply, error) {
	err := refused
	if err == nil {
		err = r.save(m)
	}
	if err != nil && !errors.Is(err, games.ErrOver) {
		return bot.Reply{}, err
	}
	return r.showDaily(m, notices...)
}

// showDay shows the user's game of a day. Looking does not start one.
func (r *request) showDay(day games.Day) (bot.Reply, error) {
	m, err := r.Store.DailyMatch(r.ctx, r.server, r.user, day)
	if errors.Is(err, store.ErrNotFound) {
		m, err = r.here(games.Match{Game: games.Daily, Setup: games.Setup{Digits: dailyDigits, Day: day}}), nil
	}
	if err != nil {
		return bot.Reply{}, err
	}
	return r.showDaily(m)
}

func (r *request) showDaily(m *store.Match, notices ...locale.Text) (bot.Reply, error) {
	calendar := render.Calendar{Today: r.today(), Next: (r.today() + 1).Start(r.DailyZone)}
	var err error
	if calendar.Streak, err = r.Store.DailyStreak(r.ctx, r.server, r.user, calendar.Today); err != nil {
		return bot.Reply{}, err
	}
	if calendar.Unfinished, err = r.unfinishedBefore(m.Setup.Day); err != nil {
		return bot.Reply{}, err
	}
	message := r.reader.Daily(baseball.ViewOf(&m.Match), calendar, notices...)
	if r.in.Kind == bot.Slash || r.control.Action == render.DailyShow {
		return whisper(message)
	}
	return update(message)
}

func (r *request) share() (bot.Reply, error) {
	m, err := r.load(games.Daily)
	if err == nil {
		err = baseball.Share(&m.Match)
	}
	if err == nil {
		err = r.save(m)
	}
	if err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{As: bot.Post, Message: r.reader.Shared(baseball.ViewOf(&m.Match)), Lost: func(ctx context.Context) error {
		m.Shared = false // so that the player can try again
		return r.Store.SaveUnprompted(ctx, m, r.Now())
	}}, nil
}
