package boards

import (
	"context"
	"errors"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/store"
)

const (
	requestLimit = 4 * time.Second
	// tokenLife is a little under Discord's 15 minutes.
	tokenLife = 15*time.Minute - requestLimit
	// maxWait between tries brings a board back within 10 s of Discord.
	maxWait = 8 * time.Second
	// giveUp is how long after its turn a board that keeps failing counts as out of reach.
	giveUp = 24 * time.Hour
)

// A setback is a failure of Discord's that may pass. The visit ends, its match
// is saved with what was learnt of the way to it, and it falls due after wait.
type setback struct {
	cause error
	match *store.Match
	wait  time.Duration
}

func (s *setback) Error() string { return s.cause.Error() }

// locate returns what is left of a way to one of m's messages: its token while
// that lives, and its channel if the bot is there.
func (k *Keeper) locate(m *store.Match, way store.Way) bot.Location {
	at := bot.Location{Message: way.Message}
	if !m.Outside {
		at.Channel = m.Channel
	}
	if k.Now().Sub(way.TokenAt) < tokenLife {
		at.Token = way.Token
	}
	return at
}

// InReach reports whether m's board may yet be edited with no click on it, and followed by its reminder.
func (k *Keeper) InReach(m *store.Match) bool {
	at := k.locate(m, m.Board.Way)
	if idle, due := m.Reminder(); idle != games.Nobody {
		return at.Token != "" && due.Sub(m.Board.TokenAt) < tokenLife
	}
	return at.Token != "" || at.Channel != 0
}

// Replaced reports whether a newer board has been posted since the given message was m's.
func (k *Keeper) Replaced(ctx context.Context, m *store.Match, message int64) bool {
	found := *m
	return m.Reposted && k.Find(ctx, &found) == nil && message < found.Board.Message
}

// reach makes one request on m's board, and keeps m's way to it up to date. It
// fails with some kind of [bot.ErrUneditable], or with a *setback.
func (k *Keeper) reach(ctx context.Context, m *store.Match, request func(context.Context, *bot.Location) error) error {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	at := k.locate(m, m.Board.Way)
	err := request(ctx, &at)
	m.Board.Message, m.Board.Token = at.Message, at.Token

	late := k.Now().Sub(m.Touched) - m.TurnLength
	switch limited := bot.RetryAfter(err); {
	case err == nil, errors.Is(err, bot.ErrUneditable):
		return err
	case limited > 0:
		return &setback{err, m, limited}
	case late > giveUp:
		return errors.Join(bot.ErrUneditable, err)
	}
	// The tries start slowing down within minutes, however long the turn.
	waited := k.Now().Sub(m.Touched) - min(m.TurnLength, maxGrace)
	return &setback{err, m, min(max(waited/4, time.Second), maxWait)}
}

func (k *Keeper) edit(ctx context.Context, m *store.Match, board *bot.Message) error {
	return k.reach(ctx, m, func(ctx context.Context, at *bot.Location) error { return k.Discord.Edit(ctx, at, board) })
}

func (k *Keeper) read(ctx context.Context, m *store.Match) (text string, err error) {
	err = k.reach(ctx, m, func(ctx context.Context, at *bot.Location) (err error) {
		text, err = k.Discord.Read(ctx, at)
		return err
	})
	return text, err
}

// Find fills in the ID of m's board if it is not known yet. It fails with
// [bot.ErrGone] if the board never appeared, and with [bot.ErrPrivate] if the
// other players cannot see it.
func (k *Keeper) Find(ctx context.Context, m *store.Match) error {
	if m.Board.Message != 0 {
		return nil
	}
	_, err := k.read(ctx, m)
	if errors.Is(err, bot.ErrPrivate) {
		if m.AgainstComputer() {
			return nil
		}
		m.Board.Message = 0
		return err
	}
	// A click's token leads to the clicked message until the reply has been posted
	// in its place. That message is older than the match, and IDs rise with time.
	if errors.Is(err, bot.ErrGone) || err == nil && m.Board.Message < int64(m.ID) {
		m.Board.Way = store.Way{}
		return bot.ErrGone
	}
	return err
}
