package baseball

import (
	"slices"

	"recess/bot"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

// A number typed with /baseball goes to the channel's game, where everyone sees it. Someone who
// is in a duel or a race may have meant it for that, and even as their secret, so they are asked first.

// destinations returns the user's matches in this channel that could take the typed number: the newest of each kind.
func destinations(r *play.Request) (number rules.Number, found []screens.Destination, err error) {
	ids, err := r.Store.DuelsAndRacesIn(r.Ctx, r.In.Channel, r.User)
	if err != nil {
		return 0, nil, err
	}
	for _, id := range ids {
		m, err := r.Store.Load(r.Ctx, id)
		if err != nil {
			return 0, nil, err
		}
		parsed, illegal := rules.RuleOf(m.Setup).Parse(r.In.Value)
		action, takes := wayInto(&m.Match, r.User)
		offered := slices.ContainsFunc(found, func(to screens.Destination) bool { return to.Action == action })
		if illegal == nil && takes && !offered {
			number, found = parsed, append(found, screens.Destination{Match: &m.Match, Action: action})
		}
	}
	return number, found, nil
}

// wayInto returns the action by which a duel or a race would now take a number from user.
func wayInto(m *games.Match, user games.UserID) (action render.Action, takes bool) {
	switch {
	case m.Game == games.Race:
		return screens.GuessInRace, rules.MayRace(m, user) == nil
	case m.Begun:
		return screens.GuessInDuel, m.Awaits(user)
	}
	return screens.HideInDuel, m.Awaits(user)
}

// askedAbout returns the number that the question was about, as it would be typed.
func askedAbout(r *play.Request) string { return rules.Number(r.Control.Arg).String() }

func guessInChannel(r *play.Request) (bot.Reply, error) {
	m, err := channelMatchFor(r, askedAbout(r))
	if err != nil {
		return bot.Reply{}, err
	}
	return guessHere(r, m, askedAbout(r), r.FirstAnswer(m))
}

func tellEnded(r *play.Request) (bot.Reply, error) {
	return play.RefuseAs(bot.Update, r.Reader.Notice(locale.EndedAlready))
}

func guessInDuel(r *play.Request, played play.View) (bot.Reply, error) {
	m, err := r.Load(games.Duel)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return tellEnded(r)
	}
	if call := earlierCall(r, m, askedAbout(r)); call != nil {
		return play.Refuse(call)
	}
	if r.Control.Position() != m.Position {
		return bot.Reply{}, games.ErrOutdated
	}
	return seats.Apply(r, m, throw(r, askedAbout(r)), played.InPlace(), r.FirstAnswer(m))
}

func drawPlayedInDuel(r *play.Request, m *store.Match) (*bot.Message, error) {
	inning, _ := rules.Tried(&m.Match, r.User, askedAbout(r))
	return reader(r).PlayedInDuel(inning, r.Games.Entry(m).Link), nil
}

func hideInDuel(r *play.Request, hidden play.View) (bot.Reply, error) {
	m, err := r.Load(games.Duel)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return tellEnded(r)
	}
	return seats.Apply(r, m, hide(r, askedAbout(r)), hidden.InPlace(), r.FirstAnswer(m))
}

func drawHiddenInDuel(r *play.Request, m *store.Match) (*bot.Message, error) {
	return reader(r).HiddenInDuel(rules.Number(r.Control.Arg), r.Games.Entry(m).Link), nil
}

func guessInRace(r *play.Request, card play.View) (bot.Reply, error) {
	m, err := r.Load(games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	return runInning(r, m, askedAbout(r), card, r.FirstAnswer(m))
}
