// Package gateway keeps a bot's shards connected to Discord's gateway through discordgo, and passes on the
// interactions that arrive. It holds every workaround for discordgo's socket and logger, each beside its reason.
//
// [Gateway.Run] starts a shard for each part of the bot's servers. A shard (shard.go) opens one connection after
// another. It resumes its session when it can, and otherwise starts a new one by identifying, which Discord limits
// (identify.go). Under each connection is a socket (socket.go), which cuts the connection when discordgo would hang
// or harm the session.
//
// Two traps have no way round. discordgo decodes each interaction into types that Recess does not use, on the one
// goroutine that reads the shard, and that limits how many a shard can take. It also resumes at the ordinary URL and
// not at the one that Discord gives for resuming, which Discord says is disconnected more often.
package gateway

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"recess/bot/rest"
	"recess/internal/retry"
)

// The wait between tries to reach the gateway doubles from firstBackoff to maxBackoff.
const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = time.Minute
)

// Options are what a Gateway needs. All but Dial must be set. The callbacks of different shards run concurrently.
type Options struct {
	Token string
	REST  *rest.Client
	Dial  rest.DialFunc // TCP if it is nil
	Log   *slog.Logger

	// OnInteraction receives each interaction's JSON, in the order of arrival, with its shard's AgeEstimator. It must
	// not block, because the shard reads nothing more until it returns.
	OnInteraction func(raw []byte, ages *AgeEstimator)
	// OnUp is called when a shard is ready. The shard has missed no interaction after the time since, which lies
	// before the reconnection if a quick resume replayed everything. heardAt returns when anything last arrived.
	OnUp func(shard int, since time.Time, heardAt func() time.Time)
	// OnDown is called when a shard that was ready loses its connection.
	OnDown func(shard int)
	// OnReconnect is called when a connection has ended or failed, and will be tried again.
	OnReconnect func()
}

// A Gateway is what the shards of one process share.
type Gateway struct {
	options    Options
	info       Info // as it was at Discover
	identifies *identifyLimiter
}

// Discover asks Discord where the gateway is and how many shards to use. It keeps trying until it has the answer, the
// bot token is refused, or ctx ends.
func Discover(ctx context.Context, options Options) (*Gateway, error) {
	policy := retry.Policy{
		While: func(err error) bool { return !errors.Is(err, rest.ErrTokenRefused) },
		First: firstBackoff, Longest: maxBackoff, AtLeast: rest.RetryAfter,
		Waiting: func(err error, pause time.Duration) {
			options.Log.Warn("cannot find the gateway, and will try again", "in", pause, "error", err)
		},
	}
	var info Info
	err := policy.Do(ctx, func() (err error) {
		info, err = FetchInfo(ctx, options.REST)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Gateway{options: options, info: info, identifies: newIdentifyLimiter(info, options.Log)}, nil
}

// Shards returns how many shards Run starts. They are numbered from 0.
func (g *Gateway) Shards() int { return g.info.Shards }

// Run keeps every shard connected. When ctx ends, it ends their sessions and returns nil. If one shard meets an error
// after which reconnecting is no use, Run stops them all and returns that error.
func (g *Gateway) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for id := range g.info.Shards {
		s := &shard{Gateway: g, id: id}
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

// Info is what Discord tells a bot about connecting to the gateway.
type Info struct {
	URL             string
	Shards          int           // how many to use; at least 1
	MaxConcurrency  int           // how many shards may identify at once; at least 1
	IdentifiesLeft  int           // of the day's allowance
	IdentifiesReset time.Duration // until that allowance is renewed
}

// FetchInfo asks Discord for the present Info.
func FetchInfo(ctx context.Context, client *rest.Client) (Info, error) {
	var response *discordgo.GatewayBotResponse
	err := client.Do(ctx, rest.BotRequest("asking for the gateway"), func(s *discordgo.Session) (err error) {
		response, err = s.GatewayBot()
		return err
	})
	if err != nil {
		return Info{}, err
	}
	if response.URL == "/" { // discordgo adds a slash to the URL, even to an empty one
		return Info{}, errors.New("asking for the gateway: the answer has no URL")
	}
	limit := response.SessionStartLimit
	return Info{
		URL:             response.URL,
		Shards:          max(response.Shards, 1),
		MaxConcurrency:  max(limit.MaxConcurrency, 1),
		IdentifiesLeft:  max(limit.Remaining, 0),
		IdentifiesReset: time.Duration(limit.ResetAfter) * time.Millisecond,
	}, nil
}
