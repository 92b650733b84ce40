package bot

import (
	"errors"
	"time"

	"recess/bot/rest"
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

// RetryAfter returns how long the rate limit that caused err lasts, or 0 if no rate limit did.
func RetryAfter(err error) time.Duration { return rest.RetryAfter(err) }
