package play

import (
	"context"
	crypto "crypto/rand"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"recess/bot"
	"recess/commands/internal/boards"
	"recess/games"
	"recess/internal/store"
	"recess/render"
)

// A Request is one interaction being answered.
type Request struct {
	*Hall
	Ctx     context.Context
	In      *bot.Interaction
	Control render.Control // unless it is a slash command
	User    games.UserID
	Server  store.ServerID
	Reader  render.Screen // draws in the user's own language
	Now     time.Time

	showing boards.Showing // the board that the reply is, if it is one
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
	case m.Server != r.Server, r.Game(m.Game) == nil, len(of) > 0 && !slices.Contains(of, m.Game):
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

// Here places a new match in this channel, in this user's language.
func (r *Request) Here(m games.Match) *store.Match {
	return &store.Match{Match: m, Server: r.Server, Channel: r.In.Channel, Outside: !r.In.Installs.Bot, Language: string(r.Reader.Language)}
}

// Today returns the date where the daily number's midnight is.
func (r *Request) Today() games.Day { return games.DayOf(r.Now.In(r.DailyZone)) }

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

// Unpredictable deals secrets and makes the computer's choices. Its source has
// no state, so it is safe for concurrent use.
var Unpredictable = rand.New(systemSource{})

type systemSource struct{}

func (systemSource) Uint64() uint64 {
	var b [8]byte
	crypto.Read(b[:]) // never fails
	return binary.LittleEndian.Uint64(b[:])
}
