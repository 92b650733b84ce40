package commands

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"recess/bot"
	"recess/games"
	"recess/games/baseball"
	"recess/games/tictactoe"
	"recess/internal/store"
)

const (
	// lateAnswer is how long an inviter is assumed to keep watching their challenge.
	lateAnswer = time.Minute
	// onItsWay is the longest that a reply takes to appear, deferral and all.
	onItsWay = 15 * time.Second
)

var (
	twoSeats = []games.Game{games.TicTacToe, games.Duel}

	computers = map[games.Game]struct {
		answer   func(*games.Match, *rand.Rand, games.Clock)
		setLevel func(*games.Match, games.UserID, games.Level) error
	}{
		games.TicTacToe: {tictactoe.Answer, tictactoe.SetLevel},
		games.Duel:      {baseball.Answer, baseball.SetLevel},
	}
)

func (r *request) clock() games.Clock { return games.Clock{Now: r.now, Limit: r.TurnTimeout} }

// named returns the user in a command's option, or Nobody.
func (r *request) named() games.UserID {
	id, _ := strconv.ParseUint(r.in.Value, 10, 63)
	return games.UserID(id)
}

func (r *request) challenge(game games.Game, setup games.Setup) (bot.Reply, error) {
	opponent := r.named()
	switch inDM := r.server == 0; {
	case int64(opponent) == r.Bot.UserID, inDM && opponent == games.Nobody:
		opponent = games.Computer
	case r.in.ValueIsBot:
		return bot.Reply{}, errOtherBot
	case inDM && opponent != r.user:
		return bot.Reply{}, errPersonInDM
	}
	m, err := games.Challenge(r.nextID(), game, setup, r.user, opponent, r.clock())
	if err != nil {
		return bot.Reply{}, err
	}
	return r.show(r.here(m), bot.Post)
}

// change applies a player's action to the clicked two-seat match, and edits its message.
func (r *request) change(of []games.Game, act func(*games.Match) error) (bot.Reply, error) {
	m, err := r.load(of...)
	if err != nil {
		return bot.Reply{}, err
	}
	awaited := m.Unanswered() && r.now.Sub(m.Touched) > lateAnswer
	if err := act(&m.Match); err != nil {
		return r.turnDown(m, err)
	}
	m.Board.Message = r.in.Message
	reply, err := r.show(m, bot.Update)
	if err == nil && awaited && m.Answered {
		reply.Then = r.screen(m.Language).LateAnswer(&m.Match)
	}
	return reply, err
}

// turnDown redraws the message if that is what misled the player, which also
// repairs a lost edit. Otherwise it passes why on, even if that is nil.
func (r *request) turnDown(m *store.Match, why error) (bot.Reply, error) {
	if errors.Is(why, games.ErrOutdated) || errors.Is(why, games.ErrOver) {
		return r.inPlace(m, r.draw(m))
	}
	return bot.Reply{}, why
}

// inPlace replies with a view of a two-seat match that this interaction has not changed.
func (r *request) inPlace(m *store.Match, view *bot.Message) (bot.Reply, error) {
	return bot.Reply{As: bot.Update, Message: view, Lost: r.repair(m)}, nil
}

// repair returns what makes up for a lost reply: the sweep draws m as it then stands.
func (r *request) repair(m *store.Match) func(context.Context) error {
	return func(ctx context.Context) error {
		return errors.Join(r.Store.Uncount(ctx, m), r.Store.ScheduleEdit(ctx, m.ID, r.Now()))
	}
}

// show lets the computer answer, saves a two-seat match and replies with its
// message. That makes this interaction's token the way to edit it later.
func (r *request) show(m *store.Match, as bot.Delivery) (bot.Reply, error) {
	computers[m.Game].answer(&m.Match, unpredictable, r.clock())
	m.Board.Token, m.Board.TokenAt = r.in.Token, r.now
	if err := r.save(m); err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{
		As: as, Message: r.draw(m), Lost: r.repair(m),
		FollowedUp: func(ctx context.Context, message int64) error { return r.Store.MoveBoard(ctx, m, message) },
	}, nil
}

func (r *request) cancel() (bot.Reply, error) {
	return r.change(twoSeats, func(m *games.Match) error { return m.Cancel(r.user) })
}

func (r *request) resign() (bot.Reply, error) {
	return r.change(twoSeats, func(m *games.Match) error { return m.Resign(r.user) })
}

func (r *request) seatComputer() (bot.Reply, error) {
	return r.change(twoSeats, func(m *games.Match) error { return m.SeatComputer(r.user, r.clock()) })
}

func (r *request) setLevel() (bot.Reply, error) {
	return r.change(twoSeats, func(m *games.Match) error {
		return computers[m.Game].setLevel(m, r.user, games.Level(r.control.Arg))
	})
}

func (r *request) rematch() (bot.Reply, error) {
	m, err := r.load(twoSeats...)
	if err != nil {
		return bot.Reply{}, err
	}
	next, err := m.Rematch(r.nextID(), r.user, r.clock())
	if err != nil {
		return bot.Reply{}, err
	}
	reply, err := r.show(r.here(next), bot.Post)
	if !errors.Is(err, store.ErrConflict) {
		return reply, err
	}
	return r.pointToRematch(m.ID)
}

// pointToRematch links to the rematch that there is already. If its message
// never appeared, as when the reply was lost, it is posted now. Only a token
// that should still work can show that.
func (r *request) pointToRematch(of games.MatchID) (bot.Reply, error) {
	m, err := r.Store.RematchOf(r.ctx, of)
	if err != nil {
		return bot.Reply{}, err
	}
	message, missing := m.Board.Message, m.Board.Message == 0
	if missing && m.Board.Token != "" {
		message, err = glance(r, func(r *request) (int64, error) { return r.findBoard(r.ctx, m) })
		missing = errors.Is(err, bot.ErrUneditable) && r.now.Sub(m.Board.TokenAt) < tokenLife
	}
	if missing && !m.Over() && r.now.Sub(m.Board.TokenAt) > onItsWay {
		m.RestartClock(r.clock())
		return r.show(m, bot.Post)
	}
	return refuse(r.reader.RematchPointer(r.in.Server, m.Channel, message))
}
