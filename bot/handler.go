package bot

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// A Handler decides what the bot says. Both transports share it.
type Handler struct {
	Commands []Command

	// Answer returns the reply to an interaction. It may be slow: the bot
	// defers in time. An error, a panic or a reply with no message is logged,
	// and Apology is sent.
	Answer func(context.Context, *Interaction) (Reply, error)

	// Apology and Busy word the private replies to a fault and to overload, at once.
	Apology, Busy func(*Interaction) *Message

	// Health, if it is set, is served at /healthz by [Bot.ListenHTTP], for a platform that gives only one port.
	Health http.Handler
}

// A Command is a slash command.
type Command struct {
	Definition discordgo.ApplicationCommand
	// Private says who will see the reply, which a deferral has to settle beforehand.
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
	Whisper                 // a new message for the one who asked
	Update                  // in place of the message that was clicked
	Modal                   // a form; it cannot follow a deferral, so Answer must be quick
)

// A Reply answers an interaction.
type Reply struct {
	As      Delivery
	Message *Message
	Refusal bool // it turns the player down; for the metrics

	// Then is posted for everyone afterwards, since an edit notifies nobody.
	Then *Message

	// Delivered is called once, when the reply's fate is known, and must be quick.
	Delivered func(Receipt)

	// Lost is called if the reply could not be delivered, or if it is an Update
	// that could not wait for a slow one, so that either may have landed last.
	//
	// Deprecated: use Delivered.
	Lost func(context.Context) error

	// FollowedUp is called if a click was deferred and its Post went out as a
	// follow-up, with that message's ID or 0 if it failed. The interaction's
	// token then edits the clicked message, not the new one.
	//
	// Deprecated: use Delivered.
	FollowedUp func(ctx context.Context, message int64) error
}

// A Fate is what became of a reply.
type Fate int

// The fates.
const (
	// Undelivered means that Discord did not take the reply, or did not say that it had.
	Undelivered Fate = iota
	// Shown means that Discord took it. By HTTP, where Discord confirms nothing,
	// it means that the reply was sent on a connection that was still open.
	Shown
	// Crossed is an Update that was shown but could not wait for a slow one, so
	// that either may have landed last.
	Crossed
	// Preempted means that another delivery of the interaction was answered first.
	Preempted
	// Hidden is a Post that Discord showed to its user alone. By HTTP or after a
	// deferral that passes for Shown, until [Bot.Read] fails with ErrPrivate.
	Hidden
)

// A Receipt reports the fate of a reply.
type Receipt struct {
	Fate Fate
	// At leads to the message that was posted or updated, if there is one. A Post
	// has no Message if it went by HTTP or was Hidden, and no Token if it went as a follow-up.
	At Location
	// Inline says that the reply went back in the HTTP response, which Discord does not confirm.
	// It may then take until the end of the [ResponseWindow] to appear, or never appear.
	Inline bool
}
