package sweep

import (
	"context"
	"errors"
	"time"

	"recess/games"
	"recess/internal/board"
	"recess/internal/panics"
	"recess/internal/store"
)

// shelved is how long a match that cannot be read or drawn is left alone.
const shelved = 24 * time.Hour

// rests are how long a match is left alone after a visit, so that one that stays due is not claimed without pause.
// A proof may wait most of a minute for a heartbeat.
var rests = map[store.Queue]time.Duration{store.Unpaced: tick / 2, store.Paced: tick / 2, store.Proving: 2 * tick}

// visit takes the steps of one claimed match. Whatever goes wrong touches no other.
func (s *Sweeper) visit(ctx context.Context, id games.MatchID, queue store.Queue) {
	err := panics.Catch(func() error { return s.takeSteps(ctx, id, queue) })
	switch {
	case err == nil, errors.Is(err, store.ErrNotFound):
	case errors.Is(err, store.ErrDamaged), errors.Is(err, panics.ErrPanic):
		ctx, cancel := context.WithTimeout(ctx, storeLimit)
		defer cancel()
		err = errors.Join(err, s.Store.Postpone(ctx, id, s.Now().Add(shelved)))
		s.Log.Error("a match cannot be shown or timed out, and is set aside for a day", "match", id, "error", err)
	default:
		s.Log.Warn("could not see to a board, and will try again", "match", id, "error", err)
	}
}

// takeSteps goes back and forth between the database and Discord, until no step of this
// queue or a quicker one is due. A request is made only after its save, and its outcome goes into the next save.
func (s *Sweeper) takeSteps(ctx context.Context, id games.MatchID, queue store.Queue) error {
	var outcome []board.Event
	for {
		m, step, err := s.advance(ctx, id, queue, outcome)
		if err != nil || step.Action == board.Nothing {
			return err
		}
		tried := s.request(context.WithoutCancel(ctx), m, step)
		outcome = []board.Event{tried}
	}
}

// advance loads a match, applies the outcome of the last request, takes the steps that need no
// request, and saves it. It returns the step whose request is to follow. If there is none, the claim is over.
//
// Once ctx has ended it still saves the outcome, but starts no other step.
func (s *Sweeper) advance(
	ctx context.Context, id games.MatchID, queue store.Queue, outcome []board.Event,
) (*store.Match, board.Step, error) {
	stopping := ctx.Err() != nil
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeLimit)
	defer cancel()
	for {
		m, err := s.Store.Load(ctx, id)
		if err != nil {
			return nil, board.Step{}, err
		}
		m.Note(outcome...)
		var step board.Step
		if !stopping {
			if step, err = s.prepareRequest(ctx, m, queue); err != nil {
				return nil, step, err
			}
		}

		switch now := s.Now(); step.Action {
		case board.Withdraw:
			step, err = board.Step{}, s.Store.DeleteUnplayed(ctx, m)
		case board.Nothing:
			err = s.Store.SaveClaimed(ctx, m, now, now.Add(rests[queue]))
		default:
			err = s.Store.SaveClaimed(ctx, m, now, now.Add(lease))
		}
		// After a conflict, reload and apply the same outcome. It names its message and revision, so it still holds.
		if !errors.Is(err, store.ErrConflict) || ctx.Err() != nil {
			return m, step, err
		}
	}
}

// prepareRequest makes the changes to m that its due steps call for, up to the first step that needs a request.
func (s *Sweeper) prepareRequest(ctx context.Context, m *store.Match, queue store.Queue) (board.Step, error) {
	for {
		// The backlog is read first, so that a move that has just left it shows in the health or the receipts.
		backlog, now := s.Bot.Backlog(), s.Now()
		step := m.NextStep(s.health(m), now)
		if !step.IsDue(now) || m.QueueOf(step, now) > queue {
			return board.Step{}, nil
		}
		switch step.Action {
		case board.Extend:
			extend(m, step)
		case board.Discard:
			s.Log.Warn("a board has got further than the database, as after a restore, so its match ends with no result", "match", m.ID)
			m.End(games.Result{Ending: games.Restored})
			m.Note(board.Restored{})
		case board.TimeOut, board.Abandon, board.ShutOut:
			// A move that was made in time may be for this match.
			if now.Add(-backlog).Before(step.At) || s.receipts.hasLostClick(m.ID) {
				return board.Step{}, nil
			}
			if err := s.end(ctx, m, step); err != nil {
				return board.Step{}, err
			}
		case board.Redraw:
			extend(m, step)
			step.Revision = m.Board.Wanted
			return step, nil
		case board.Remind:
			m.Reminded = true // before it is sent, so a crash can lose a reminder, but nothing can send it twice
			if wanted, err := s.wantsReminder(ctx, m); wanted || err != nil {
				return step, err
			}
		default:
			return step, nil
		}
	}
}

// extend gives m the step's deadline, if that is a later one.
func extend(m *store.Match, step board.Step) {
	if step.Deadline.After(m.Deadline) {
		m.Deadline = step.Deadline
		m.Note(board.Extended{Due: step.At})
	}
}

// end ends m by the clock. Nobody loses who was kept from playing.
func (s *Sweeper) end(ctx context.Context, m *store.Match, step board.Step) error {
	switch step.Action {
	case board.Abandon:
		m.End(games.Result{Ending: games.Expired})
	case board.ShutOut:
		m.End(games.Result{Ending: games.ShutOut})
	default:
		blocked, err := s.Store.Blocked(ctx, m.Server, m.Playing()...)
		if err != nil {
			return err
		}
		for _, seat := range step.Silenced {
			m.Excuse(games.Seat(seat))
		}
		m.TimeOutWithout(blocked)
	}
	m.Note(board.Changed{At: step.At})
	return nil
}

// wantsReminder reports whether m's idle player is to be pinged, and can be.
func (s *Sweeper) wantsReminder(ctx context.Context, m *store.Match) (bool, error) {
	if m.Board.Current.LiveToken(s.Now()) == "" {
		return false, nil
	}
	muted, err := s.Store.Muted(ctx, m.Awaited())
	if err != nil || muted {
		return false, err
	}
	blocked, err := s.Store.Blocked(ctx, m.Server, m.Awaited())
	return len(blocked) == 0, err
}
