package bot

import (
	"errors"
	"fmt"
	"time"

	"recess/bot/internal/rest"
)

// The errors of starting up. Trying again does not help after any of them.
var (
	// ErrTokenRefused means that Discord does not accept the bot token.
	ErrTokenRefused = rest.ErrTokenRefused
	// ErrNotDiscord means that the API's URL leads to a server that lacks Discord's routes.
	ErrNotDiscord = errors.New("that is not Discord's API")
	// ErrNotInServer means that Discord refuses to register commands in the server that was named.
	ErrNotInServer = errors.New("the bot is not in that server")
	// ErrCommandsRefused means that Discord finds fault with the list of commands itself.
	ErrCommandsRefused = errors.New("the commands were refused")
)

// The errors of [Bot.Edit], [Bot.Read] and [Bot.Delete]. Each of the others wraps ErrUneditable.
var (
	// ErrUneditable means that a message is gone, or that the bot will never be able to reach it.
	ErrUneditable = errors.New("the message cannot be edited")
	// ErrGone means that the message was deleted, or never appeared in public.
	ErrGone = fmt.Errorf("%w: it is gone", ErrUneditable)
	// ErrPrivate means that Discord has shown the message to one person alone. It wraps ErrGone.
	ErrPrivate = fmt.Errorf("%w: it is private", ErrGone)
	// ErrUntaken means that the message exists, but Discord does not know the Location's token. That shows that
	// Discord never accepted the reply that was to update the message.
	ErrUntaken = fmt.Errorf("%w: its last update was not taken", ErrUneditable)
)

// ErrNotMember means that a user is not in a server, or no longer exists.
var ErrNotMember = errors.New("not a member of the server")

// RetryAfter returns how long the rate limit that caused err lasts, or 0 if no rate limit did.
func RetryAfter(err error) time.Duration { return rest.RetryAfter(err) }
