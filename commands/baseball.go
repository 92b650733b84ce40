package commands

import (
	"errors"
	"slices"

	"recess/bot"
	"recess/games"
	"recess/games/baseball"
	"recess/internal/store"
	"recess/render"
)

func (r *request) baseball() (bot.Reply, error) {
	m, running, err := r.channelMatch(3)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.in.HasValue:
		return r.pitch(m, bot.Post)
	case running:
		return post(r.draw(m))
	}
	return post(r.reader.Rules())
}

// channelMatch returns the channel's running game, or else a new one that is not yet saved.
func (r *request) channelMatch(digits int) (m *store.Match, running bool, err error) {
	m, err = r.Store.ChannelMatch(r.ctx, r.in.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return r.here(baseball.Start(r.nextID(), r.user, baseball.Deal(digits, unpredictable), r.now)), false, nil
	}
	return m, true, err
}

// pitch plays the typed guess in a channel's game.
func (r *request) pitch(m *store.Match, as bot.Delivery) (bot.Reply, error) {
	return r.score(m, as, baseball.Guess(&m.Match, r.user, r.in.Value, r.now))
}

// score saves a channel's game and replies with its scoreboard, unless the change was refused.
func (r *request) score(m *store.Match, as bot.Delivery, refused error) (bot.Reply, error) {
	if errors.Is(refused, games.ErrOver) {
		return r.tellOver(m)
	}
	if refused != nil {
		return bot.Reply{}, refused
	}
	if err := r.save(m); err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{As: as, Message: r.draw(m)}, nil
}

func (r *request) tellOver(m *store.Match) (bot.Reply, error) {
	return refuse(r.reader.Over(baseball.ViewOf(&m.Match)))
}

// inPlaceIfLatest edits the clicked scoreboard only if it shows m's latest
// inning: an older one has scrolled away, and the channel would miss the answer.
func (r *request) inPlaceIfLatest(m *store.Match) bot.Delivery {
	latest := slices.ContainsFunc(append(r.in.Buttons, r.in.Name), func(id string) bool {
		control, err := render.ParseControl(id)
		return err == nil && control.Match == m.ID && control.Position == m.Position
	})
	if latest {
		return bot.Update
	}
	return bot.Post
}

func (r *request) guess() (bot.Reply, error) {
	return r.takeNumber(r.control.Arg, (*request).checkGuess, (*request).submitGuess)
}

func (r *request) checkGuess() (bot.Reply, error) {
	m, err := r.load(games.Baseball)
	if err != nil || !m.Over() {
		return bot.Reply{}, err
	}
	return r.tellOver(m)
}

func (r *request) submitGuess() (bot.Reply, error) {
	m, err := r.load(games.Baseball)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.pitch(m, r.inPlaceIfLatest(m))
}

func (r *request) newGame() (bot.Reply, error) {
	return r.takeNumber(r.control.Arg, (*request).checkNewGame, (*request).submitNewGame)
}

func (r *request) checkNewGame() (bot.Reply, error) {
	_, _, err := r.nextGame()
	return bot.Reply{}, err
}

func (r *request) submitNewGame() (bot.Reply, error) {
	m, as, err := r.nextGame()
	if err != nil {
		return bot.Reply{}, err
	}
	return r.pitch(m, as)
}

// nextGame returns the game that a first guess goes to, and how its answer
// appears. The rules card joins a game that has started since; an earlier
// game's ending never does. The card gives way to a new game, unless a whole
// other game was played on it while the modal was open.
func (r *request) nextGame() (*store.Match, bot.Delivery, error) {
	m, running, err := r.channelMatch(r.control.Arg)
	switch fromCard := r.control.Match == 0; {
	case err != nil:
		return nil, 0, err
	case running && (!fromCard || m.Setup.Digits != r.control.Arg):
		return nil, 0, errGameRunning
	case fromCard && !running && slices.Contains(r.in.Buttons, r.in.Name):
		return m, bot.Update, nil
	}
	return m, bot.Post, nil
}

// setLength turns the rules card into a game of that many digits, so that typed
// guesses find it; or changes a game that has no guess yet.
func (r *request) setLength() (bot.Reply, error) {
	if r.control.Match != 0 {
		m, err := r.load(games.Baseball)
		if err != nil {
			return bot.Reply{}, err
		}
		return r.score(m, bot.Update, baseball.Redeal(&m.Match, r.control.Arg, unpredictable))
	}
	m, running, err := r.channelMatch(r.control.Arg)
	if err == nil && running {
		err = errGameRunning
	}
	return r.score(m, bot.Update, err)
}

func (r *request) giveUp() (bot.Reply, error) {
	m, err := r.load(games.Baseball, games.Daily)
	if err != nil {
		return bot.Reply{}, err
	}
	refused := baseball.GiveUp(&m.Match, r.user, r.in.Moderator, r.now)
	if m.Game == games.Daily {
		return r.scoreDaily(m, refused)
	}
	return r.score(m, r.inPlaceIfLatest(m), refused)
}

func (r *request) review() (bot.Reply, error) {
	m, err := r.loadFinished(games.Baseball, games.Duel, games.Daily)
	if err != nil {
		return bot.Reply{}, err
	}
	view := baseball.ViewOf(&m.Match)
	review, err := baseball.Review(view)
	if err != nil {
		return bot.Reply{}, err
	}
	return whisper(r.reader.Review(view, review))
}
