package baseball

import (
	"errors"
	"slices"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

const errGameRunning games.Refusal = "the channel has a game"

// Channel returns the game in which a whole channel looks for one secret.
func Channel() play.Game { return channel{} }

type channel struct{}

func (channel) Name() games.Game      { return games.Baseball }
func (channel) Title() locale.Text    { return locale.Baseball }
func (channel) Views() play.Views     { return nil }
func (channel) Reasons() play.Reasons { return play.Reasons{errGameRunning: locale.GameRunning} }

func (channel) Draw(s render.Screen, m *games.Match) *render.Message {
	return s.Scoreboard(rules.ViewOf(m))
}

func (channel) Commands() []play.Command {
	return []play.Command{{Term: locale.BaseballCommand, Option: guessOption, Handle: typeGuess}}
}

func (channel) Controls() play.Controls {
	return play.Controls{
		render.Guess:   play.Form{Modal: numberModal, Press: pressGuess, Submit: submitGuess}.Handle,
		render.NewGame: play.Form{Modal: numberModal, Press: pressNewGame, Submit: submitNewGame}.Handle,
		render.Length:  setLength,
	}
}

func typeGuess(r *play.Request) (bot.Reply, error) {
	m, running, err := channelMatch(r, 3)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.In.HasValue:
		return changeChannel(r, m, bot.Post, pitch(r))
	case running:
		return play.Post(r.Draw(m))
	}
	return play.Post(r.Reader.Rules())
}

// channelMatch returns the channel's running game, or else a new one that is not yet saved.
func channelMatch(r *play.Request, digits int) (m *store.Match, running bool, err error) {
	m, err = r.Store.ChannelMatch(r.Ctx, r.In.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return r.Here(rules.Start(r.NextID(), r.User, rules.Deal(digits, play.Unpredictable), r.Now)), false, nil
	}
	return m, true, err
}

// pitch is the action of playing the typed guess.
func pitch(r *play.Request) func(*games.Match) error {
	return func(m *games.Match) error { return rules.Guess(m, r.User, r.In.Value, r.Now) }
}

// changeChannel applies an action to a channel's game, saves it and replies with its scoreboard.
func changeChannel(r *play.Request, m *store.Match, as bot.Delivery, act func(*games.Match) error) (bot.Reply, error) {
	if m.Over() {
		return tellOver(r, m)
	}
	if err := act(&m.Match); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, play.Answer{As: as})
}

func tellOver(r *play.Request, m *store.Match) (bot.Reply, error) {
	return play.Refuse(r.Reader.Over(rules.ViewOf(&m.Match)))
}

// inPlaceIfLatest edits the clicked scoreboard only if it shows m's latest
// inning: an older one has scrolled away, and the channel would miss the answer.
func inPlaceIfLatest(r *play.Request, m *store.Match) bot.Delivery {
	latest := slices.ContainsFunc(append(r.In.Buttons, r.In.Name), func(id string) bool {
		control, err := render.ParseControl(id)
		return err == nil && control.Match == m.ID && control.Position == m.Position
	})
	if latest {
		return bot.Update
	}
	return bot.Post
}

func pressGuess(r *play.Request, open play.Handler) (bot.Reply, error) {
	switch m, err := r.Load(games.Baseball); {
	case err != nil:
		return bot.Reply{}, err
	case m.Over():
		return tellOver(r, m)
	}
	return open(r)
}

func submitGuess(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball)
	if err != nil {
		return bot.Reply{}, err
	}
	return changeChannel(r, m, inPlaceIfLatest(r, m), pitch(r))
}

func pressNewGame(r *play.Request, open play.Handler) (bot.Reply, error) {
	if _, _, err := nextGame(r); err != nil {
		return bot.Reply{}, err
	}
	return open(r)
}

func submitNewGame(r *play.Request) (bot.Reply, error) {
	m, as, err := nextGame(r)
	if err != nil {
		return bot.Reply{}, err
	}
	return changeChannel(r, m, as, pitch(r))
}

// nextGame returns the game that a first guess goes to, and how its answer
// appears. The rules card joins a game that has started since; an earlier
// game's ending never does. The card gives way to a new game, unless a whole
// other game was played on it while the modal was open.
func nextGame(r *play.Request) (*store.Match, bot.Delivery, error) {
	m, running, err := channelMatch(r, r.Control.Arg)
	switch fromCard := r.Control.Match == 0; {
	case err != nil:
		return nil, 0, err
	case running && (!fromCard || m.Setup.Digits != r.Control.Arg):
		return nil, 0, errGameRunning
	case fromCard && !running && slices.Contains(r.In.Buttons, r.In.Name):
		return m, bot.Update, nil
	}
	return m, bot.Post, nil
}

// setLength turns the rules card into a game of that many digits, so that typed
// guesses find it; or changes a game that has no guess yet.
func setLength(r *play.Request) (bot.Reply, error) {
	if r.Control.Match != 0 {
		m, err := r.Load(games.Baseball)
		if err != nil {
			return bot.Reply{}, err
		}
		return changeChannel(r, m, bot.Update, func(m *games.Match) error { return rules.Redeal(m, r.Control.Arg, play.Unpredictable) })
	}
	switch m, running, err := channelMatch(r, r.Control.Arg); {
	case err != nil:
		return bot.Reply{}, err
	case running:
		return bot.Reply{}, errGameRunning
	default:
		return r.Commit(m, play.Answer{As: bot.Update})
	}
}
