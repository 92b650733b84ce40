package sweep

import (
	"context"
	"time"

	"recess/bot"
	"recess/internal/board"
	"recess/internal/store"
)

const requestLimit = 4 * time.Second

// request makes the one request of a step, and returns what came of it.
func (s *Sweeper) request(ctx context.Context, m *store.Match, step board.Step) board.Tried {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	tried := board.Tried{Step: step, Began: s.Now(), Moves: len(m.Log)}
	if step.Action == board.Ask {
		return s.ask(ctx, m, tried)
	}
	at := locate(m, step.Message.Ref, tried.Began)
	byToken := at.Token != ""

	var (
		shown bot.Shown
		err   error
	)
	switch step.Action {
	case board.Identify:
		_, err = s.Bot.Read(ctx, &at)
		tried.Found = at.Message
	case board.Inspect:
		shown, err = s.Bot.Read(ctx, &at)
	case board.Redraw:
		err = s.Bot.Edit(ctx, &at, s.drawBoard(m))
	case board.Retire:
		err = s.retire(ctx, m, step.Message, &at)
	case board.Remind:
		tried.Found, err = s.Bot.FollowUp(ctx, at.Token, s.drawReminder(m))
	case board.ReviseReminder, board.CloseReminder:
		err = s.Bot.Edit(ctx, &at, s.drawReminder(m))
	case board.DeleteReminder:
		err = s.Bot.Delete(ctx, &at)
	}
	tried.Ended, tried.RetryAfter = s.Now(), bot.RetryAfter(err)
	tried.Outcome = forBoard(bot.OutcomeOf(err), byToken)

	switch {
	case tried.Outcome == board.Private && m.MayBePrivate():
		tried.Outcome = board.Done
	case tried.Outcome != board.Done || step.Action != board.Inspect:
	case s.Games.Screen(m.Language).IsAhead(shown.Text, shown.Buttons, &m.Match):
		tried.Outcome = board.Ahead
	case s.differs(m, shown.Text):
		tried.Outcome = board.Differs
		s.Log.Warn("a board does not read as it was sent, so a reply went astray or Discord has changed its text; "+
			"the turn starts again, once", "match", m.ID, "again", !m.Board.Misread)
	}
	if err != nil {
		s.Log.Debug("a step of the sweep failed", "match", m.ID, "step", step.Action, "error", err)
	}
	return tried
}

// ask looks up the member in the seat of a step.
func (s *Sweeper) ask(ctx context.Context, m *store.Match, tried board.Tried) board.Tried {
	member, err := s.Bot.Member(ctx, int64(m.Server), int64(m.Players[tried.Seat]))
	tried.Ended, tried.RetryAfter, tried.SilencedUntil = s.Now(), bot.RetryAfter(err), member.TimedOutUntil
	switch outcome := bot.OutcomeOf(err); {
	case outcome == bot.NoAccess:
		tried.Outcome = board.Removed
	case outcome != bot.Done:
		tried.Outcome = forBoard(outcome, false)
	case member.TimedOutUntil.After(tried.Ended):
		tried.Outcome = board.Silenced
	case m.BoardPolicy().Batched && member.TimedOutUntil.After(m.Touched):
		tried.Outcome = board.Silenced // a race cannot give the time back to one racer
	}
	return tried
}

// retire shrinks an old board, or under Tidy deletes it. One that Discord hid stays, to tell its reader why.
func (s *Sweeper) retire(ctx context.Context, m *store.Match, old board.Message, at *bot.Location) error {
	if !m.Tidy || old.Hidden {
		return s.Bot.Edit(ctx, at, s.drawRetired(m, old))
	}
	err := s.Bot.Delete(ctx, at)
	if bot.OutcomeOf(err) == bot.Gone {
		return nil // an earlier try has deleted it
	}
	return err
}

// locate returns one way to a message: its token while that lives, and else its channel if the bot is there.
// A request never falls back from the one to the other, since the two wait in different queues.
func locate(m *store.Match, ref board.Ref, now time.Time) bot.Location {
	at := bot.Location{Message: ref.ID, Token: ref.LiveToken(now), FollowUp: ref.FollowUp}
	if at.Token == "" && !m.Outside {
		at.Channel = m.Channel
	}
	return at
}

// forBoard says what the outcome of a request means for a board.
func forBoard(outcome bot.Outcome, byToken bool) board.Outcome {
	switch {
	case outcome == bot.Done:
		return board.Done
	case outcome == bot.Private:
		return board.Private
	case outcome == bot.Gone:
		return board.Missing
	case outcome == bot.LockedThread:
		return board.Locked
	case outcome == bot.Untaken:
		return board.TokenUnknown
	case outcome.IsFinal() && byToken:
		return board.TokenRefused
	case outcome.IsFinal():
		return board.Refused
	}
	return board.Failed
}

// differs reports whether text is other than m's board should have.
// A Batched board is often a moment behind, at no cost to anyone.
func (s *Sweeper) differs(m *store.Match, text string) bool {
	return !m.BoardPolicy().Batched && !board.ReadsAs(text, s.drawBoard(m).Content)
}

// FindBoard returns the ID of m's board, for a link. If a post has yet to be identified it asks
// Discord, and saves nothing. It returns 0 if there is no board, or Discord does not say in time.
func (s *Sweeper) FindBoard(ctx context.Context, m *store.Match) int64 {
	known := m.Board
	if len(known.Posts) > 0 {
		latest := known.Posts[len(known.Posts)-1]
		known = known.After(s.request(ctx, m, board.Step{Action: board.Identify, Message: latest}))
	}
	return known.Current.ID
}
