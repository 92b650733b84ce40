package commands

import (
	"context"
	crypto "crypto/rand"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"recess/bot"
	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// glanceLimit bounds a look at the store that an answer can do without.
const glanceLimit = time.Second

// A request is one interaction being answered.
type request struct {
	*Commands
	ctx     context.Context
	in      *bot.Interaction
	control render.Control // unless it is a slash command
	user    games.UserID
	server  store.ServerID
	reader  render.Screen // in the user's own language
	now     time.Time
}

func (c *Commands) answer(ctx context.Context, in *bot.Interaction) (bot.Reply, error) {
	r := &request{
		Commands: c, ctx: ctx, in: in,
		user: games.UserID(in.User), server: store.ServerID(in.Server), reader: c.screen(in.Locale),
	}
	reply, err := r.route()
	for errors.Is(err, store.ErrConflict) && ctx.Err() == nil {
		reply, err = r.route()
	}

	refusal, refused := errors.AsType[games.Refusal](err)
	switch {
	case errors.Is(err, store.ErrDuplicate):
		reply, err = r.repeat()
	case refused:
		// A second delivery is often refused because of what the first one did.
		if reply, err = glance(r, (*request).repeat); err != nil {
			return refuse(r.reader.Notice(reasons[refusal]))
		}
	}
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		c.faulted.Store(true)
	}
	return reply, err
}

func (r *request) route() (bot.Reply, error) {
	r.now = r.Now()
	if r.in.Kind == bot.Slash {
		for _, command := range slashCommands {
			if command.Name.In(locale.English) == r.in.Name {
				return command.handle(r)
			}
		}
		return bot.Reply{}, errUnknownCommand
	}
	var err error
	if r.control, err = render.ParseControl(r.in.Name); err != nil || controls[r.control.Action] == nil {
		return bot.Reply{}, errUnknownGame
	}
	return controls[r.control.Action](r)
}

// repeat answers an interaction that has made its write already, with the
// match as it stands. Either delivery's reply may be the one that Discord shows.
func (r *request) repeat() (bot.Reply, error) {
	m, err := r.Store.ChangedBy(r.ctx, r.in.ID)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.control.Action == render.Share:
		return post(r.reader.Shared(baseball.ViewOf(&m.Match)))
	case m.Game == games.Daily && len(m.Log) == 0: // only the free guess saves no inning
		return r.showDaily(m, locale.NumberChanged)
	case m.Game == games.Daily:
		return r.showDaily(m)
	case m.ID != r.control.Match:
		return post(r.draw(m))
	case m.Game.HasTwoSeats():
		return r.inPlace(m, r.draw(m))
	}
	return update(r.draw(m))
}

// glance runs look, which changes no match, but waits only glanceLimit for it.
// It runs apart, since a read of SQLite cannot be interrupted.
func glance[T any](r *request, look func(*request) (T, error)) (nothing T, _ error) {
	ctx, cancel := context.WithTimeout(r.ctx, glanceLimit)
	defer cancel()
	brief, done := *r, make(chan error, 1)
	brief.ctx = ctx
	var seen T
	go func() {
		done <- surviving(ctx, func(context.Context) (err error) {
			seen, err = look(&brief)
			return err
		})
	}()
	select {
	case err := <-done:
		return seen, err
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}

// load returns the match that the control belongs to, which is one of the given games.
func (r *request) load(of ...games.Game) (*store.Match, error) {
	m, err := r.Store.Load(r.ctx, r.control.Match)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, errors.Join(errUnknownGame, err)
	case err != nil:
		return nil, err
	case m.Server != r.server, !slices.Contains(of, m.Game), m.Game == games.Daily && m.Players[m.Starter] != r.user:
		return nil, errUnknownGame
	}
	return m, nil
}

// loadFinished is load for looking back at a match's moves.
func (r *request) loadFinished(of ...games.Game) (*store.Match, error) {
	m, err := r.load(of...)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, errMovesGone
	case err == nil && !m.Over():
		return nil, games.ErrNotOver
	}
	return m, err
}

// nextID names a match after the interaction that starts it: unique with no
// counter, so a button can never find another database's match.
func (r *request) nextID() games.MatchID { return games.MatchID(r.in.ID) }

// here places a new match in this channel, in this user's language.
func (r *request) here(m games.Match) *store.Match {
	return &store.Match{Match: m, Server: r.server, Channel: r.in.Channel, Language: string(r.reader.Language)}
}

// save writes m. If the commit is not confirmed, it asks whether it went through
// after all; and if that cannot be told, leaves it to the sweep.
func (r *request) save(m *store.Match) error {
	err := r.Store.Save(r.ctx, m, r.in.ID, r.now)
	if !errors.Is(err, store.ErrUnsure) {
		return err
	}
	if _, unknown := r.Store.ChangedBy(r.ctx, r.in.ID); unknown == nil {
		return nil
	}
	if m.Game.HasTwoSeats() {
		r.doubts.add(m)
	}
	return err
}

// draw returns the public message of a match, in the language that it started in.
func (c *Commands) draw(m *store.Match) (message *bot.Message) {
	switch screen := c.screen(m.Language); m.Game {
	case games.TicTacToe:
		message = screen.Board(&m.Match)
	case games.Duel:
		message = screen.Duel(baseball.ViewOf(&m.Match))
	default:
		message = screen.Scoreboard(baseball.ViewOf(&m.Match))
	}
	if m.Ping {
		render.Ping(message, m.Invited())
	}
	return message
}

// takeNumber handles a button and the modal that it opens, whose text goes to
// submit. The modal opens unless check returns a message or a refusal. It cannot
// follow a deferral, so if the store is slow or away it opens anyway: submit
// has to judge for itself.
func (r *request) takeNumber(digits int, check, submit handler) (bot.Reply, error) {
	if r.in.Kind == bot.Submit {
		return submit(r)
	}
	reply, err := glance(r, check)
	if _, refused := errors.AsType[games.Refusal](err); refused || reply.Message != nil {
		return reply, err
	}
	return bot.Reply{As: bot.Modal, Message: r.reader.NumberModal(r.control, digits)}, nil
}

func post(m *bot.Message) (bot.Reply, error)    { return bot.Reply{As: bot.Post, Message: m}, nil }
func whisper(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Whisper, Message: m}, nil }
func update(m *bot.Message) (bot.Reply, error)  { return bot.Reply{As: bot.Update, Message: m}, nil }

func refuse(why *bot.Message) (bot.Reply, error) {
	return bot.Reply{As: bot.Whisper, Message: why, Refusal: true}, nil
}

// unpredictable deals secrets and makes the computer's choices. Its source has
// no state, so it is safe for concurrent use.
var unpredictable = rand.New(systemSource{})

type systemSource struct{}

func (systemSource) Uint64() uint64 {
	var b [8]byte
	crypto.Read(b[:]) // never fails
	return binary.LittleEndian.Uint64(b[:])
}
