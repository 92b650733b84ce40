package play

import (
	"context"

	"recess/bot"
	"recess/commands/sweep"
	"recess/internal/store"
	"recess/render"
)

// The replies that change no match.

// Post replies with a new message for everyone.
func Post(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Post, Message: m}, nil }

// Whisper replies with a new message for the user alone.
func Whisper(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Whisper, Message: m}, nil }

// Update replies by changing the message that was clicked. For a board, use [Request.ShowOnBoard].
func Update(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Update, Message: m}, nil }

// Modal replies by opening a form.
func Modal(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Modal, Message: m}, nil }

// Refuse turns the user down in private, where a fixed reason would not say enough.
func Refuse(why *bot.Message) (bot.Reply, error) { return RefuseAs(bot.Whisper, why) }

// RefuseAs is Refuse for a reason that may take the place of the message that was clicked.
func RefuseAs(as bot.Delivery, why *bot.Message) (bot.Reply, error) {
	return bot.Reply{As: as, Message: why, Refusal: true}, nil
}

// ignore turns a click down without a word.
func ignore(*Request) (bot.Reply, error) { return bot.Reply{As: bot.Ignore}, nil }

// ShowOnBoard replies by changing the clicked board of m to another way of drawing m, such as an open menu.
func (r *Request) ShowOnBoard(m *store.Match, drawn *bot.Message) (bot.Reply, error) {
	r.board = sweep.Reply{Match: m}
	return Update(render.Resolve(drawn, &m.Match))
}

// CatchUp refuses a click on a board that is behind m, by drawing it as m is now.
// If a newer board has taken its place, it is retired instead.
func (r *Request) CatchUp(m *store.Match) (bot.Reply, error) {
	board := r.Games.Board(m)
	switch replaced := m.Board.Replaces(r.In.Message); {
	case replaced && m.Over():
		return RefuseAs(bot.Update, board)
	case replaced:
		return RefuseAs(bot.Update, r.Games.Screen(m.Language).Superseded(board))
	}
	reply, err := r.ShowOnBoard(m, board)
	reply.Refusal = true
	return reply, err
}

// FindBoard returns the ID of m's board, or 0 if that is not known and Discord does not say at once.
func (r *Request) FindBoard(m *store.Match) int64 {
	ctx, cancel := context.WithTimeout(r.Ctx, quickLimit)
	defer cancel()
	return r.shared.Sweeper.FindBoard(ctx, m)
}

// PostIsLost reports whether m's latest post has had its time to appear, and Discord knows of no board.
func (r *Request) PostIsLost(m *store.Match) bool {
	posts := m.Board.Posts
	return len(posts) > 0 && r.Now.Sub(posts[len(posts)-1].TokenAt) > bot.ResponseWindow && r.FindBoard(m) == 0
}

// editIfThere changes an earlier reply that is no board. It is no error if that has been deleted or dismissed.
func (r *Request) editIfThere(ctx context.Context, at bot.Location, m *bot.Message) error {
	err := r.Bot().Edit(ctx, &at, m)
	if bot.OutcomeOf(err).IsFinal() {
		return nil
	}
	return err
}
