package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// ErrUneditable means that a message is gone or out of the bot's reach for good.
var ErrUneditable = errors.New("the message cannot be edited")

// A Location is the two ways to a message that the bot has posted.
type Location struct {
	Token   string // of an interaction whose reply it is, under 15 minutes old; or empty
	Channel int64
	Message int64 // or 0
}

// Edit replaces a message that nobody has just clicked. It tries the token,
// which Discord documents, and then the channel, which is only reported to
// work. If the token proves dead it is cleared from at, never to be used again.
//
// It tries once. After any error but ErrUneditable, come back no sooner than
// [RetryAfter].
func (b *Bot) Edit(ctx context.Context, at *Location, m *Message) error {
	r := request{doing: "editing a message", method: http.MethodPatch, body: bodyOf(m), tries: 1, background: true}
	if at.Token != "" {
		r.path = b.original(at.Token)
		if err := b.rest.do(ctx, r, nil); !isFinal(err) {
			return err
		}
		at.Token = ""
	}
	if at.Message == 0 {
		return ErrUneditable
	}
	r.path, r.asBot, r.channel = fmt.Sprintf("/channels/%d/messages/%d", at.Channel, at.Message), true, at.Channel
	err := b.rest.do(ctx, r, nil)
	if isFinal(err) {
		return fmt.Errorf("%w: %w", ErrUneditable, err)
	}
	return err
}

// Hold waits for the clicks on a message to be answered, and keeps later ones
// waiting until release is called. Neither wait is longer than a moment: after
// that it reports false, and an edit made now could cross one that is on its way.
func (b *Bot) Hold(message int64) (release func(), inTurn bool) {
	return b.messages.wait(message, turnLimit)
}

// RetryAfter returns how long a rate limit behind err lasts, or 0.
func RetryAfter(err error) time.Duration {
	if refusal, ok := errors.AsType[*apiError](err); ok {
		return refusal.wait
	}
	return 0
}

// Find asks Discord for the ID of the message that an interaction was answered
// with. It fails with ErrUneditable if the token leads to none.
func (b *Bot) Find(ctx context.Context, token string) (int64, error) {
	var found sent
	err := b.rest.do(ctx, request{
		doing: "finding a reply", method: http.MethodGet, path: b.original(token), tries: 1, background: true,
	}, &found)
	if isFinal(err) {
		return 0, ErrUneditable
	}
	return found.ID, err
}
