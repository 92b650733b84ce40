package baseball

import (
	"errors"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

const errNotARacer games.Refusal = "did not guess in this race"

// Race returns the game in which everyone looks for a secret of their own, in private and against one clock.
func Race() play.Game { return race{} }

type race struct{}

func (race) Name() games.Game   { return games.Race }
func (race) Title() locale.Text { return locale.Race }

func (race) Draw(s render.Screen, m *games.Match) *render.Message {
	return screens.On(s).Race(rules.ViewOf(m))
}

func (race) DrawOptions(r *play.Request, m *store.Match) *render.Message {
	return drawRuleOptions(r, m)
}

func (race) Routes() play.Routes {
	guess := play.Form{
		Press:    pressRaceGuess,
		Fallback: fallbackForm,
		Submit:   play.WithView(drawRacerCard, submitRaceGuess),
	}
	return play.Routes{
		Commands: []play.Command{{Term: locale.RaceCommand, Handle: startRace}},
		Forms:    play.Forms{screens.RaceGuess: guess, screens.CardGuess: guess},
		Controls: play.Controls{
			screens.AskFinish:     askFinish,
			screens.ConfirmFinish: play.WithView(drawRaceFinished, confirmFinish),
			screens.PickRounds:    pickRounds,
			screens.OwnPlace:      showOwnPlace,
			screens.NextRound:     nextRound,
		},
		Reasons: play.Reasons{
			errNotARacer:          locale.NotARacer,
			rules.ErrRaceFull:     locale.RaceFull,
			rules.ErrRacerDone:    locale.RacerDone,
			rules.ErrMayNotFinish: locale.MayNotFinish,
			rules.ErrStillRacing:  locale.StillRacing,
		},
	}
}

func drawRacerCard(r *play.Request, m *store.Match) (*bot.Message, error) {
	return racerCard(r, m), nil
}

func drawRaceFinished(r *play.Request, m *store.Match) (*bot.Message, error) {
	return reader(r).RaceFinished(r.Games.Entry(m).Link), nil
}

func startRace(r *play.Request) (bot.Reply, error) {
	race := usualRule(r).StartRace(r.NextID(), r.User, r.NewClock())
	race.Setup.RuleBy = games.TheServer
	return openRace(r, race)
}

func openRace(r *play.Request, race games.Match) (bot.Reply, error) {
	m := r.Here(race)
	return r.Commit(m, play.PostBoard, r.WithinPosts, r.WithinGames(m))
}

func nextRound(r *play.Request) (bot.Reply, error) {
	last, err := r.Load(games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	// An old board's button leads along the evening: to the round that is running, or else on from the last.
	for steps := 0; last.Over(); steps++ {
		if steps > play.MaxFollowed {
			return bot.Reply{}, games.ErrOutdated
		}
		later, err := r.Store.RematchOf(r.Ctx, last.ID)
		if errors.Is(err, store.ErrNotFound) {
			break
		} else if err != nil {
			return bot.Reply{}, err
		}
		last = later
	}
	if !last.Over() {
		return play.Refuse(reader(r).NextRoundPointer(render.Link(r.In.Server, last.Channel, r.FindBoard(last))))
	}
	last.Setup = last.Setup.Under(rules.UsualSetup(r.Settings)) // for the next round alone: last is not saved
	next, err := rules.NextRound(&last.Match, last.Ended, r.NextID(), r.User, r.NewClock())
	if err != nil {
		return bot.Reply{}, err
	}
	return openRace(r, next)
}

func pickRounds(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if err := m.SetRounds(r.User, r.Control.Arg); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, play.UpdateOptions)
}

// showOwnPlace gives a racer their card as it now stands, since the board lists only the first few.
func showOwnPlace(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if r.In.InPrivate {
		return play.Update(racerCard(r, m))
	}
	return play.Whisper(racerCard(r, m))
}

func racerCard(r *play.Request, m *store.Match) *bot.Message {
	return reader(r).RacerCard(rules.ViewOf(&m.Match), r.User, r.Games.Entry(m).Link)
}

// onRacerCard gives a press on the board a new card, and edits any private message whose button was pressed.
func onRacerCard(r *play.Request) bot.Delivery {
	if r.Control.Action == screens.RaceGuess {
		return bot.Whisper
	}
	return bot.Update
}

// tellCannotRace answers a user who cannot guess in m, for the reason that [rules.MayRace] gave.
// If they are done, or it is over, the answer shows them so.
func tellCannotRace(r *play.Request, m *store.Match, why error) (bot.Reply, error) {
	switch {
	case errors.Is(why, games.ErrOver) && r.Control.Action == screens.RaceGuess && r.In.Kind == bot.Click:
		return r.CatchUp(m)
	case errors.Is(why, games.ErrOver), errors.Is(why, rules.ErrRacerDone):
		return play.RefuseAs(onRacerCard(r), racerCard(r, m))
	}
	return bot.Reply{}, why
}

func pressRaceGuess(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if err := rules.MayRace(&m.Match, r.User); err != nil {
		return tellCannotRace(r, m, err)
	}
	return openForm(r, m)
}

func submitRaceGuess(r *play.Request, card play.View) (bot.Reply, error) {
	m, err := r.Load(games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	return runInning(r, m, r.In.Value, card)
}

// runInning plays a guess in a race, saves it and replies with the racer's card.
func runInning(r *play.Request, m *store.Match, typed string, card play.View, checks ...play.Check) (bot.Reply, error) {
	if err := rules.MayRace(&m.Match, r.User); err != nil {
		return tellCannotRace(r, m, err)
	}
	if _, tried := rules.Tried(&m.Match, r.User, typed); tried > 0 {
		// Its card comes with it, since the reply that had the card may be the one that was lost.
		again := reader(r).TriedInRace(rules.ViewOf(&m.Match), r.User, tried, r.Games.Entry(m).Link)
		return play.RefuseAs(onRacerCard(r), again)
	}
	if _, joined := rules.RacerOf(&m.Match, r.User); !joined {
		checks = append(checks, r.WithinGames(m))
	}
	if err := rules.RaceGuess(&m.Match, r.User, typed, r.Random(), r.Now); err != nil {
		return bot.Reply{}, err
	}
	if onRacerCard(r) == bot.Update {
		return r.Commit(m, card.InPlace(), checks...)
	}
	return r.Commit(m, card.Whisper(), checks...)
}

// loadRaceToFinish returns the clicked race, from which it has withdrawn those whom the server has blocked.
func loadRaceToFinish(r *play.Request) (*store.Match, error) {
	m, err := r.Load(games.Race)
	if err != nil {
		return nil, err
	}
	blocked, err := r.Store.Blocked(r.Ctx, r.Server, m.Playing()...)
	m.Withdraw(blocked...)
	return m, err
}

func tellFinished(r *play.Request, m *store.Match) (bot.Reply, error) {
	if r.In.InPrivate {
		return play.RefuseAs(bot.Update, reader(r).RaceFinished(r.Games.Entry(m).Link))
	}
	return r.CatchUp(m)
}

func askFinish(r *play.Request) (bot.Reply, error) {
	m, err := loadRaceToFinish(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return tellFinished(r, m)
	}
	if err := rules.MayFinish(&m.Match, r.User, r.In.IsModerator()); err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(reader(r).FinishQuestion(m.ID, rules.StillRacing(&m.Match)))
}

// confirmFinish judges afresh, since others may have joined while the question stood.
func confirmFinish(r *play.Request, finished play.View) (bot.Reply, error) {
	m, err := loadRaceToFinish(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return tellFinished(r, m)
	}
	if err := rules.Finish(&m.Match, r.User, r.In.IsModerator()); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, finished.InPlace())
}
