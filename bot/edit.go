package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

var (
	// ErrUneditable means that a message is gone or out of the bot's reach for good.
	ErrUneditable = errors.New("the message cannot be edited")
	// ErrGone is the ErrUneditable of a message that was deleted, or never appeared in public.
	ErrGone = fmt.Errorf("%w: it is gone", ErrUneditable)
	// ErrUntaken is the ErrUneditable of a message that is there, but whose token
	// shows that Discord never took the reply that was to update it.
	ErrUntaken = fmt.Errorf("%w: its last update was not taken", ErrUneditable)
)

// A Location is the two ways to a message that the bot has posted.
type Location struct {
	Token   string // of an interaction whose reply it is, under 15 minutes old; or empty
	Channel int64
	Message int64 // or 0
}

// Edit replaces a message that nobody has just clicked. It tries the token,
// which Discord documents, and then the channel, which is only reported to
// work. It keeps at up to date: a dead token is cleared, never to be used again,
// and the message's ID is filled in.
//
// It tries once. After any error but ErrUneditable, come back no sooner than
// [RetryAfter].
func (b *Bot) Edit(ctx context.Context, at *Location, m *Message) error {
	_, err := b.reach(ctx, at, request{doing: "editing a message", method: http.MethodPatch, body: bodyOf(m)})
	return err
}

// Read returns the text that a public message has now. It reaches the message as
// [Bot.Edit] does, but the channel also asks for Read Message History, so
// ErrUneditable from Read does not prove that an edit would fail.
func (b *Bot) Read(ctx context.Context, at *Location) (string, error) {
	found, err := b.reach(ctx, at, request{doing: "reading a message", method: http.MethodGet})
	if err == nil && found.Flags&discordgo.MessageFlagsEphemeral != 0 {
		return "", ErrGone
	}
	return found.Content, err
}

func (b *Bot) reach(ctx context.Context, at *Location, r request) (found sent, err error) {
	r.tries, r.background = 1, true
	verdict := ErrUneditable
	if at.Token != "" {
		r.path = b.original(at.Token)
		if err = b.rest.do(ctx, r, &found); !isFinal(err) {
			at.Message = cmp.Or(found.ID, at.Message)
			return found, err
		}
		at.Token = ""
		switch code := errorCode(err); {
		case code == discordgo.ErrCodeUnknownWebhook && at.Message != 0:
			verdict = ErrUntaken
		case code == discordgo.ErrCodeUnknownWebhook, code == discordgo.ErrCodeUnknownMessage:
			verdict = ErrGone
		}
	}
	if at.Message == 0 {
		return found, verdict
	}
	r.path, r.asBot, r.channel = fmt.Sprintf("/channels/%d/messages/%d", at.Channel, at.Message), true, at.Channel
	if err = b.rest.do(ctx, r, &found); !isFinal(err) {
		return found, err
	}
	if code := errorCode(err); code == discordgo.ErrCodeUnknownMessage || code == discordgo.ErrCodeUnknownChannel {
		verdict = ErrGone
	}
	return found, fmt.Errorf("%w: %w", verdict, err)
}

// Hold waits for the clicks on a message to be answered, and keeps later ones
// waiting until release is called. Neither wait is longer than a moment: after
// that it reports false, and an edit made now could cross one that is on its way.
func (b *Bot) Hold(message int64) (release func(), inOrder bool) {
	return b.messages.wait(message, holdLimit)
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
	at := Location{Token: token}
	_, err := b.Read(ctx, &at)
	return at.Message, err
}
