package play

import (
	"encoding/json"
	"errors"

	"recess/bot"
	"recess/commands/internal/sweep"
	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
	"recess/render"
)

// An Answer says how a change to a match is shown. It is stored with the change,
// so that a second delivery of the interaction says what the first one did.
type Answer struct {
	As   bot.Delivery `json:"as,omitzero"`
	View View         `json:"view,omitzero"`
	// Redraw says that the view is a message apart, and that the board has to change too.
	Redraw bool `json:"redraw,omitzero"`

	PingInvited bool `json:"ping_invited,omitzero"` // in the board itself
	PingStarter bool `json:"ping_starter,omitzero"` // after it, since an edit notifies nobody
}

// A Policy runs inside a save's transaction, before the match is written. It may
// refuse the save, and it has the last word on whom the answer pings.
type Policy func(store.Tx, *Answer) error

// Commit saves m as the interaction has changed it, and returns the reply.
//
// The message is drawn before the save. Nothing that can fail comes after it, so
// a player who is asked to try again has not been charged for the first try.
func (r *Request) Commit(m *store.Match, answer Answer, policies ...Policy) (bot.Reply, error) {
	answer, err := r.fitToPlace(m, answer)
	if err != nil {
		return bot.Reply{}, err
	}
	r.noteChange(m, answer)
	message, err := r.view(m, answer.View)
	if err != nil {
		return bot.Reply{}, err
	}
	err = r.Store.WriteMatch(r.Ctx, m.ID, func(tx store.Tx) error {
		for _, policy := range policies {
			if err := policy(tx, &answer); err != nil {
				return err
			}
		}
		stored, err := json.Marshal(answer)
		if err != nil {
			return err
		}
		if err := tx.Once(r.In.ID, m.ID, stored, r.Now); err != nil {
			return err
		}
		return tx.Save(m, r.Now)
	})
	if errors.Is(err, store.ErrUnsure) {
		// If it did commit and this cannot tell, the board falls due and is redrawn.
		if reply, unknown := r.repeat(); unknown == nil {
			return reply, nil
		}
	}
	if err != nil {
		return bot.Reply{}, err
	}
	reply := r.reply(m, answer, message)
	r.showing.Saved = true
	return reply, nil
}

// fitToPlace allows for what Discord will not do where the bot is not, or once a token has expired.
func (r *Request) fitToPlace(m *store.Match, answer Answer) (Answer, error) {
	switch newBoard := answer.View.isBoard() && (answer.As == bot.Post || m.Version() == 0); {
	case r.In.MayPost():
		if answer.Redraw && (m.Over() || !m.BoardPolicy().Batched) && !m.Board.InReach(m.BoardTurn(), r.Now) {
			// The other player would not hear of the change, so a new board says what has happened.
			m.Repost()
			answer.As, answer.View, answer.Redraw = bot.Post, Board, false
		}
	case newBoard && !m.AgainstComputer():
		return answer, errWouldBeHidden
	case r.startsTurn(m):
		m.Reminded = true // it would follow this reply, and be shown to this user alone
	}
	return answer, nil
}

// startsTurn reports whether the handler has restarted m's clock.
func (r *Request) startsTurn(m *store.Match) bool { return m.Touched.Equal(r.Now) }

// noteChange tells m's board state that the match has changed, and which message is to show it.
func (r *Request) noteChange(m *store.Match, answer Answer) {
	change := board.Changed{At: r.Now, NewTurn: r.startsTurn(m)}
	switch {
	case !answer.View.isBoard() && !answer.Redraw:
		return
	case !answer.View.isBoard():
	case answer.As == bot.Post:
		change.Post = board.Post{Interaction: r.In.ID, Token: r.In.Token}
	case !r.In.InPrivate || m.MayBePrivate():
		change.Clicked = r.In.Message
	}
	m.Note(change)
	// If nobody has seen this turn yet, as when the board was deleted, it starts with this reply.
	m.Deadline = m.Board.DeadlineIfShown(m.BoardTurn(), m.BoardPolicy(), board.Healthy, r.Now)
}

// repeat answers an interaction that has made its change already: in the way
// that was stored then, with the match as it stands now. Either delivery's reply
// may be the one that Discord shows.
func (r *Request) repeat() (bot.Reply, error) {
	m, stored, err := r.Store.ChangedBy(r.Ctx, r.In.ID)
	if err != nil {
		return bot.Reply{}, err
	}
	var answer Answer
	if err := json.Unmarshal(stored, &answer); err != nil {
		return bot.Reply{}, err
	}
	message, err := r.view(m, answer.View)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.reply(m, answer, message), nil
}

func (r *Request) view(m *store.Match, view View) (*bot.Message, error) {
	if view == Board {
		return r.Draw(m), nil
	}
	return r.Game(m.Game).Views()[view](r, m)
}

// reply delivers message as answer says.
func (r *Request) reply(m *store.Match, answer Answer, message *bot.Message) bot.Reply {
	reply := bot.Reply{As: answer.As, Message: message}
	if answer.View.isBoard() {
		r.showing = sweep.Reply{Match: m, Posted: answer.As == bot.Post}
		if answer.As == bot.Update {
			render.Resolve(message, &m.Match)
		}
	}
	if answer.PingInvited && m.Invited() != games.Forgotten {
		render.Ping(message, m.Invited())
	}
	if answer.PingStarter && m.Players[m.Starter] != games.Forgotten {
		reply.Then = r.Screen(m.Language).LateAnswer(&m.Match)
	}
	return reply
}
