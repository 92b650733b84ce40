// Package bot answers Discord interactions in time, and edits messages later. It knows no game.
//
// [Connect] returns a [Bot]. [Bot.ListenGateway] or [Bot.ListenHTTP] then gives each [Interaction] to a [Handler], and
// delivers its [Reply]. Discord wants a first response within 3 seconds, so if the handler is slow the bot sends a
// deferral, which means "wait", and delivers the reply afterwards. [Bot.Edit] changes a message that nobody has just
// clicked.
//
// An interaction passes through these files:
//
//   - gateway.go or http.go receives it, and decode.go reads it.
//   - dispatch.go starts the deferral's timer, and gives the interaction to a worker.
//   - answer.go runs the handler, delivers the reply, and reports what became of it. Read this file first.
//   - respond.go builds the first response, and deferred.go sends a reply that follows a deferral.
//
// The gateway and every REST call go through discordgo. The workarounds for that library are in gateway and
// rest, each beside its reason.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"

	"recess/bot/gateway"
	"recess/bot/rest"
	"recess/internal/fifo"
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

// A Bot is one Discord application. Its exported fields are as Discord gave them at [Connect].
//
// A Bot is safe for concurrent use. It can listen only once, by one transport.
type Bot struct {
	Name        string
	UserID      int64  // the bot user's
	EndpointURL string // if set, Discord sends interactions there and not over the gateway
	PrivacyURL  string // of the application's privacy policy, if it has one
	UserInstall bool   // people may add the application to their own accounts
	// InstallLacksBot says that Add App on the application's profile would add its commands to a server, but not the
	// bot. The bot token then opens nothing there.
	InstallLacksBot bool
	// ClockAhead is how far the host's clock was ahead of Discord's, to about a second. It is nil if Discord did not
	// give its time.
	ClockAhead *time.Duration

	applicationID int64
	publicKey     string // in hexadecimal; Discord signs HTTP interactions with its private half
	token         string
	dial          rest.DialFunc // nil for TCP
	rest          *rest.Client
	log           *slog.Logger
	warnings      warningLimiter
	metrics       *metrics

	crowd        crowdGauge
	httpAges     gateway.AgeEstimator // each shard has its own
	workers      *pool
	excusers     *pool
	backlog      backlog
	messageLocks fifo.Locks // by message ID; orders the edits of each message
	health       health
	secondBot    secondBotDetector

	commandIDs         commandIDs
	userInstallRefused atomic.Bool // Discord has refused commands that were offered to user installs
	menuRefused        atomic.Bool // or a list that had entries of the Apps menu
}

// An application is Discord's application object, reduced to the fields that the bot reads.
type application struct {
	ID               integer                 `json:"id"`
	Name             string                  `json:"name"`
	VerifyKey        string                  `json:"verify_key"`
	Bot              user                    `json:"bot"`
	EndpointURL      string                  `json:"interactions_endpoint_url"`
	PrivacyURL       string                  `json:"privacy_policy_url"`
	CustomInstallURL string                  `json:"custom_install_url"`
	Installs         map[installType]install `json:"integration_types_config"`
}

// An install holds the Default Install Settings for servers or for users. It has no scopes if none are saved.
type install struct {
	Defaults struct {
		Scopes []string `json:"scopes"`
	} `json:"oauth2_install_params"`
}

// installLacksBot reports whether the default install for a server is in use, and leaves the bot out.
func (app application) installLacksBot() bool {
	scopes := app.Installs[serverInstall].Defaults.Scopes
	return app.CustomInstallURL == "" && len(scopes) > 0 && !slices.Contains(scopes, "bot")
}

// Connect checks the token and fetches the application that it belongs to. After any error but ErrTokenRefused or
// ErrNotDiscord it may be called again, no sooner than [RetryAfter].
func Connect(ctx context.Context, options Options) (*Bot, error) {
	b := &Bot{
		token:    options.Token,
		log:      options.Log,
		warnings: warningLimiter{log: options.Log},
		metrics:  newMetrics(),
		workers:  newPool(maxWorkers),
		excusers: newPool(maxExcusers),
	}
	if options.Dialer != nil {
		b.dial = options.Dialer.DialContext
	}
	var err error
	b.rest, err = rest.New(rest.Options{
		Token:          options.Token,
		BaseURL:        options.APIURL,
		Version:        options.Version,
		Dial:           b.dial,
		MaxConnections: 2 * maxWorkers, // as many again for deferrals, and for saying "busy"
		CountError:     b.metrics.countRESTError,
	})
	if err != nil {
		return nil, err
	}
	if err := b.loadApplication(ctx); err != nil {
		b.rest.CloseIdleConnections()
		return nil, err
	}
	b.metrics.register(options.Metrics)
	return b, nil
}

// loadApplication sets the fields of b that describe the application.
func (b *Bot) loadApplication(ctx context.Context) error {
	var app application
	var discordTime time.Time
	request := rest.BotRequest("reading the application")
	request.Date = &discordTime
	err := b.rest.Do(ctx, request, rest.Get(discordgo.EndpointApplication("@me"), &app))
	if rest.Status(err) == http.StatusNotFound {
		return fmt.Errorf("%w: %w", ErrNotDiscord, err)
	}
	if err != nil {
		return err
	}
	b.applicationID = int64(app.ID)
	if b.applicationID <= 0 {
		return errors.New("reading the application: the answer is not Discord's")
	}

	b.Name = app.Name
	b.UserID = cmp.Or(int64(app.Bot.ID), b.applicationID)
	b.EndpointURL = app.EndpointURL
	b.PrivacyURL = app.PrivacyURL
	_, b.UserInstall = app.Installs[userInstall]
	b.InstallLacksBot = app.installLacksBot()
	b.publicKey = app.VerifyKey
	if !discordTime.IsZero() {
		b.ClockAhead = new(time.Since(discordTime).Truncate(time.Second))
	}
	return nil
}

const authorizeURL = "https://discord.com/oauth2/authorize"

// InviteURL returns the link that adds the bot to a server. Replies need no permission. The link asks for View
// Channel, so that the bot can edit a message after the interaction's token has expired.
func (b *Bot) InviteURL() string {
	return fmt.Sprintf("%s?client_id=%d&scope=bot+applications.commands&permissions=%d",
		authorizeURL, b.applicationID, discordgo.PermissionViewChannel)
}

// UserInstallURL returns the link that adds the application to a person's own account.
func (b *Bot) UserInstallURL() string {
	return fmt.Sprintf("%s?client_id=%d&integration_type=1&scope=applications.commands", authorizeURL, b.applicationID)
}
