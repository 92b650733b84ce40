package admin

import (
	"errors"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/games/baseball"
	"recess/internal/board"
	"recess/internal/locale"
	"recess/internal/store"
	screens "recess/render/admin"
)

const errNotAPerson games.Refusal = "only a person can be moderated"

var moderationControls = play.Controls{
	screens.SetBlocked:   setBlocked,
	screens.AskClose:     askClose,
	screens.ConfirmClose: confirmClose,
	screens.AskErase:     askErase,
	screens.ConfirmErase: confirmErase,
}

func askClose(r *play.Request) (bot.Reply, error) {
	return play.Whisper(reader(r).CloseQuestion(r.Control.Subject, r.Control.Arg2))
}

func askErase(r *play.Request) (bot.Reply, error) {
	return play.Whisper(reader(r).EraseQuestion(r.Control.Subject))
}

func openModeration(r *play.Request) (bot.Reply, error) {
	if r.In.ValueIsBot || !r.Named().IsPerson() {
		return bot.Reply{}, errNotAPerson
	}
	return card(r, bot.Whisper, r.Named())
}

func card(r *play.Request, as bot.Delivery, player games.UserID) (bot.Reply, error) {
	message, err := drawModeration(r, player, r.RememberCard())
	return bot.Reply{As: as, Message: message}, err
}

func drawModeration(r *play.Request, player games.UserID, card int64) (*bot.Message, error) {
	blocked, err := r.Store.Blocked(r.Ctx, r.Server, player)
	if err != nil {
		return nil, err
	}
	running, err := r.Store.RunningOf(r.Ctx, r.Server, player)
	if err != nil {
		return nil, err
	}
	return reader(r).Moderation(player, len(blocked) > 0, len(running), card), nil
}

func setBlocked(r *play.Request) (bot.Reply, error) {
	block := r.Control.Arg == 1
	if !block {
		if err := giveTimeBack(r); err != nil {
			return bot.Reply{}, err
		}
	}
	if err := r.Store.SetBlocked(r.Ctx, r.Server, r.Control.Subject, block); err != nil {
		return bot.Reply{}, err
	}
	return card(r, bot.Update, r.Control.Subject)
}

// giveTimeBack makes up for a block that is about to be lifted, in each match that it has kept its player from.
func giveTimeBack(r *play.Request) error {
	blocked, err := r.Store.Blocked(r.Ctx, r.Server, r.Control.Subject)
	if err != nil || len(blocked) == 0 {
		return err // the card is an old one
	}
	return changeRunning(r, func(m *store.Match) bool {
		switch {
		case m.Awaits(r.Control.Subject):
			m.Note(board.TurnRestarted{At: r.Now})
		case m.Game.IsRaced():
			m.Note(board.ClickLost{At: r.Now}) // a whole room is waiting, so they get only the time to try again
		default:
			return false
		}
		return true
	})
}

// confirmClose closes each of the player's matches, or withdraws them from one that can go on without them.
// It spares those that began after the click, so a second delivery of the click closes nothing more.
func confirmClose(r *play.Request) (bot.Reply, error) {
	closed := map[games.MatchID]bool{}
	err := changeRunning(r, func(m *store.Match) bool {
		if m.ID > r.NextID() {
			return false
		}
		needed := m.Needs(r.Control.Subject)
		m.Withdraw(r.Control.Subject) // first, since it does nothing to a race that is over
		if needed {
			m.End(games.Result{Ending: games.Stopped})
		}
		m.Note(board.Changed{At: r.Now})
		closed[m.ID] = m.Over()
		return true
	})
	if err != nil {
		return bot.Reply{}, err
	}
	current, err := drawModeration(r, r.Control.Subject, r.Control.Arg2)
	if err != nil {
		return bot.Reply{}, err
	}
	r.RedrawCard(current)

	stopped := 0
	for _, over := range closed {
		if over {
			stopped++
		}
	}
	return play.Update(reader(r).GamesClosed(stopped, len(closed)-stopped))
}

// changeRunning calls change on each running match of the moderated player, as changeEach does.
func changeRunning(r *play.Request, change func(*store.Match) bool) error {
	running, err := r.Store.RunningOf(r.Ctx, r.Server, r.Control.Subject)
	if err != nil {
		return err
	}
	return changeEach(r, running, func(m *store.Match) bool { return !m.Over() && change(m) })
}

// changeEach calls change on each of the matches that can still be loaded, and saves it if change reports true.
// Each is saved apart, so that a match whose row is locked keeps no other locked.
func changeEach(r *play.Request, ids []games.MatchID, change func(*store.Match) bool) error {
	for _, id := range ids {
		err := r.Store.Update(r.Ctx, id, r.Now, change)
		if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDamaged) {
			return err
		}
	}
	return nil
}

// confirmErase also takes the player's points out of every evening of races that could still go on.
func confirmErase(r *play.Request) (bot.Reply, error) {
	races, err := r.Store.RacesOf(r.Ctx, r.Server, r.Control.Subject, r.Now.Add(-baseball.Evening))
	if err != nil {
		return bot.Reply{}, err
	}
	err = changeEach(r, races, func(m *store.Match) bool {
		m.Note(board.Changed{At: r.Now})
		return m.ID < r.NextID() && m.ErasePoints(r.Control.Subject) // a second delivery spares later rounds
	})
	if err != nil {
		return bot.Reply{}, err
	}
	return r.Erase(store.Erasure{User: r.Control.Subject, Server: r.Server}, locale.RecordErased)
}
