package admin

import (
	"errors"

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
	return bot.Reply{As: as, Message: r.Reader.Moderation(player, blocked, len(running))}, nil
}

func setBlocked(r *play.Request) (bot.Reply, error) {
	if err := r.Store.SetBlocked(r.Ctx, r.Server, r.Subject, r.Control.Arg == 1); err != nil {
		return bot.Reply{}, err
	}
	return card(r, bot.Update, r.Subject)
}

// confirmClose closes each match in a save of its own. It spares those that began
// after the click, so a second delivery of the click closes nothing more.
func confirmClose(r *play.Request) (bot.Reply, error) {
	running, err := r.Store.RunningOf(r.Ctx, r.Server, r.Subject)
	if err != nil {
		return bot.Reply{}, err
	}
	for _, id := range running {
		m, err := r.Store.Load(r.Ctx, id)
		if err == nil && id < r.NextID() && m.Needs(r.Subject) {
			m.End(games.Result{Ending: games.Stopped})
			boards.Redraw(m, r.Now)
			err = r.Store.Save(r.Ctx, m, r.Now)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDamaged) {
			return bot.Reply{}, err
		}
	}
	return play.Update(r.Reader.GamesClosed(0, 0))
}

func confirmErase(r *play.Request) (bot.Reply, error) {
	switch finished, err := r.Erase(store.Erasure{User: r.Subject, Server: r.Server}); {
	case err != nil:
		return bot.Reply{}, err
	case !finished:
		return play.Update(r.Reader.Notice(locale.Erasing))
	}
	return play.Update(r.Reader.Notice(locale.RecordErased))
}
