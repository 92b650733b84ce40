package bot

import (
	"cmp"
	"context"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
)

// A Location says how to reach a message that the bot has posted. There are two routes: an interaction's token, which
// Discord documents, and the channel with the bot token, which is only reported to work. The token is used if it is set.
type Location struct {
	Token   string // of the interaction that the message answered, if that is under 15 minutes old; or empty
	Channel int64  // 0 if the bot itself is not in that place, so that no call is spent on the channel
	Message int64  // 0 if it is not known
	// FollowUp says that the message was posted after the interaction's reply, and is not the reply itself.
	FollowUp bool
}

// webhookMessageID returns how the token's routes name the message.
func (at Location) webhookMessageID() string {
	if at.FollowUp {
		return formatID(at.Message)
	}
	return "@original"
}

// Edit replaces a message that nobody has just clicked, and fills in at.Message.
// It tries once. Unless the outcome is final it may be called again, no sooner than [RetryAfter].
func (b *Bot) Edit(ctx context.Context, at *Location, m *Message) error {
	_, err := b.callAt(ctx, at, "editing a message", b.editByToken(*at, m), editByChannel(*at, m))
	return err
}

// Shown is what a message has on it.
type Shown struct {
	Text    string
	Buttons []string // their custom IDs
}

// Read returns what a public message shows now. It uses and updates at as [Bot.Edit] does.
//
// To read through the channel, the bot also needs Read Message History. So NoAccess from Read does not prove
// that an edit would fail.
func (b *Bot) Read(ctx context.Context, at *Location) (Shown, error) {
	byToken := func(s *discordgo.Session) (*discordgo.Message, error) {
		return s.WebhookMessage(formatID(b.applicationID), at.Token, at.webhookMessageID())
	}
	byChannel := func(s *discordgo.Session) (*discordgo.Message, error) {
		return s.ChannelMessage(formatID(at.Channel), formatID(at.Message))
	}
	message, err := b.callAt(ctx, at, "reading a message", byToken, byChannel)
	if err != nil {
		return Shown{}, err
	}
	if message.Flags&discordgo.MessageFlagsEphemeral != 0 {
		return Shown{}, errPrivate
	}
	return Shown{Text: message.Content, Buttons: buttonIDs(message.Components)}, nil
}

func buttonIDs(components []discordgo.MessageComponent) (ids []string) {
	for _, c := range components {
		switch c := c.(type) {
		case *discordgo.ActionsRow:
			ids = append(ids, buttonIDs(c.Components)...)
		case *discordgo.Button:
			ids = append(ids, c.CustomID)
		}
	}
	return ids
}

// FollowUp posts a message after the reply to the interaction that token belongs to, and returns the message's ID.
// It must not be called again after an error, because the message may have been posted all the same.
func (b *Bot) FollowUp(ctx context.Context, token string, m *Message) (int64, error) {
	request := rest.Request{Action: "sending a follow-up", Tries: 2, NotIdempotent: true, Background: true}
	return b.postFollowUp(ctx, request, token, m)
}

// Delete deletes a reply or a follow-up. It uses and updates at as [Bot.Edit] does.
func (b *Bot) Delete(ctx context.Context, at *Location) error {
	empty := new(discordgo.Message) // Discord returns no message for a deletion
	byToken := func(s *discordgo.Session) (*discordgo.Message, error) {
		return empty, s.FollowupMessageDelete(b.interactionWithToken(at.Token), at.webhookMessageID())
	}
	byChannel := func(s *discordgo.Session) (*discordgo.Message, error) {
		return empty, s.ChannelMessageDelete(formatID(at.Channel), formatID(at.Message))
	}
	_, err := b.callAt(ctx, at, "deleting a message", byToken, byChannel)
	return err
}

// A messageCall is a REST call that returns a message.
type messageCall func(*discordgo.Session) (*discordgo.Message, error)

// callAt makes the call byToken if at has a token, and else the call byChannel.
func (b *Bot) callAt(
	ctx context.Context, at *Location, action string, byToken, byChannel messageCall,
) (*discordgo.Message, error) {
	request := rest.Request{Action: action, Tries: 1, Background: true}
	if at.Token == "" {
		if at.Message == 0 || at.Channel == 0 {
			return nil, errNoRoute
		}
		request.AsBot, request.Bucket = true, at.Channel
		return b.doMessageCall(ctx, request, byChannel)
	}
	message, err := b.doMessageCall(ctx, request, byToken)
	switch {
	case err == nil:
		at.Message = cmp.Or(parseID(message.ID), at.Message)
	case rest.Code(err) == discordgo.ErrCodeUnknownWebhook && at.Message != 0:
		err = outcomeError{err, Untaken}
	}
	return message, err
}

// doMessageCall is [rest.Client.Do] for a call that returns a message.
func (b *Bot) doMessageCall(ctx context.Context, request rest.Request, call messageCall) (*discordgo.Message, error) {
	var message *discordgo.Message
	err := b.rest.Do(ctx, request, func(s *discordgo.Session) (err error) {
		message, err = call(s)
		return err
	})
	if request.Background { // the failure of a reply is logged with its interaction
		b.logRefusal(request.Action, request.Bucket, err)
	}
	if err != nil {
		return nil, err
	}
	return message, nil
}

func (b *Bot) editByToken(at Location, m *Message) messageCall {
	return func(s *discordgo.Session) (*discordgo.Message, error) {
		return s.WebhookMessageEdit(formatID(b.applicationID), at.Token, at.webhookMessageID(), webhookEdit(m))
	}
}

func editByChannel(at Location, m *Message) messageCall {
	return func(s *discordgo.Session) (*discordgo.Message, error) {
		edit := webhookEdit(m)
		return s.ChannelMessageEditComplex(&discordgo.MessageEdit{
			Channel:         formatID(at.Channel),
			ID:              formatID(at.Message),
			Content:         edit.Content,
			Components:      edit.Components,
			Embeds:          edit.Embeds,
			AllowedMentions: edit.AllowedMentions,
		})
	}
}

// webhookEdit returns the edit that turns a message into m. It leaves out the parts that are nil in m. discordgo
// would otherwise send null for them, which Discord has been known to ignore.
func webhookEdit(m *Message) *discordgo.WebhookEdit {
	edit := &discordgo.WebhookEdit{Content: &m.Content, AllowedMentions: m.AllowedMentions}
	if m.Components != nil {
		edit.Components = &m.Components
	}
	if m.Embeds != nil {
		edit.Embeds = &m.Embeds
	}
	return edit
}

// postFollowUp posts m with an interaction's token, and returns the new message's ID.
func (b *Bot) postFollowUp(ctx context.Context, request rest.Request, token string, m *Message) (int64, error) {
	posted, err := b.doMessageCall(ctx, request, func(s *discordgo.Session) (*discordgo.Message, error) {
		const returnMessage = true
		return s.FollowupMessageCreate(b.interactionWithToken(token), returnMessage, &discordgo.WebhookParams{
			Content:         m.Content,
			Components:      m.Components,
			Embeds:          m.Embeds,
			AllowedMentions: m.AllowedMentions,
			Flags:           m.Flags,
		})
	})
	if err != nil {
		return 0, err
	}
	return parseID(posted.ID), nil
}

// interactionWithToken returns as much of an interaction as discordgo needs for the token's routes.
func (b *Bot) interactionWithToken(token string) *discordgo.Interaction {
	return &discordgo.Interaction{AppID: formatID(b.applicationID), Token: token}
}
