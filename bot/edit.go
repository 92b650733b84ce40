package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
)

var (
	// ErrUneditable means that a message is gone or out of the bot's reach for good.
	ErrUneditable = errors.New("the message cannot be edited")
	// ErrGone is the ErrUneditable of a message that was deleted, or never appeared in public.
	ErrGone = fmt.Errorf("%w: it is gone", ErrUneditable)
	// ErrPrivate is the ErrGone of a message that Discord has shown to one person alone.
	ErrPrivate = fmt.Errorf("%w: it is private", ErrGone)
	// ErrUntaken is the ErrUneditable of a message that is there, but whose token
	// shows that Discord never took the reply that was to update it.
	ErrUntaken = fmt.Errorf("%w: its last update was not taken", ErrUneditable)
)

// A Location is the two ways to a message that the bot has posted.
type Location struct {
	Token   string // of an interaction whose reply it is, under 15 minutes old; or empty
	Channel int64  // or 0 where the bot itself is not, so that no call is spent on it
	Message int64  // or 0
	// FollowUp says that the message was posted after the interaction's reply, and is not the reply itself.
	FollowUp bool
}

// byToken returns how the token's routes name the message.
func (at Location) byToken() string {
	if at.FollowUp {
		return formatID(at.Message)
	}
	return "@original"
}

// Edit replaces a message that nobody has just clicked. It tries the token,
// which Discord documents, and then the channel, which is only reported to
// work. It keeps at up to date: a dead token is cleared, never to be used again,
// and the message's ID is filled in.
//
// It tries once. After any error but ErrUneditable, come back no sooner than
// [RetryAfter].
func (b *Bot) Edit(ctx context.Context, at *Location, m *Message) error {
	_, err := b.reach(ctx, at, "editing a message", b.editByToken(*at, m), func(s *discordgo.Session) (*discordgo.Message, error) {
		edit := editOf(m)
		return s.ChannelMessageEditComplex(&discordgo.MessageEdit{
			Channel: formatID(at.Channel), ID: formatID(at.Message),
			Content: edit.Content, Components: edit.Components, Embeds: edit.Embeds, AllowedMentions: edit.AllowedMentions,
		})
	})
	return err
}

// Read returns the text that a public message has now. It reaches the message as
// [Bot.Edit] does, but the channel also asks for Read Message History, so
// ErrUneditable from Read does not prove that an edit would fail.
func (b *Bot) Read(ctx context.Context, at *Location) (string, error) {
	found, err := b.reach(ctx, at, "reading a message",
		func(s *discordgo.Session) (*discordgo.Message, error) {
			return s.WebhookMessage(formatID(b.id), at.Token, at.byToken())
		},
		func(s *discordgo.Session) (*discordgo.Message, error) {
			return s.ChannelMessage(formatID(at.Channel), formatID(at.Message))
		})
	if err == nil && found.Flags&discordgo.MessageFlagsEphemeral != 0 {
		return "", ErrPrivate
	}
	return found.Content, err
}

// FollowUp posts a message after the reply to the interaction that token belongs
// to, and returns its ID. A failure may have posted it, so it must not be tried again.
func (b *Bot) FollowUp(ctx context.Context, token string, m *Message) (int64, error) {
	return b.postAfter(ctx, request{doing: "sending a follow-up", tries: 2, once: true, background: true}, token, m)
}

// Delete removes a message that [Bot.FollowUp] has posted. It reaches the message as [Bot.Edit] does.
func (b *Bot) Delete(ctx context.Context, at *Location) error {
	_, err := b.reach(ctx, at, "deleting a message",
		func(s *discordgo.Session) (*discordgo.Message, error) {
			return new(discordgo.Message), s.FollowupMessageDelete(b.handle(0, at.Token), formatID(at.Message))
		},
		func(s *discordgo.Session) (*discordgo.Message, error) {
			return new(discordgo.Message), s.ChannelMessageDelete(formatID(at.Channel), formatID(at.Message))
		})
	return err
}

// A messageCall is a call that is answered with a message.
type messageCall func(*discordgo.Session) (*discordgo.Message, error)

// fetchMessage returns an empty message with any error.
func (b *Bot) fetchMessage(ctx context.Context, r request, call messageCall) (found *discordgo.Message, err error) {
	err = b.rest.do(ctx, r, func(s *discordgo.Session) (err error) {
		found, err = call(s)
		return err
	})
	if err != nil {
		return new(discordgo.Message), err
	}
	return found, nil
}

func (b *Bot) editByToken(at Location, m *Message) messageCall {
	return func(s *discordgo.Session) (*discordgo.Message, error) {
		return s.WebhookMessageEdit(formatID(b.id), at.Token, at.byToken(), editOf(m))
	}
}

// editOf leaves out the parts that m lacks. discordgo would send null for them, which Discord has been known to ignore.
func editOf(m *Message) *discordgo.WebhookEdit {
	edit := &discordgo.WebhookEdit{Content: &m.Content, AllowedMentions: m.AllowedMentions}
	if m.Components != nil {
		edit.Components = &m.Components
	}
	if m.Embeds != nil {
		edit.Embeds = &m.Embeds
	}
	return edit
}

func (b *Bot) reach(ctx context.Context, at *Location, doing string, byToken, byChannel messageCall) (found *discordgo.Message, err error) {
	r, verdict := request{doing: doing, tries: 1, background: true}, ErrUneditable
	found = new(discordgo.Message)
	if at.Token != "" {
		if found, err = b.fetchMessage(ctx, r, byToken); !isFinal(err) {
			at.Message = cmp.Or(parseID(found.ID), at.Message)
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
	if at.Message == 0 || at.Channel == 0 {
		return found, verdict
	}
	r.asBot, r.channel = true, at.Channel
	if found, err = b.fetchMessage(ctx, r, byChannel); !isFinal(err) {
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

// Find asks Discord for the ID of the message that an interaction was answered
// with. It fails with ErrUneditable if the token leads to none.
func (b *Bot) Find(ctx context.Context, token string) (int64, error) {
	at := Location{Token: token}
	_, err := b.Read(ctx, &at)
	return at.Message, err
}
