package play

import (
	"context"
	"errors"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/store"
)

// The limits on one person. The texts of their refusals, and docs/rules.md, give the same numbers.
const (
	// maxPosts is how many public messages they may cause in a channel within PostInterval, guesses apart.
	maxPosts     = 10
	PostInterval = time.Minute
	// maxPlaying is how many matches they may have running.
	maxPlaying = 25
)

// MaxFollowed is through how many later rounds or cancelled rematches an old board's button leads.
// Each costs a load, so past that the player is sent to the latest board.
const MaxFollowed = 20

const (
	// ErrTooManyPosts refuses a public message.
	ErrTooManyPosts games.Refusal = "too many public posts"
	errTooManyGames games.Refusal = "too many running games"
)

// WithinPosts is the [Check] of a save whose answer is a new public message, and is not a guess.
func (r *Request) WithinPosts(tx store.Tx) error {
	if r.In.Context == bot.InBotDM {
		return nil // nobody else is there
	}
	others, err := tx.Post(r.User, r.In.Channel, r.In.ID, r.Now.Add(-PostInterval), r.Now)
	if err == nil && others >= maxPosts {
		return ErrTooManyPosts
	}
	return err
}

// WithinGames returns the [Check] of a save in which the user starts m, or takes it up.
func (r *Request) WithinGames(m *store.Match) Check {
	return func(tx store.Tx) error {
		others, err := tx.Playing(r.User, m.ID)
		if err == nil && others >= maxPlaying {
			return errTooManyGames
		}
		return err
	}
}

// MayShow reports whether a reply that saves nothing may be public, and if so counts it
// as a post. If the store takes no write within a second, the reply goes ahead uncounted.
func (r *Request) MayShow() bool {
	ctx, cancel := context.WithTimeout(r.Ctx, quickLimit)
	defer cancel()
	err := r.Store.Write(ctx, r.WithinPosts)
	return !errors.Is(err, ErrTooManyPosts)
}
