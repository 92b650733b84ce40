package seats

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"recess/bot"
	"recess/commands/internal/play"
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
	switch inDM := r.In.Context == bot.InBotDM; {
	case opponent == r.BotUser, inDM && opponent == games.Nobody:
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
	m, err := load(r)
	if err != nil {
		return bot.Reply{}, err
	}
	next, err := m.Rematch(r.NextID(), r.User, r.NewClock())
	if err != nil {
		return bot.Reply{}, err
	}
	for {
		switch existing, err := r.Store.RematchOf(r.Ctx, next.RematchOf); {
		case errors.Is(err, store.ErrNotFound):
			return open(r, r.Here(next))
		case err != nil:
			return bot.Reply{}, err
		case !existing.Over() || existing.Result.Counts():
			return play.Refuse(r.Reader.RematchPointer(r.In.Server, existing.Channel, r.FindBoard(existing)))
		case slices.Contains(existing.Players, games.Forgotten):
			return bot.Reply{}, games.ErrNoOpponent
		default:
			// It came to nothing, so the new one takes its place: after it, since a match has only one rematch.
			next.RematchOf, next.Setup = existing.ID, existing.Setup
			next.Setup.Secrets = [2]int{}
			next.KeepPace(r.NewClock())
		}
	}
}

// open saves a new match and posts its board. The limits are checked in the
// same transaction, so that they hold for simultaneous challenges too.
func open(r *play.Request, m *store.Match) (bot.Reply, error) {
	if m.Invited().IsPerson() {
		if blocked, err := r.Store.Blocked(r.Ctx, r.Server, m.Invited()); len(blocked) > 0 || err != nil {
			return bot.Reply{}, cmp.Or(err, error(errOpponentBlocked))
		}
	}
	if err := respond(r, m); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, play.Answer{As: bot.Post}, r.WithinPosts, r.WithinGames(m), invite(r, m))
}

// invite is the policy that limits a user's unanswered challenges, and says whether this one pings.
func invite(r *play.Request, m *store.Match) play.Policy {
	return func(tx store.Tx, answer *play.Answer) error {
		if !m.Unanswered() {
			return nil
		}
		switch out, err := tx.Unanswered(r.User); {
		case err != nil:
			return err
		case out >= maxUnanswered:
			return errTooManyChallenges
		case !m.Invited().IsPerson():
			return nil
		}
		since := r.Now.Add(-PingInterval)
		pinged, err := tx.Pinged(r.User, since)
		if err == nil && pinged < maxPinged {
			answer.PingInvited, err = tx.Ping(m, since)
		}
		return err
	}
}
