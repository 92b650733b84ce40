package admin

import (
	"errors"
	"slices"

	"recess/bot"
	"recess/commands/internal/boards"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

const errNotAPerson games.Refusal = "only a person can be moderated"

var moderationControls = play.Controls{
	render.SetBlocked:   setBlocked,
	render.AskClose:     func(r *play.Request) (bot.Reply, error) { return play.Whisper(r.Reader.CloseQuestion(r.Subject)) },
	render.ConfirmClose: confirmClose,
	render.AskErase:     func(r *play.Request) (bot.Reply, error) { return play.Whisper(r.Reader.EraseQuestion(r.Subject)) },
	render.ConfirmErase: confirmErase,
}

func openModeration(r *play.Request) (bot.Reply, error) {
	if r.In.ValueIsBot || !r.Named().IsPerson() {
		return bot.Reply{}, errNotAPerson
	}
	return card(r, bot.Whisper, r.Named())
}

func card(r *play.Request, as bot.Delivery, player games.UserID) (bot.Reply, error) {
	blocked, err := r.Store.Blocked(r.Ctx, r.Server, player)
	if err != nil {
		return bot.Reply{}, err
	}
	running, err := r.Store.RunningOf(r.Ctx, r.Server, player)
	if err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{As: as, Message: r.Reader.Moderation(player, len(blocked) > 0, len(running))}, nil
}

func setBlocked(r *play.Request) (bot.Reply, error) {
	block := r.Control.Arg == 1
	if !block {
		if err := giveTimeBack(r); err != nil {
			return bot.Reply{}, err
		}
	}
	if err := r.Store.SetBlocked(r.Ctx, r.Server, r.Subject, block); err != nil {
		return bot.Reply{}, err
	}
	return card(r, bot.Update, r.Subject)
}

// giveTimeBack treats a block that is about to be lifted as an outage of each match that it kept its player from.
func giveTimeBack(r *play.Request) error {
	running, err := r.Store.RunningOf(r.Ctx, r.Server, r.Subject)
	if err != nil {
		return err
	}
	reports := make([]store.Report, len(running))
	for i, id := range running {
		reports[i] = store.Report{Match: id, Missed: store.Hindered}
	}
	return r.Store.Report(r.Ctx, reports, r.Now)
}

// confirmClose closes each of the player's matches, or withdraws them from one that can go on without them.
// It spares those that began after the click, so a second delivery of the click closes nothing more.
func confirmClose(r *play.Request) (bot.Reply, error) {
	running, err := r.Store.RunningOf(r.Ctx, r.Server, r.Subject)
	if err != nil {
		return bot.Reply{}, err
	}
	slices.Sort(running) // the order in which every transaction takes matches
	var (
		changed []*store.Match
		closed  int
	)
	for _, id := range running {
		m, err := r.Store.Load(r.Ctx, id)
		if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) || err == nil && (m.Over() || id > r.NextID()) {
			continue
		} else if err != nil {
			return bot.Reply{}, err
		}
		if m.Withdraw(r.Subject); m.Needs(r.Subject) {
			m.End(games.Result{Ending: games.Stopped})
			closed++
		}
		boards.Redraw(m, r.Now)
		changed = append(changed, m)
	}
	if err := r.Store.SaveAll(r.Ctx, changed, r.Now); err != nil {
		return bot.Reply{}, err
	}
	return play.Update(r.Reader.GamesClosed(closed, len(changed)-closed))
}

func confirmErase(r *play.Request) (bot.Reply, error) {
	return r.Erase(store.Erasure{User: r.Subject, Server: r.Server}, locale.RecordErased)
}
