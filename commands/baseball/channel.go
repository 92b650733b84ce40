package baseball

import (
	"cmp"
	"errors"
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

const (
	// justEnded is how long a typed guess is taken to be meant for a game that someone else has ended.
	justEnded = 5 * time.Second
	// retryWindow is how long the guess that ended a game may come again because its reply was lost.
	retryWindow = time.Minute
)

// Channel returns the game in which a whole channel looks for one secret.
func Channel() play.Game { return channel{} }

type channel struct{}

func (channel) Name() games.Game   { return games.Baseball }
func (channel) Title() locale.Text { return locale.Baseball }

func (channel) Draw(s render.Screen, m *games.Match) *render.Message {
	return screens.On(s).Scoreboard(rules.ViewOf(m))
}

func (channel) DrawOptions(r *play.Request, m *store.Match) *render.Message {
	return drawRuleOptions(r, m)
}

func (channel) Routes() play.Routes {
	return play.Routes{
		Commands: []play.Command{{Term: locale.BaseballCommand, Option: guessOption, Handle: typeGuess}},
		Forms: play.Forms{
			screens.Guess:   {Press: pressGuess, Fallback: fallbackForm, Submit: submitGuess},
			screens.NewGame: {Press: pressNewGame, Fallback: fallbackForm, Submit: submitNewGame},
		},
		Controls: play.Controls{
			screens.ChannelOptions: orLook(openChannelOptions),
			screens.ChannelBack:    orLook(closeChannelOptions),
		},
		Reasons: play.Reasons{rules.ErrWait: locale.WaitForOthers},
	}
}

func typeGuess(r *play.Request) (bot.Reply, error) {
	if !r.In.HasValue {
		return look(r)
	}
	number, others, err := destinations(r)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case len(others) > 0:
		return play.Refuse(reader(r).AskWhichGame(number, others))
	}
	m, err := channelMatchFor(r, r.In.Value)
	if err != nil {
		return bot.Reply{}, err
	}
	return guessHere(r, m, r.In.Value)
}

// look posts the channel's board again: the scoreboard, or the rules card if nobody has started a game.
func look(r *play.Request) (bot.Reply, error) {
	m, err := channelMatch(r, rules.UsualSetup(r.Settings))
	if err != nil {
		return bot.Reply{}, err
	}
	reply, err := r.Commit(m, play.PostBoard, r.WithinPosts)
	if errors.Is(err, play.ErrTooManyPosts) {
		return play.Refuse(r.Reader.Privately(reader(r).Scoreboard(rules.ViewOf(&m.Match))))
	}
	return reply, err
}

// guessHere plays a typed guess in the channel's game, or starts m with it if that is empty.
func guessHere(r *play.Request, m *store.Match, typed string, checks ...play.Check) (bot.Reply, error) {
	if m.IsEmpty() {
		ended, news, err := meantForEnded(r, typed)
		switch {
		case err != nil:
			return bot.Reply{}, err
		case ended != nil:
			return play.Refuse(reader(r).Ended(rules.ViewOf(&ended.Match), news))
		}
	}
	return pitch(r, m, play.PostBoard, typed, checks...)
}

// meantForEnded returns the finished game that a typed guess was most likely
// meant for, if there is one, and what to tell the player.
func meantForEnded(r *play.Request, typed string) (*store.Match, locale.Text, error) {
	m, err := r.Store.EndedChannelMatch(r.Ctx, r.In.Channel, r.Now.Add(-retryWindow))
	if errors.Is(err, store.ErrNotFound) {
		return nil, locale.Text{}, nil
	} else if err != nil {
		return nil, locale.Text{}, err
	}
	_, tried := rules.Tried(&m.Match, r.User, typed)
	ender, ago := rules.EndedBy(&m.Match), r.Now.Sub(m.Ended)
	guessedLast := tried > 0 && tried == len(m.Log) && m.Result.Ending != games.Resigned
	switch {
	case ender != r.User && ender != games.Nobody && ago < justEnded:
		return m, locale.JustEnded, nil
	case ender == r.User && guessedLast && ago > bot.ResponseWindow-time.Second:
		// Nobody tries again before Discord has told them that it failed.
		return m, locale.AlreadyCounted, nil
	}
	return nil, locale.Text{}, nil
}

// channelMatch returns the channel's running game. If nobody has started one,
// it returns an empty match with the rule of setup: that of the rules card, or else a new one.
func channelMatch(r *play.Request, setup games.Setup) (*store.Match, error) {
	m, err := r.Store.ChannelMatch(r.Ctx, r.In.Channel)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return emptyMatch(r, r.NextID(), setup), nil
	case err == nil && m.IsEmpty():
		renew(r, m, setup)
	}
	return m, err
}

func emptyMatch(r *play.Request, id games.MatchID, setup games.Setup) *store.Match {
	rule := rules.RuleOf(setup)
	m := r.Here(rule.Start(id, games.Nobody, rule.Deal(r.Random()), r.Now))
	m.Setup.RuleBy = setup.RuleBy
	return m
}

// renew makes an empty match as if the user had asked for it just now: in their language, and under today's settings.
func renew(r *play.Request, m *store.Match, setup games.Setup) {
	fresh := emptyMatch(r, m.ID, setup)
	m.Match, m.Language = fresh.Match, fresh.Language
}

// channelMatchFor is channelMatch for a typed guess, which chooses the length of a new game's secret.
func channelMatchFor(r *play.Request, typed string) (*store.Match, error) {
	setup := rules.UsualSetup(r.Settings)
	if rule := usualRule(r).For(typed); rule != usualRule(r) {
		setup = games.Setup{Digits: rule.Digits, Zero: rule.Zero, RuleBy: games.ThePlayers}
	}
	return channelMatch(r, setup)
}

// pitch plays a guess in a channel's game, saves it and replies with its scoreboard.
func pitch(r *play.Request, m *store.Match, answer play.Answer, typed string, checks ...play.Check) (bot.Reply, error) {
	if m.Over() {
		return tellOver(r, m)
	}
	if call := earlierCall(r, m, typed); call != nil {
		return play.Refuse(call)
	}
	// The wait is judged on the match as it was, but an illegal number is explained first.
	waiting := rules.MayGuess(&m.Match, r.User, r.Now)
	illegal := rules.Guess(&m.Match, r.User, typed, r.Now)
	if err := cmp.Or(illegal, waiting); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, answer, checks...)
}

func tellOver(r *play.Request, m *store.Match) (bot.Reply, error) {
	return play.Refuse(reader(r).Over(rules.ViewOf(&m.Match)))
}

// inPlaceIfLatest edits the clicked scoreboard only if it is m's latest. An
// older one has scrolled away, and the channel would miss the answer.
func inPlaceIfLatest(r *play.Request, m *store.Match) play.Answer {
	if r.Control.Match == m.ID && m.Board.IsLatest(r.In.Message) {
		return play.UpdateBoard
	}
	return play.PostBoard
}

func pressGuess(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case m.Over():
		return tellOver(r, m)
	default:
		return openForm(r, m)
	}
}

func submitGuess(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball)
	if err != nil {
		return bot.Reply{}, err
	}
	return pitch(r, m, inPlaceIfLatest(r, m), r.In.Value)
}
