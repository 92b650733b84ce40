package play

import (
	"context"
	"fmt"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"recess/bot"
	"recess/games"
	"recess/internal/retry"
)

const (
	// An entry is trusted for freshFor. Until keptFor it still stands in for an answer that is late.
	freshFor = 10 * time.Minute
	keptFor  = time.Hour
	maxKept  = 20_000

	// searchLimit is how long a search goes on, for the next reply's sake, once nobody waits for it.
	searchLimit = 30 * time.Second
	maxSearches = 32
	// lookupsPerSecond leaves half of the bot's requests for its boards.
	lookupsPerSecond = 20
)

// A Member is what is known of a user in a server. The zero value is nothing.
type Member struct {
	Name string
	Left bool

	at time.Time
}

type memberKey struct {
	server int64
	user   games.UserID
}

// Members finds out what a server's members are called, and who has left. It keeps
// the answers in memory for a while, and stores none. It is safe for concurrent use.
type Members struct {
	ask func(ctx context.Context, server, user int64) (bot.Member, error)
	now func() time.Time

	searches chan struct{}
	lookups  singleflight.Group
	pace     *rate.Limiter
	known    *lru.Cache[memberKey, Member]
}

// NewMembers returns an empty cache. ask is [bot.Bot.Member].
func NewMembers(ask func(ctx context.Context, server, user int64) (bot.Member, error), now func() time.Time) *Members {
	known, _ := lru.New[memberKey, Member](maxKept) // it fails only for a size under 1
	return &Members{
		ask:      ask,
		now:      now,
		searches: make(chan struct{}, maxSearches),
		pace:     rate.NewLimiter(lookupsPerSecond, lookupsPerSecond),
		known:    known,
	}
}

// Find returns what can be learnt of users before ctx ends. It asks after them in
// order, until enough have turned out to be still there. The author of the
// interaction needs no asking, and where the bot is not, nobody else can be asked after.
func (c *Members) Find(
	ctx context.Context, in *bot.Interaction, users []games.UserID, enough int,
) map[games.UserID]Member {
	c.put(memberKey{in.Server, games.UserID(in.User)}, Member{Name: in.UserName})
	if !in.Outside && in.Server != 0 {
		select {
		case c.searches <- struct{}{}:
			waiting, done := context.WithCancel(ctx)
			go func() {
				defer done()
				c.search(in.Server, users, enough)
				<-c.searches
			}()
			<-waiting.Done()
		default:
		}
	}
	found := map[games.UserID]Member{}
	for _, user := range users {
		found[user] = c.get(memberKey{in.Server, user})
	}
	return found
}

// search waits out a rate limit. It gives up at any other failure, which is likely to meet the other lookups too.
func (c *Members) search(server int64, users []games.UserID, enough int) {
	ctx, cancel := context.WithTimeout(context.Background(), searchLimit)
	defer cancel()
	patiently := retry.Policy{While: func(err error) bool { return bot.RetryAfter(err) > 0 }, AtLeast: bot.RetryAfter}
	for _, user := range users {
		k := memberKey{server, user}
		if enough == 0 {
			return
		}
		if err := patiently.Do(ctx, func() error { return c.refresh(ctx, k) }); err != nil {
			return
		}
		if !c.get(k).Left {
			enough--
		}
	}
}

func (c *Members) refresh(ctx context.Context, k memberKey) error {
	_, err, _ := c.lookups.Do(fmt.Sprint(k), func() (any, error) {
		if c.now().Sub(c.get(k).at) < freshFor {
			return nil, nil
		}
		if err := c.pace.Wait(ctx); err != nil {
			return nil, err
		}
		found, err := c.ask(ctx, k.server, int64(k.user))
		left := bot.OutcomeOf(err) == bot.Gone
		if err != nil && !left {
			return nil, err
		}
		c.put(k, Member{Name: found.Name, Left: left})
		return nil, nil
	})
	return err
}

func (c *Members) get(k memberKey) Member {
	member, _ := c.known.Get(k)
	return member
}

func (c *Members) put(k memberKey, m Member) {
	m.at = c.now()
	c.known.Add(k, m)
}

// Prune removes the entries that are an hour old, which docs/privacy.md promises.
func (c *Members) Prune() {
	now := c.now()
	for _, k := range c.known.Keys() {
		if member, found := c.known.Peek(k); found && now.Sub(member.at) >= keptFor {
			c.known.Remove(k)
		}
	}
}
