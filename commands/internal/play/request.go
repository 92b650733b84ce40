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
	"recess/commands/internal/sweep"
	"recess/games"
	"recess/internal/store"
	"recess/render"
)

// A Request is one interaction being answered.
type Request struct {
	*Hall
	Ctx      context.Context
	In       *bot.Interaction
	Control  render.Control // unless it is a slash command
	Subject  games.UserID   // whom the control concerns, if anyone
	User     games.UserID
	Server   store.ServerID
	Settings games.Settings // the server's
	Reader   render.Screen  // draws in the user's own language
	Now      time.Time

	showing sweep.Reply // the board that the reply is, if it is one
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

// Here places a new match in this channel, under its server's settings.
func (r *Request) Here(m games.Match) *store.Match {
	m.Quiet = r.Settings.Quiet
	return &store.Match{Match: m, Server: r.Server, Channel: r.In.Channel, Outside: !r.In.Installs.Bot, Language: string(r.Public().Language)}
}

// FindNames returns the names of as many of users as can be found in time, the user's
// own, and those of users who have left the server. It stops looking once enough have not.
func (r *Request) FindNames(users []games.UserID, enough int) (found render.Names, left []games.UserID) {
	found = render.Names{r.User: r.In.UserName}
	for user, member := range r.Names.Find(r.Ctx, r.In, users, enough) {
		if found[user] = member.Name; member.Left {
			left = append(left, user)
		}
	}
	return found, left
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

// Unpredictable deals secrets and makes the computer's choices. Its source has
// no state, so it is safe for concurrent use.
var Unpredictable = rand.New(systemSource{})

type systemSource struct{}

func (systemSource) Uint64() uint64 {
	var b [8]byte
	crypto.Read(b[:]) // never fails
	return binary.LittleEndian.Uint64(b[:])
}
