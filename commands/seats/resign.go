package seats

import (
	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

const errOpponentGone games.Refusal = "the opponent has been blocked in the middle of the match"

// opponentIsBlocked reports whether the server has blocked the user's opponent. The user is not
// blocked, or the router would have turned them away.
func opponentIsBlocked(r *play.Request, m *games.Match) (bool, error) {
	blocked, err := r.Store.Blocked(r.Ctx, r.Server, m.Playing()...)
	return len(blocked) > 0, err
}

// explainWait returns why the user cannot move out of turn. If their opponent is blocked, there is no use in waiting.
func explainWait(r *play.Request, m *games.Match) error {
	blocked, err := opponentIsBlocked(r, m)
	switch {
	case err != nil:
		return err
	case blocked && m.Begun:
		return errOpponentGone
	}
	return games.ErrOutOfTurn
}

func askResign(r *play.Request, m *store.Match) (bot.Reply, error) {
	if err := m.MayResign(r.User); err != nil {
		return bot.Reply{}, err
	}
	blocked, err := opponentIsBlocked(r, &m.Match)
	if err != nil {
		return bot.Reply{}, err
	}
	if blocked {
		yes := render.Control{Action: render.ConfirmLeave, Match: m.ID}
		return play.Whisper(r.Reader.Question(locale.AsksToLeave, locale.ConfirmLeaveButton, yes))
	}
	yes := render.Control{Action: render.ConfirmResign, Match: m.ID}
	return play.Whisper(r.Reader.Question(locale.AsksToResign, locale.ConfirmResignButton, yes))
}

// leaveOr returns the action that ends a match with no result if the opponent is blocked, and else calls otherwise.
func leaveOr(r *play.Request, otherwise func(*games.Match) error) Action {
	return func(m *games.Match, _ games.Clock) error {
		blocked, err := opponentIsBlocked(r, m)
		switch {
		case err != nil:
			return err
		case blocked:
			return m.Leave(r.User)
		}
		return otherwise(m)
	}
}

// confirmResign concedes the match, unless the opponent is blocked. They must gain no win, so the user then just leaves.
func confirmResign(r *play.Request, resigned play.View) (bot.Reply, error) {
	return ChangeInPrivate(r, resigned, leaveOr(r, func(m *games.Match) error { return m.Resign(r.User) }))
}

// confirmLeave never resigns. If the block has been lifted since the question, the game goes on.
func confirmLeave(r *play.Request, left play.View) (bot.Reply, error) {
	return ChangeInPrivate(r, left, leaveOr(r, func(*games.Match) error { return games.ErrOutdated }))
}

func drawResigned(r *play.Request, m *store.Match) (*bot.Message, error) {
	if m.Result.Ending == games.Closed {
		return r.Reader.Notice(locale.YouLeft), nil
	}
	return r.Reader.Notice(locale.YouResigned), nil
}
