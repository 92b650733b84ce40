package seats

import (
	"errors"
	"slices"
	"time"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/store"
)

const (
	// maxUnanswered is how many unanswered challenges one user may have out.
	maxUnanswered = 5
	// PingInterval is the time in which one inviter pings at most maxPinged people, each of them once.
	PingInterval = 10 * time.Minute
	maxPinged    = 5
)

const (
	errOtherBot          games.Refusal = "another bot"
	errOpponentBlocked   games.Refusal = "the opponent is blocked"
	errPersonInDM        games.Refusal = "a person challenged from the bot's DM"
	errTooManyChallenges games.Refusal = "too many unanswered challenges"
)

func (g game) challenge(r *play.Request) (bot.Reply, error) {
	opponent := r.Named()
	inDM := r.In.Context == bot.InBotDM
	switch {
	case opponent == r.Games.BotUser, inDM && opponent == games.Nobody:
		opponent = games.Computer
	case r.In.ValueIsBot:
		return bot.Reply{}, errOtherBot
	case inDM && opponent != r.User:
		return bot.Reply{}, errPersonInDM
	}
	m, err := games.Challenge(r.NextID(), g.Name(), g.Setup(r.Settings), r.User, opponent, r.NewClock())
	if err != nil {
		return bot.Reply{}, err
	}
	return open(r, r.Here(m))
}

func rematch(r *play.Request) (bot.Reply, error) {
	return Rematch(r, func(*games.Match, games.Clock) error { return nil })
}

// Rematch posts the rematch of the clicked match, once setUp has changed how it is played.
// If there is one already, it leads to that.
func Rematch(r *play.Request, setUp Action, of ...games.Game) (bot.Reply, error) {
	m, err := load(r, of...)
	if err != nil {
		return bot.Reply{}, err
	}
	next, err := m.Rematch(r.NextID(), r.User, r.NewClock())
	if err != nil {
		return bot.Reply{}, err
	}
	for range play.MaxFollowed {
		existing, err := r.Store.RematchOf(r.Ctx, next.RematchOf)
		switch {
		case errors.Is(err, store.ErrNotFound):
			next.Setup = next.Setup.Under(rulesOf(r, &next).Setup(r.Settings))
			if err := setUp(&next, r.NewClock()); err != nil {
				return bot.Reply{}, err
			}
			return open(r, r.Here(next))
		case err != nil:
			return bot.Reply{}, err
		case !existing.Over() || existing.Result.Counts():
			return play.Refuse(r.Reader.RematchPointer(r.In.Server, existing.Channel, r.FindBoard(existing)))
		case slices.Contains(existing.Players, games.Forgotten):
			return bot.Reply{}, games.ErrNoOpponent
		}
		// That rematch came to nothing. The new one takes its place by following it, since a match has only one.
		next.RematchOf = existing.ID
	}
	return bot.Reply{}, games.ErrOutdated
}

// open saves a new match and posts its board. The limits are checked in the
// same transaction, so that they hold for simultaneous challenges too.
func open(r *play.Request, m *store.Match) (bot.Reply, error) {
	if m.Invited().IsPerson() {
		blocked, err := r.Store.Blocked(r.Ctx, r.Server, m.Invited())
		if err != nil {
			return bot.Reply{}, err
		}
		if len(blocked) > 0 {
			return bot.Reply{}, errOpponentBlocked
		}
	}
	if err := respond(r, m); err != nil {
		return bot.Reply{}, err
	}
	answer := play.PostInvitation(func(tx store.Tx) (bool, error) { return invite(r, tx, m) })
	return r.Commit(m, answer, r.WithinPosts, r.WithinGames(m))
}

// invite limits a user's unanswered challenges, and reports whether this one pings.
func invite(r *play.Request, tx store.Tx, m *store.Match) (pings bool, err error) {
	if !m.Unanswered() {
		return false, nil
	}
	unanswered, err := tx.Unanswered(r.User)
	switch {
	case err != nil:
		return false, err
	case unanswered >= maxUnanswered:
		return false, errTooManyChallenges
	case !m.Invited().IsPerson():
		return false, nil
	}
	since := r.Now.Add(-PingInterval)
	pinged, err := tx.Pinged(r.User, since)
	if err != nil || pinged >= maxPinged {
		return false, err
	}
	return tx.Ping(m, since)
}
