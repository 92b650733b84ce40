package play

import (
	"encoding/json"
	"errors"

	"recess/bot"
	"recess/commands/internal/boards"
	"recess/games"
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
	// RedrawSoon is Redraw for a change that can wait a moment, to share an edit with others.
	RedrawSoon bool `json:"redraw_soon,omitzero"`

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
	message, err := r.view(m, answer.View)
	if err != nil {
		return bot.Reply{}, err
	}
	earlier := m.StoredMoves()
	switch {
	case answer.View.isBoard():
		r.markBehind(m, answer.As)
	case answer.Redraw:
		boards.Redraw(m, r.Now)
	case answer.RedrawSoon:
		boards.RedrawSoon(m, r.Now)
	}
	err = r.Store.Write(r.Ctx, func(tx store.Tx) error {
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
	return r.reply(m, earlier, answer, message), nil
}

// fitToPlace allows for what Discord will not do where the bot is not, or once a token has expired.
func (r *Request) fitToPlace(m *store.Match, answer Answer) (Answer, error) {
	switch newBoard := answer.View.isBoard() && (answer.As == bot.Post || m.Version() == 0); {
	case r.In.MayPost():
		if answer.Redraw && !r.Boards.InReach(m) {
			// The other player would not hear of the change, so a new board says what has happened.
			m.Repost()
			answer.As, answer.View, answer.Redraw = bot.Post, Board, false
		}
	case newBoard && !m.AgainstComputer():
		return answer, errWouldBeHidden
	case m.HasNewTurn():
		m.Reminded = true // it would follow this reply, and be shown to this user alone
	}
	return answer, nil
}

// markBehind records the way to the board that is sure before the reply has gone
// out. A token is sure only afterwards, but a first post has no other way.
func (r *Request) markBehind(m *store.Match, as bot.Delivery) {
	switch {
	case as == bot.Update && (m.Version() == 0 || m.Game.HasTwoSeats() && !m.Reposted): // of several boards, the clicked one may not be the last
		m.Board.Message = r.In.Message
	case m.Version() == 0:
		m.Board.Token, m.Board.TokenAt = r.In.Token, r.Now
	}
	boards.Behind(m, r.Now)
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
	return r.reply(m, len(m.Log), answer, message), nil
}

func (r *Request) view(m *store.Match, view View) (*bot.Message, error) {
	if view == Board {
		return r.Draw(m), nil
	}
	return r.Game(m.Game).Views()[view](r, m)
}

// reply delivers message as answer says. earlier is how many moves m had before this interaction.
func (r *Request) reply(m *store.Match, earlier int, answer Answer, message *bot.Message) bot.Reply {
	reply := bot.Reply{As: answer.As, Message: message}
	if answer.View.isBoard() {
		r.showing = boards.Showing{Match: m, Saved: true, Posted: answer.As == bot.Post, Earlier: earlier}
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
