// Package running is the room of /games: a player's running matches, the way to
// bring one's board back into view, and their reminders.
package running

import (
	"errors"
	"slices"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// maxLoaded bounds the work of one list. The matches past it have the furthest deadlines.
const maxLoaded = 100

const errElsewhere games.Refusal = "the match belongs to another channel"

// Room has /games and its buttons.
type Room struct{}

// Commands implements [play.Room].
func (Room) Commands() []play.Command {
	return []play.Command{{Term: locale.GamesCommand, Private: true, Handle: func(r *play.Request) (bot.Reply, error) { return list(r, bot.Whisper) }}}
}

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	return play.Controls{render.BringHere: bringHere, render.Mute: mute, render.SetReminders: setReminders}
}

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons { return play.Reasons{errElsewhere: locale.Elsewhere} }

func list(r *play.Request, as bot.Delivery) (bot.Reply, error) {
	ids, err := r.Store.RunningOf(r.Ctx, r.Server, r.User)
	if err != nil {
		return bot.Reply{}, err
	}
	var own, others []render.Entry
	loaded := ids[:min(len(ids), maxLoaded)]
	for _, id := range loaded {
		m, err := r.Store.Load(r.Ctx, id)
		switch {
		case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrDamaged), err == nil && (m.Over() || r.Game(m.Game) == nil):
			continue // it has gone since it was listed, or cannot be played
		case err != nil:
			return bot.Reply{}, err
		}
		entry := r.Entry(m)
		if entry.IsHere = m.Channel == r.In.Channel; m.Awaits(r.User) {
			own = append(own, entry)
		} else {
			others = append(others, entry)
		}
	}
	muted, err := r.Store.Muted(r.Ctx, r.User)
	if err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{As: as, Message: r.Reader.Running(r.User, slices.Concat(own, others), len(ids)-len(loaded), muted)}, nil
}

// bringHere posts a match's board again. A reply can go only where it was asked
// for, and a match stays in the channel that its other players know.
func bringHere(r *play.Request) (bot.Reply, error) {
	m, err := r.Load()
	if err != nil {
		return bot.Reply{}, err
	}
	switch _, seated := m.SeatOf(r.User); {
	case !seated, m.Setup.Day != 0:
		return bot.Reply{}, play.ErrUnknownGame
	case m.Over():
		return play.Refuse(r.Reader.Notice(locale.EndedAlready))
	case m.Channel != r.In.Channel:
		return bot.Reply{}, errElsewhere
	}
	m.Repost()
	return r.Commit(m, play.Answer{As: bot.Post}, r.WithinPosts)
}

// mute is the button on a reminder. Anyone may press it, for themselves.
func mute(r *play.Request) (bot.Reply, error) {
	if err := r.Store.SetMuted(r.Ctx, r.User, true); err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(r.Reader.Muted())
}

func setReminders(r *play.Request) (bot.Reply, error) {
	if err := r.Store.SetMuted(r.Ctx, r.User, r.Control.Arg == 0); err != nil {
		return bot.Reply{}, err
	}
	return list(r, bot.Update)
}
