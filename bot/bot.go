// Package bot carries Discord interactions to a handler and its replies back,
// over the gateway or by HTTP. It knows no game.
//
// Messages and commands are discordgo's types, but the connections are this
// package's own: docs/architecture.md says why.
package bot

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"
)

// ErrTokenRefused means that Discord does not accept the bot token.
var ErrTokenRefused = errors.New("the bot token was refused by Discord")

// ErrNotInServer means that Discord refuses to register commands in the server that was named.
var ErrNotInServer = errors.New("the bot is not in that server")

// Options are what a Bot needs to start.
type Options struct {
	Token   string
	APIURL  string // the base of every REST call
	Version string // for the User-Agent
	Log     *slog.Logger
	Metrics prometheus.Registerer
	Dialer  Dialer // makes every connection to Discord; by TCP if it is nil
}

// A Dialer opens connections, as a [net.Dialer] does.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// A Bot is one Discord application. It is safe for concurrent use, and listens
// once, by one transport.
type Bot struct {
	UserID      int64  // the bot user's
	EndpointURL string // if set, Discord sends interactions there and not over the gateway

	id      int64 // the application's
	key     ed25519.PublicKey
	rest    *restClient
	log     *slog.Logger
	metrics *metrics

	answering, turningAway *pool
	messages               queues // orders the edits of each message
	health                 health
}

// Connect checks the token and fetches the application that it belongs to.
func Connect(ctx context.Context, options Options) (*Bot, error) {
	b := &Bot{
		log:         options.Log,
		metrics:     newMetrics(options.Metrics),
		answering:   newPool(maxWorkers, maxWaiting),
		turningAway: newPool(maxTurningAway, 0),
	}
	b.rest = newRESTClient(options, b.metrics)

	var app struct {
		ID          int64  `json:"id,string"`
		Key         string `json:"verify_key"`
		EndpointURL string `json:"interactions_endpoint_url"`
		Bot         user   `json:"bot"`
	}
	if err := b.rest.do(ctx, botRequest("reading the application", http.MethodGet, "/applications/@me", nil), &app); err != nil {
		return nil, err
	}
	if app.ID == 0 {
		return nil, errors.New("reading the application: the answer is not Discord's")
	}
	b.id, b.UserID, b.EndpointURL = app.ID, app.Bot.ID, app.EndpointURL
	if b.UserID == 0 {
		b.UserID = app.ID
	}
	b.key, _ = hex.DecodeString(app.Key) // ListenHTTP, its only user, checks it
	return b, nil
}

// InviteURL returns the link that adds the bot to a server. Replies need no
// permission; View Channel lets it edit a message after the token has expired.
func (b *Bot) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d",
		b.id, discordgo.PermissionViewChannel)
}

// Register replaces the application's commands: in one server, or everywhere if server is 0.
func (b *Bot) Register(ctx context.Context, commands []Command, server int64) error {
	type registered struct {
		discordgo.ApplicationCommand
		IntegrationTypes []int `json:"integration_types,omitempty"`
		Contexts         []int `json:"contexts,omitempty"`
	}
	path := fmt.Sprintf("/applications/%d/guilds/%d/commands", b.id, server)
	var scope registered
	if server == 0 {
		// Installed in servers, and used there and in the bot's DMs. Left out,
		// Discord would offer user installs, whose messages a bot cannot edit later.
		path = fmt.Sprintf("/applications/%d/commands", b.id)
		scope.IntegrationTypes, scope.Contexts = []int{0}, []int{0, 1}
	}
	body := make([]registered, len(commands))
	for i, command := range commands {
		body[i] = scope
		body[i].ApplicationCommand = command.Definition
	}
	err := b.rest.do(ctx, botRequest("registering the commands", http.MethodPut, path, body), nil)
	if server != 0 && isFinal(err) {
		return fmt.Errorf("%w: %w", ErrNotInServer, err)
	}
	return err
}
