// Package names finds out what a server's members are called, and who has left.
// It keeps the answers in memory for a while, and stores none.
package names

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"recess/bot"
	"recess/games"
)

const (
	// An answer is trusted while it is fresh. Until it is forgotten it still stands in for one that is late.
	fresh     = 10 * time.Minute
	forgotten = time.Hour
	maxKept   = 20_000

	// patience is how long a reply waits. The search goes on for up to searchLimit, for the next reply's sake.
	patience    = time.Second
	searchLimit = 15 * time.Second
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

type key struct {
	server int64
	user   games.UserID
}

// A Book is safe for concurrent use.
type Book struct {
	ask func(ctx context.Context, server, user int64) (string, error)
	now func() time.Time

	searches chan struct{}
	lookups  singleflight.Group
	pace     *rate.Limiter

	mu    sync.Mutex
	known map[key]Member
}

// New returns an empty book. ask is [bot.Bot.MemberName].
func New(ask func(ctx context.Context, server, user int64) (string, error), now func() time.Time) *Book {
	return &Book{
		ask: ask, now: now, searches: make(chan struct{}, maxSearches),
		pace: rate.NewLimiter(lookupsPerSecond, lookupsPerSecond), known: map[key]Member{},
	}
}

// Find returns what can be learnt of users within a second. It asks after them in
// order, until enough have turned out to be still there. The author of the
// interaction needs no asking, and where the bot is not, nobody else can be asked after.
func (b *Book) Find(ctx context.Context, in *bot.Interaction, users []games.UserID, enough int) map[games.UserID]Member {
	b.note(key{in.Server, games.UserID(in.User)}, Member{Name: in.UserName})
	if in.Installs.Bot && in.Server != 0 {
		select {
		case b.searches <- struct{}{}:
			waiting, done := context.WithTimeout(ctx, patience)
			go func() {
				defer done()
				b.search(in.Server, users, enough)
				<-b.searches
			}()
			<-waiting.Done()
		default:
		}
	}
	found := map[games.UserID]Member{}
	for _, user := range users {
		found[user] = b.recall(key{in.Server, user})
	}
	return found
}

// search gives up at the first failure, which is likely to meet the other lookups too.
func (b *Book) search(server int64, users []games.UserID, enough int) {
	ctx, cancel := context.WithTimeout(context.Background(), searchLimit)
	defer cancel()
	for _, user := range users {
		k := key{server, user}
		if enough == 0 || b.refresh(ctx, k) != nil {
			return
		}
		if !b.recall(k).Left {
			enough--
		}
	}
}

func (b *Book) refresh(ctx context.Context, k key) error {
	_, err, _ := b.lookups.Do(fmt.Sprint(k), func() (any, error) {
		if b.now().Sub(b.recall(k).at) < fresh {
			return nil, nil
		}
		if err := b.pace.Wait(ctx); err != nil {
			return nil, err
		}
		name, err := b.ask(ctx, k.server, int64(k.user))
		if err != nil && !errors.Is(err, bot.ErrNotMember) {
			return nil, err
		}
		b.note(k, Member{Name: name, Left: err != nil})
		return nil, nil
	})
	return err
}

func (b *Book) recall(k key) Member {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.known[k]
}

func (b *Book) note(k key, m Member) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for other := range b.known { // in no order, so a full book loses one at random
		if len(b.known) < maxKept {
			break
		}
		delete(b.known, other)
	}
	m.at = b.now()
	b.known[k] = m
}

// Prune forgets the answers that are an hour old.
func (b *Book) Prune() {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.now()
	maps.DeleteFunc(b.known, func(_ key, m Member) bool { return now.Sub(m.at) >= forgotten })
}
