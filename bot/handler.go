package bot

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// A Handler decides what the bot says. The same Handler serves the gateway and HTTP.
type Handler struct {
	Commands []Command

	// Answer returns the reply to an interaction. It may be slow, because the bot sends a deferral in time.
	// If Answer fails, panics or returns no message, the bot logs that and sends the Apology.
	Answer func(context.Context, *Interaction) (Reply, error)

	// IsMove reports whether an interaction may belong to a running game. Those come first in a crowd,
	// and make up the [Bot.Backlog]. It must return at once.
	IsMove func(*Interaction) bool

	// Apology returns the private reply for when Answer has failed. Busy returns the one for when the bot is
	// overloaded. Both must return at once.
	Apology, Busy func(*Interaction) *Message

	// Health, if it is set, is served at /healthz by [Bot.ListenHTTP], for a platform that gives only one port.
	Health http.Handler
}

// A Command is a slash command, or an entry of each user's Apps menu.
type Command struct {
	Definition discordgo.ApplicationCommand
	// Private says that the command's reply is usually a Whisper. A deferral has to choose who will see the reply
	// before Answer has returned it.
	Private bool
	// ServerOnly offers the command in servers that have the bot, and nowhere else.
	ServerOnly bool
}

// A Message is a whole message, or a modal. An edit replaces every part, so
// Components must be empty rather than nil to remove them.
type Message = discordgo.InteractionResponseData

// A Delivery is a way for a reply to appear.
type Delivery int

// The deliveries.
const (
	Post    Delivery = iota // a new message for everyone
	Whisper                 // a new message that only the interaction's user sees
	Update                  // in place of the message that was clicked
	Modal                   // a form; it cannot follow a deferral, so Answer must be quick
	Ignore                  // nothing: a click is acknowledged, and its message stays as it is. The reply needs no Message
)

// A Reply answers an interaction.
type Reply struct {
	As      Delivery
	Message *Message
	Refusal bool // the reply turns the player down, and the metrics count it so
	Repeat  bool // another delivery of the interaction has the same reply

	// Then, if it is set, is posted for everyone once the reply has been shown. Use it to ping someone after an
	// Update, because an edit notifies nobody.
	Then *Message

	// Delivered, if it is set, is called once, when the reply's outcome is known. It must be quick, because later clicks
	// on the same message may be waiting.
	Delivered func(Receipt)
}

// A Receipt reports what became of a reply.
type Receipt struct {
	Outcome Outcome
	// At locates the message that was posted or updated, if there is one. For a Post, At.Message is 0 if the reply
	// is Unconfirmed or Private, and At.Token is empty if the reply went as a follow-up.
	At Location
	// Unconfirmed says that the reply was the first response, and Discord has not said that it took it, as by HTTP.
	// It may then take until the end of the [ResponseWindow] to appear, or never appear.
	Unconfirmed bool
	// Err says why the reply is lost or Private.
	Err error
}
