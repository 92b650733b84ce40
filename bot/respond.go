package bot

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// lateTries is as many as fit in lateLimit, with their pauses.
const lateTries = 6

// errAnswered means that another delivery of the same interaction responded first.
var errAnswered = errors.New("the interaction was answered already")

// errHidden means that Discord took a Post, but made it private.
var errHidden = errors.New("the reply was shown to its user alone")

// A response is an interaction's first.
type response struct {
	Type    discordgo.InteractionResponseType `json:"type"`
	Data    *Message                          `json:"data,omitempty"`
	wantsID bool                              // of the message that it posts
}

func (r response) defers() bool {
	return r.Type == discordgo.InteractionResponseDeferredMessageUpdate ||
		r.Type == discordgo.InteractionResponseDeferredChannelMessageWithSource
}

func private(m *Message) *Message {
	hidden := *m
	hidden.Flags |= discordgo.MessageFlagsEphemeral
	return &hidden
}

func firstResponse(reply Reply) response {
	switch reply.As {
	case Whisper:
		return response{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: private(reply.Message)}
	case Update:
		return response{Type: discordgo.InteractionResponseUpdateMessage, Data: reply.Message}
	case Modal:
		return response{Type: discordgo.InteractionResponseModal, Data: reply.Message}
	default:
		return response{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: reply.Message, wantsID: reply.Delivered != nil}
	}
}

// placeholder says how a deferral shows: a command gets a "thinking" message,
// public or private for good, and a click leaves its own message as it is.
func placeholder(h *Handler, in *Interaction) Delivery {
	switch {
	case in.Message != 0:
		return Update
	case slices.ContainsFunc(h.Commands, func(c Command) bool { return c.Definition.Name == in.Name && !c.Private }):
		return Post
	}
	return Whisper
}

func deferral(h *Handler, in *Interaction) response {
	switch placeholder(h, in) {
	case Update:
		return response{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	case Whisper:
		return response{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource, Data: private(&Message{})}
	default:
		return response{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	}
}

// callback is the gateway's responder.
func (b *Bot) callback(in *Interaction, r response) (int64, error) {
	// Discord's answer may come after its window, though ours was in time.
	ctx, cancel := context.WithDeadline(context.Background(), in.received.Add(ResponseWindow+time.Second))
	defer cancel()
	var answer struct {
		Interaction struct {
			Posted  string `json:"response_message_id"`
			Private bool   `json:"response_message_ephemeral"`
		} `json:"interaction"`
	}
	endpoint := discordgo.EndpointInteractionResponse(formatID(in.ID), in.Token)
	if r.wantsID {
		endpoint += "?with_response=true"
	}
	err := b.rest.do(ctx, request{doing: "responding", tries: 3}, fetch(http.MethodPost, endpoint, &r, &answer))
	if refusal, ok := errors.AsType[*apiError](err); ok && refusal.Code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		if refusal.retried {
			return 0, nil // the earlier try arrived after all
		}
		return 0, errAnswered
	}
	if answer.Interaction.Private {
		return 0, errHidden
	}
	return parseID(answer.Interaction.Posted), err
}

var errLateModal = errors.New("a form cannot follow a deferral")

// deliverLate sends a reply that was deferred, and returns where it appeared.
func (b *Bot) deliverLate(h *Handler, in *Interaction, reply Reply) (Location, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lateLimit)
	defer cancel()
	shown := placeholder(h, in)
	switch {
	case reply.As == Modal:
		_, err := b.deliverLate(h, in, Reply{As: Whisper, Message: h.Apology(in)})
		return Location{}, errors.Join(errLateModal, err)
	case reply.As == shown:
		id, err := b.fillPlaceholder(ctx, in, reply)
		return Location{Token: in.Token, Channel: in.Channel, Message: id}, err
	case shown != Update:
		// A refusal must not be left in public, nor take the placeholder's place.
		b.report(in, "removing a placeholder", b.rest.do(ctx, onPlaceholder, func(s *discordgo.Session) error {
			return s.InteractionResponseDelete(b.handle(in.ID, in.Token))
		}))
	}
	if reply.As == Whisper {
		reply.Message = private(reply.Message)
	}
	id, err := b.followUp(ctx, in, reply.Message)
	if reply.FollowedUp != nil {
		b.report(in, "noting a follow-up", withinLateLimit(func(ctx context.Context) error { return reply.FollowedUp(ctx, id) }))
	}
	return Location{Channel: in.Channel, Message: id}, err
}

func (b *Bot) fillPlaceholder(ctx context.Context, in *Interaction, reply Reply) (int64, error) {
	filled, err := b.fetchMessage(ctx, onPlaceholder, b.editByToken(Location{Token: in.Token}, reply.Message))
	if err != nil {
		return 0, err
	}
	if mentions := reply.Message.AllowedMentions; reply.As != Update && mentions != nil && len(mentions.Users) > 0 {
		// The message became an edit, which notifies nobody.
		_, err := b.followUp(ctx, in, &Message{Content: "<@" + strings.Join(mentions.Users, "> <@") + ">", AllowedMentions: mentions})
		b.report(in, "pinging after a deferral", err)
	}
	return parseID(filled.ID), nil
}

func (b *Bot) followUp(ctx context.Context, in *Interaction, m *Message) (int64, error) {
	return b.postAfter(ctx, request{doing: "sending a follow-up", tries: lateTries, once: true, young: true}, in.Token, m)
}

func (b *Bot) postAfter(ctx context.Context, r request, token string, m *Message) (int64, error) {
	posted, err := b.fetchMessage(ctx, r, func(s *discordgo.Session) (*discordgo.Message, error) {
		return s.FollowupMessageCreate(b.handle(0, token), true, &discordgo.WebhookParams{
			Content: m.Content, Components: m.Components, Embeds: m.Embeds, AllowedMentions: m.AllowedMentions, Flags: m.Flags,
		})
	})
	return parseID(posted.ID), err
}

// onPlaceholder is a request on the message of an interaction that was deferred.
var onPlaceholder = request{doing: "changing a deferred reply", tries: lateTries, young: true}

// handle returns as much of an interaction as discordgo needs to answer it.
func (b *Bot) handle(id int64, token string) *discordgo.Interaction {
	return &discordgo.Interaction{ID: formatID(id), AppID: formatID(b.id), Token: token}
}
