package player

import (
	"slices"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
	screens "recess/render/player"
)

// maxLoaded bounds the work of one list. The matches past it have the furthest deadlines.
const maxLoaded = 100

const errElsewhere games.Refusal = "the match belongs to another channel"

// gamesRoutes returns those of /games and its buttons.
func gamesRoutes() play.Routes {
	return play.Routes{
		Commands: []play.Command{{Term: locale.GamesCommand, Private: true, Handle: openList}},
		Controls: play.Controls{screens.BringHere: bringHere, render.Mute: mute, screens.SetReminders: setReminders},
		Reasons:  play.Reasons{errElsewhere: locale.Elsewhere},
	}
}

func openList(r *play.Request) (bot.Reply, error) { return list(r, bot.Whisper) }

func list(r *play.Request, as bot.Delivery) (bot.Reply, error) {
	running, more, err := r.Store.LoadRunning(r.Ctx, r.Server, r.User, maxLoaded)
	if err != nil {
		return bot.Reply{}, err
	}
	var ownTurn, others []render.Entry
	for _, m := range running {
		if r.Games.Find(m.Game) == nil {
			continue // this build cannot play it
		}
		entry := r.Games.Entry(m)
		entry.IsHere = m.Channel == r.In.Channel
		if m.Awaits(r.User) {
			ownTurn = append(ownTurn, entry)
		} else {
			others = append(others, entry)
		}
	}
	muted, err := r.Store.Muted(r.Ctx, r.User)
	if err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{As: as, Message: reader(r).Running(r.User, slices.Concat(ownTurn, others), more, muted)}, nil
}

// bringHere posts a match's board again. A reply can go only where it was asked
// for, and a match stays in the channel that its other players know.
func bringHere(r *play.Request) (bot.Reply, error) {
	m, err := r.Load()
	if err != nil {
		return bot.Reply{}, err
	}
	_, seated := m.SeatOf(r.User)
	switch {
	case !seated, m.Setup.Day != 0:
		return bot.Reply{}, play.ErrUnknownGame
	case m.Over():
		return play.Refuse(r.Reader.Notice(locale.EndedAlready))
	case !slices.Contains(m.Playing(), r.User):
		return bot.Reply{}, games.ErrOnlooker
	case m.Channel != r.In.Channel:
		return bot.Reply{}, errElsewhere
	}
	m.Reposted = true
	return r.Commit(m, play.PostBoard, r.WithinPosts)
}

// mute is the button on a reminder. Anyone may press it, for themselves.
func mute(r *play.Request) (bot.Reply, error) {
	if err := r.Store.SetMuted(r.Ctx, r.User, true); err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(reader(r).Muted())
}

func setReminders(r *play.Request) (bot.Reply, error) {
	if err := r.Store.SetMuted(r.Ctx, r.User, r.Control.Arg == 0); err != nil {
		return bot.Reply{}, err
	}
	return list(r, bot.Update)
}
