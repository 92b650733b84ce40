package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// lateTries is as many as fit in lateLimit, with their pauses.
const lateTries = 6

// errAnswered means that another delivery of the same interaction responded first.
var errAnswered = errors.New("the interaction was answered already")

// A response is the body of an interaction's callback.
type response struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *body                             `json:"data,omitempty"`

	wantsID bool // of the message that it posts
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
		return response{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: bodyOf(private(reply.Message))}
	case Update:
		return response{Type: discordgo.InteractionResponseUpdateMessage, Data: bodyOf(reply.Message)}
	case Modal:
		return response{Type: discordgo.InteractionResponseModal, Data: bodyOf(reply.Message)}
	default:
		return response{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: bodyOf(reply.Message), wantsID: reply.Delivered != nil}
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
		return response{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource, Data: bodyOf(private(&Message{}))}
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
			Posted int64 `json:"response_message_id,string"`
		} `json:"interaction"`
	}
	call := request{
		doing: "responding", method: http.MethodPost, body: r, tries: 3,
		path: fmt.Sprintf("/interactions/%d/%s/callback", in.ID, url.PathEscape(in.Token)),
	}
	if r.wantsID {
		call.path += "?with_response=true"
	}
	err := b.rest.do(ctx, call, &answer)
	if refusal, ok := errors.AsType[*apiError](err); ok && refusal.Code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		if refusal.retried {
			return 0, nil // the earlier try arrived after all
		}
		return 0, errAnswered
	}
	return answer.Interaction.Posted, err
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
		id, err := b.fillPlaceholder(ctx, in, reply.Message)
		return Location{Token: in.Token, Channel: in.Channel, Message: id}, err
	case shown != Update:
		// A refusal must not be left in public, nor take the placeholder's place.
		b.report(in, "removing a placeholder", b.rest.do(ctx, b.onPlaceholder(in, http.MethodDelete, nil), nil))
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

func (b *Bot) fillPlaceholder(ctx context.Context, in *Interaction, m *Message) (int64, error) {
	var filled sent
	if err := b.rest.do(ctx, b.onPlaceholder(in, http.MethodPatch, bodyOf(m)), &filled); err != nil {
		return 0, err
	}
	if mentions := m.AllowedMentions; mentions != nil && len(mentions.Users) > 0 {
		// The message became an edit, which notifies nobody.
		_, err := b.followUp(ctx, in, &Message{Content: "<@" + strings.Join(mentions.Users, "> <@") + ">", AllowedMentions: mentions})
		b.report(in, "pinging after a deferral", err)
	}
	return filled.ID, nil
}

func (b *Bot) followUp(ctx context.Context, in *Interaction, m *Message) (int64, error) {
	var posted sent
	err := b.rest.do(ctx, request{
		doing: "sending a follow-up", method: http.MethodPost, path: b.webhook(in.Token), body: bodyOf(m),
		tries: lateTries, once: true, young: true,
	}, &posted)
	return posted.ID, err
}

// sent is a message as Discord returns it.
type sent struct {
	ID      int64                  `json:"id,string"`
	Content string                 `json:"content"`
	Flags   discordgo.MessageFlags `json:"flags"`
}

func (b *Bot) webhook(token string) string {
	return fmt.Sprintf("/webhooks/%d/%s", b.id, url.PathEscape(token))
}

// original is the path of the message that an interaction was answered with.
func (b *Bot) original(token string) string { return b.webhook(token) + "/messages/@original" }

// onPlaceholder is a request on the message of an interaction that was deferred.
func (b *Bot) onPlaceholder(in *Interaction, method string, m any) request {
	return request{doing: "changing a deferred reply", method: method, path: b.original(in.Token), body: m, tries: lateTries, young: true}
}
