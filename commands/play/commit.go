package play

import (
	"encoding/json"
	"errors"

	"recess/bot"
	"recess/commands/sweep"
	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
	"recess/render"
)

// A Check runs inside a save's transaction, before the match is written. It refuses the save by returning an error.
type Check func(store.Tx) error

// Commit saves m as the interaction has changed it, and returns the reply.
//
// The message is drawn before the save. Nothing that can fail comes after it, so
// a player who is asked to try again has not been charged for the first try.
func (r *Request) Commit(m *store.Match, answer Answer, checks ...Check) (bot.Reply, error) {
	answer, err := r.fitToPlace(m, answer)
	if err != nil {
		return bot.Reply{}, err
	}
	r.noteChange(m, answer.stored)
	message, err := r.draw(m, answer.stored.Shows)
	if err != nil {
		return bot.Reply{}, err
	}
	err = r.Store.WriteMatch(r.Ctx, m.ID, func(tx store.Tx) error { return r.save(tx, m, &answer, checks) })
	if errors.Is(err, store.ErrUnsure) {
		// If the save did commit, savedReply finds it. If that cannot tell either, the sweep redraws the board.
		if reply, err := r.savedReply(); err == nil {
			return reply, nil
		}
	}
	if err != nil {
		return bot.Reply{}, err
	}
	reply := r.reply(m, answer.stored, message)
	r.board.Saved = true
	return reply, nil
}

// save writes m, and notes that the interaction has made its change and how that is answered.
func (r *Request) save(tx store.Tx, m *store.Match, answer *Answer, checks []Check) error {
	for _, check := range checks {
		if err := check(tx); err != nil {
			return err
		}
	}
	if answer.mayPing != nil {
		pings, err := answer.mayPing(tx)
		if err != nil {
			return err
		}
		answer.stored.PingInvited = pings
	}
	stored, err := json.Marshal(answer.stored)
	if err != nil {
		return err
	}
	if err := tx.Once(r.In.ID, m.ID, stored, r.Now); err != nil {
		return err
	}
	return tx.Save(m, r.Now)
}

// fitToPlace refuses a new board that Discord would hide from the others. It also turns
// a private answer into a new board, if the present board can no longer be edited.
func (r *Request) fitToPlace(m *store.Match, answer Answer) (Answer, error) {
	showsBoard := answer.stored.Shows.isBoard()
	if !r.In.MayPost() {
		isNewBoard := showsBoard && answer.stored.As == bot.Post
		if isNewBoard && !m.AgainstComputer() {
			return answer, errWouldBeHidden
		}
		if r.startsTurn(m) {
			m.Reminded = true // a reminder would follow this reply, and be shown to this user alone
		}
		return answer, nil
	}
	policy := m.BoardPolicy()
	playedInPrivate := policy.Batched && !m.Over() || !policy.Essential && !m.Board.HasMessage()
	if !showsBoard && !playedInPrivate && !m.Board.InReach(m.BoardTurn(), r.Now) {
		// The others would not hear of the change, so a new board says what has happened.
		m.Reposted = true
		answer.stored.As, answer.stored.Shows = bot.Post, theBoard
	}
	return answer, nil
}

// startsTurn reports whether the handler has restarted m's clock.
func (r *Request) startsTurn(m *store.Match) bool { return m.Touched.Equal(r.Now) }

// noteChange tells m's board state that the match has changed, and which message is to show it.
func (r *Request) noteChange(m *store.Match, answer storedAnswer) {
	change := board.Changed{At: r.Now, NewTurn: r.startsTurn(m)}
	switch {
	case !answer.Shows.isBoard(): // the sweep will show it
	case answer.As == bot.Post:
		change.Post = board.Post{Interaction: r.In.ID, Token: r.In.Token}
	case !r.In.InPrivate || m.MayBePrivate():
		change.Clicked = r.In.Message
	}
	m.Note(change)
	// If nobody has seen this turn yet, as when the board was deleted, it starts now.
	m.Deadline = m.Board.DeadlineIfShown(m.BoardTurn(), m.BoardPolicy(), board.Healthy, r.Now)
}

// commitRefusal saves that the interaction is turned down, and returns the reply. Without that, a second delivery
// could be played once the match has moved on, or on another instance, and Discord would not show its reply.
//
// A second delivery is often refused because of what the first one did. It then gets the first one's answer.
// If the store fails, the refusal goes out unsaved, since it says more than an apology.
func (r *Request) commitRefusal(refusal bot.Reply) bot.Reply {
	err := r.Store.Refuse(r.Ctx, r.In.ID, r.Now)
	if errors.Is(err, store.ErrDuplicate) {
		if first, err := r.repeat(); err == nil {
			return first
		}
	}
	return refusal
}

// repeat answers an interaction whose change another delivery has saved. Discord may show either one's reply.
func (r *Request) repeat() (bot.Reply, error) {
	reply, err := r.savedReply()
	reply.Repeat = true
	return reply, err
}

// savedReply answers in the way that was saved with the interaction's change, with the match as it stands now.
func (r *Request) savedReply() (bot.Reply, error) {
	m, stored, err := r.Store.ChangedBy(r.Ctx, r.In.ID)
	if err != nil {
		return bot.Reply{}, err
	}
	var answer storedAnswer
	if err := json.Unmarshal(stored, &answer); err != nil {
		return bot.Reply{}, err
	}
	message, err := r.draw(m, answer.Shows)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.reply(m, answer, message), nil
}

var errNoView = errors.New("the request was turned away before its route declared a view")

func (r *Request) draw(m *store.Match, shows content) (*bot.Message, error) {
	switch {
	case shows == theBoard:
		return r.Games.Board(m), nil
	case shows == theOptions:
		return r.Games.Find(m.Game).DrawOptions(r, m), nil
	case r.view.draw == nil:
		return nil, errNoView
	}
	return r.view.draw(r, m)
}

// reply delivers message as answer says.
func (r *Request) reply(m *store.Match, answer storedAnswer, message *bot.Message) bot.Reply {
	reply := bot.Reply{As: answer.As, Message: message}
	if answer.Shows.isBoard() {
		r.board = sweep.Reply{Match: m, Posted: answer.As == bot.Post}
		if answer.As == bot.Update {
			render.Resolve(message, &m.Match)
		}
	}
	if answer.PingInvited && m.Invited() != games.Forgotten {
		render.Ping(message, m.Invited())
	}
	if answer.PingStarter && m.Players[m.Starter] != games.Forgotten {
		reply.Then = r.Games.Screen(m.Language).LateAnswer(&m.Match)
	}
	return reply
}
