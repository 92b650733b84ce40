package baseball

import (
	"errors"
	"slices"
	"time"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/store"
)

// The Guess of a rules card and the New game of a finished scoreboard share one
// action. The control's Match is 0 on the card, and the finished game otherwise.

// nextGame returns the game that a first guess goes to: one that has started meanwhile, or else a new one.
func nextGame(r *play.Request) (m *store.Match, running bool, err error) {
	rule := rules.RuleOfCode(r.Control.Arg)
	setup := games.Setup{Digits: rule.Digits, Zero: rule.Zero}
	if r.Control.Match == 0 {
		setup.RuleBy = games.TheServer // as the card says it
		return channelMatch(r, setup)
	}
	last, err := r.Load(games.Baseball)
	switch {
	case err == nil:
		setup.RuleBy = last.Setup.RuleBy
	case !errors.Is(err, play.ErrUnknownGame): // the button outlasts the game's moves
		return nil, false, err
	}
	return channelMatch(r, setup.Under(rules.UsualSetup(r.Settings)))
}

// tellRunning turns down what would start a game in a channel that has m, and leads to that.
func tellRunning(r *play.Request, m *store.Match) (bot.Reply, error) {
	return play.Refuse(r.Reader.GameRunning(r.Games.Entry(m).Link))
}

// pressNewGame joins a running game from the rules card, but not from an earlier game's ending.
func pressNewGame(r *play.Request) (bot.Reply, error) {
	m, running, err := nextGame(r)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case running && r.Control.Match != 0:
		return tellRunning(r, m)
	}
	return openForm(r, m)
}

// submitNewGame plays a first guess, or one in the game that has started meanwhile under the form's rule.
func submitNewGame(r *play.Request) (bot.Reply, error) {
	m, running, err := nextGame(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if running && r.Control.Match != 0 && rules.RuleOf(m.Setup) != rules.RuleOfCode(r.Control.Arg) {
		return tellRunning(r, m)
	}
	// The card has other buttons by now if a whole game was played on it while the form was open.
	isCard := r.Control.Match == 0 && slices.Contains(r.In.Buttons, r.In.Name)
	// The store remembers posts for so long only, so what follows an older card is not known.
	if running || !isCard || r.In.MessageAge() > play.PostInterval {
		return pitch(r, m, play.PostBoard, r.In.Value)
	}
	answer, err := onCardIfNewest(r, play.UpdateBoard)
	if err != nil {
		return bot.Reply{}, err
	}
	return pitch(r, m, answer, r.In.Value)
}

// onCardIfNewest returns inPlace, by which the rules card becomes the new game's scoreboard. If Recess has posted
// below the card, it returns a new scoreboard instead, so that the channel's newest message is the game.
// It does the same if the message is a card no longer.
func onCardIfNewest(r *play.Request, inPlace play.Answer) (play.Answer, error) {
	buried, err := r.Store.PostedAfter(r.Ctx, r.In.Channel, r.In.Message)
	if err != nil {
		return inPlace, err
	}
	played, err := endedSinceCard(r)
	if buried || played != nil {
		return play.PostBoard, err
	}
	return inPlace, err
}

// endedSinceCard returns the channel's last finished game if that began after the clicked rules card was
// posted, and otherwise nil. Such a game was played on the card, or by typed guesses below it.
func endedSinceCard(r *play.Request) (*store.Match, error) {
	last, err := r.Store.EndedChannelMatch(r.Ctx, r.In.Channel, time.Time{})
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrDamaged):
		return nil, nil
	case err == nil && int64(last.ID) < r.In.Message: // IDs rise with time, whatever the host's clock does
		return nil, nil
	}
	return last, err
}
