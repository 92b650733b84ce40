// Package bot carries Discord interactions to a handler and its replies back,
// over the gateway or by HTTP. It knows no game.
//
// The gateway and every REST call go through discordgo. What this package adds
// keeps clear of that library's traps, and docs/architecture.md lists them.
package bot

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"
)

// Options are what a Bot needs to start.
type Options struct {
	Token   string
	APIURL  string // the base of every REST call
	Version string // for the User-Agent
	Log     *slog.Logger
	Metrics prometheus.Registerer // used only once Connect has succeeded
	Dialer  Dialer                // makes every connection to Discord; by TCP if it is nil
}

// A Dialer opens connections, as a [net.Dialer] does.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// A Bot is one Discord application, as Discord described it at Connect. It is
// safe for concurrent use, and listens once, by one transport.
type Bot struct {
	Name        string
	UserID      int64  // the bot user's
	EndpointURL string // if set, Discord sends interactions there and not over the gateway
	PrivacyURL  string // of the application's privacy policy, if it has one
	UserInstall bool   // people may add the application to their own accounts
	// ClockAhead is how far the host's clock was ahead of Discord's, to about a
	// second. It is nil if Discord did not give its time.
	ClockAhead *time.Duration

	id      int64 // the application's
	key     ed25519.PublicKey
	dialer  Dialer
	rest    *rest
	log     *slog.Logger
	metrics *metrics

	answering, turningAway *pool
	messages               queues // orders the edits of each message
	unverified             unverified
	health                 health
	commandIDs             sync.Map    // by name
	serversOnly            atomic.Bool // Discord has refused commands for user installs
	rivals                 rivals
}

// An application has the fields that discordgo v0.28.1 lacks, beside its own.
type application struct {
	discordgo.Application
	Bot         discordgo.User           `json:"bot"`
	EndpointURL string                   `json:"interactions_endpoint_url"`
	Installs    map[installType]struct{} `json:"integration_types_config"`
}

// Connect checks the token and fetches the application that it belongs to.
// After any error but ErrTokenRefused or ErrNotDiscord it may be called again,
// no sooner than [RetryAfter].
func Connect(ctx context.Context, options Options) (*Bot, error) {
	b := &Bot{
		dialer:      options.Dialer,
		log:         options.Log,
		metrics:     newMetrics(),
		unverified:  unverified{large: make(chan struct{}, maxLarge)},
		answering:   newPool(maxWorkers, maxWaiting),
		turningAway: newPool(maxTurningAway, 0),
	}
	b.rest = newREST(options, b.metrics)

	var app application
	r := botRequest("reading the application")
	r.dated = new(time.Time)
	err := b.rest.do(ctx, r, get(discordgo.EndpointApplication("@me"), &app))
	if refusal, ok := errors.AsType[*apiError](err); ok && refusal.status == http.StatusNotFound {
		err = fmt.Errorf("%w: %w", ErrNotDiscord, err)
	}
	if b.id = parseID(app.ID); err == nil && b.id == 0 {
		err = errors.New("reading the application: the answer is not Discord's")
	}
	if err != nil {
		b.rest.transport.CloseIdleConnections()
		return nil, err
	}

	b.Name, b.UserID, b.EndpointURL = app.Name, cmp.Or(parseID(app.Bot.ID), b.id), app.EndpointURL
	b.PrivacyURL = app.PrivacyProxyURL // discordgo's name for it
	_, b.UserInstall = app.Installs[userInstall]
	if !r.dated.IsZero() {
		b.ClockAhead = new(time.Since(*r.dated).Truncate(time.Second))
	}
	b.key, _ = hex.DecodeString(app.VerifyKey) // ListenHTTP, its only user, checks it
	b.metrics.register(options.Metrics)
	return b, nil
}

// InviteURL returns the link that adds the bot to a server. Replies need no
// permission; View Channel lets it edit a message after the token has expired.
func (b *Bot) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d",
		b.id, discordgo.PermissionViewChannel)
}

// UserInstallURL returns the link that adds the application to a person's own account.
func (b *Bot) UserInstallURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&integration_type=1&scope=applications.commands", b.id)
}

// MaxServers is the most that [Bot.Servers] lists.
const MaxServers = 200

// Servers lists the IDs of the servers that the bot is in.
func (b *Bot) Servers(ctx context.Context) ([]int64, error) {
	// discordgo's own type for these fails on permissions past 63 bits.
	var servers []struct {
		ID string `json:"id"`
	}
	err := b.rest.do(ctx, botRequest("listing the servers"), get(discordgo.EndpointUserGuilds("@me"), &servers))
	ids := make([]int64, len(servers))
	for i, server := range servers {
		ids[i] = parseID(server.ID)
	}
	return ids, err
}
