package play

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"recess/bot"
	"recess/commands/sweep"
	"recess/games"
	"recess/internal/panics"
	"recess/internal/store"
	"recess/render"
)

// backgroundLimit bounds work that goes on after its reply.
const backgroundLimit = 10 * time.Second

// A Request is one interaction being answered.
type Request struct {
	Ctx      context.Context
	In       *bot.Interaction
	Now      time.Time
	Control  render.Control // unless it is a slash command
	User     games.UserID
	Server   store.ServerID
	Settings games.Settings // the server's
	Reader   render.Screen  // draws in the user's own language

	Store *store.Store
	Games *Games
	Host  *Host
	Log   *slog.Logger

	shared *shared
	view   View        // that the route has declared, if any
	board  sweep.Reply // which board the reply is, if it is one

	namesWait time.Duration // how long FindNames waits, if that is longer than usual
}

// Load returns the match that the control belongs to. That must be one of the
// given games, if any are given, so that no forged control mixes up two games' rules.
func (r *Request) Load(of ...games.Game) (*store.Match, error) {
	m, err := r.Store.Load(r.Ctx, r.Control.Match)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, errors.Join(ErrUnknownGame, err)
	case err != nil:
		return nil, err
	case m.Server != r.Server:
		return nil, ErrUnknownGame
	case r.Games.Find(m.Game) == nil:
		return nil, ErrUnknownGame
	case len(of) > 0 && !slices.Contains(of, m.Game):
		return nil, ErrUnknownGame
	}
	return m, nil
}

// LoadFinished is Load for looking back at a match's moves.
func (r *Request) LoadFinished(of ...games.Game) (*store.Match, error) {
	m, err := r.Load(of...)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, errMovesGone
	case err == nil && !m.Over():
		return nil, games.ErrNotOver
	}
	return m, err
}

// NextID names a match after the interaction that starts it. That is unique
// with no counter, so a button can never find another database's match.
func (r *Request) NextID() games.MatchID { return games.MatchID(r.In.ID) }

// Random deals secrets and makes the computer's choices.
func (r *Request) Random() *rand.Rand { return r.shared.Random }

// Here places a new match in this channel, under its server's settings.
func (r *Request) Here(m games.Match) *store.Match {
	m.Quiet = r.Settings.Quiet
	m.Tidy = r.Settings.Tidy && !m.Game.NeedsBoard()
	return &store.Match{
		Match:    m,
		Server:   r.Server,
		Channel:  r.In.Channel,
		Outside:  r.In.Outside,
		Language: string(r.Public().Language),
	}
}

// Named returns the user in a command's option, or Nobody.
func (r *Request) Named() games.UserID {
	id, _ := strconv.ParseUint(r.In.Value, 10, 63)
	return games.UserID(id)
}

// Picked returns the number chosen in a menu, or -1.
func (r *Request) Picked() int {
	n, err := strconv.Atoi(r.In.Value)
	if err != nil {
		return -1
	}
	return n
}

// Bot is for a handler that has to call Discord after its reply. A board needs no such call: the sweep edits it.
func (r *Request) Bot() *bot.Bot { return r.shared.Sweeper.Bot }

// InBackground starts work that nobody waits for, such as undoing a save whose reply was lost.
// If work fails, the log gets failure as a warning.
func (r *Request) InBackground(failure string, work func(context.Context) error) {
	r.shared.background.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), backgroundLimit)
		defer cancel()
		if err := panics.Catch(func() error { return work(ctx) }); err != nil {
			r.Log.Warn(failure, "error", err)
		}
	})
}
