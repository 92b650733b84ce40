package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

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
}

func private(m *Message) *Message {
	hidden := *m
	hidden.Flags |= discordgo.MessageFlagsEphemeral
	return &hidden
}

func firstResponse(reply Reply) response {
	switch reply.As {
	case Whisper:
		return response{discordgo.InteractionResponseChannelMessageWithSource, bodyOf(private(reply.Message))}
	case Update:
		return response{discordgo.InteractionResponseUpdateMessage, bodyOf(reply.Message)}
	case Modal:
		return response{discordgo.InteractionResponseModal, bodyOf(reply.Message)}
	default:
		return response{discordgo.InteractionResponseChannelMessageWithSource, bodyOf(reply.Message)}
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
		return response{discordgo.InteractionResponseDeferredChannelMessageWithSource, bodyOf(private(&Message{}))}
	default:
		return response{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	}
}

// callback is the gateway's responder.
func (b *Bot) callback(in *Interaction, r response) error {
	// Discord's answer may come after its window, though ours was in time.
	ctx, cancel := context.WithDeadline(context.Background(), in.received.Add(responseWindow+responseWindow/3))
	defer cancel()
	err := b.rest.do(ctx, request{
		doing: "responding", method: http.MethodPost, body: r, tries: 3,
		path: fmt.Sprintf("/interactions/%d/%s/callback", in.ID, url.PathEscape(in.Token)),
	}, nil)
	if refusal, ok := errors.AsType[*apiError](err); ok && refusal.Code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		if refusal.retried {
			return nil // the earlier try arrived after all
		}
		return errAnswered
	}
	return err
}

// deliverLate sends a reply that was deferred.
func (b *Bot) deliverLate(h *Handler, in *Interaction, reply Reply) error {
	if reply.As == Modal {
		reply = Reply{As: Whisper, Message: h.Apology(in)}
	}
	return withinLateLimit(func(ctx context.Context) error {
		shown := placeholder(h, in)
		if reply.As == shown {
			return b.fillPlaceholder(ctx, in, reply)
		}
		if shown != Update {
			// A refusal must not be left in public, nor take the placeholder's place.
			b.report(in, "removing a placeholder", b.changePlaceholder(ctx, in, http.MethodDelete, nil))
		}
		if reply.As == Whisper {
			reply.Message = private(reply.Message)
		}
		id, err := b.followUp(ctx, in, reply.Message)
		if reply.FollowedUp != nil {
			b.report(in, "noting a follow-up", withinLateLimit(func(ctx context.Context) error { return reply.FollowedUp(ctx, id) }))
		}
		return err
	})
}

func (b *Bot) fillPlaceholder(ctx context.Context, in *Interaction, reply Reply) error {
	if err := b.changePlaceholder(ctx, in, http.MethodPatch, bodyOf(reply.Message)); err != nil {
		return err
	}
	mentions := reply.Message.AllowedMentions
	if mentions == nil || len(mentions.Users) == 0 {
		return nil
	}
	// The message became an edit, which notifies nobody.
	_, err := b.followUp(ctx, in, &Message{Content: "<@" + strings.Join(mentions.Users, "> <@") + ">", AllowedMentions: mentions})
	return err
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
	ID int64 `json:"id,string"`
}

func (b *Bot) webhook(token string) string {
	return fmt.Sprintf("/webhooks/%d/%s", b.id, url.PathEscape(token))
}

// original is the path of the message that an interaction was answered with.
func (b *Bot) original(token string) string { return b.webhook(token) + "/messages/@original" }

// changePlaceholder edits or deletes the message of an interaction that was deferred.
func (b *Bot) changePlaceholder(ctx context.Context, in *Interaction, method string, m any) error {
	return b.rest.do(ctx, request{
		doing: "changing a deferred reply", method: method, path: b.original(in.Token), body: m, tries: lateTries, young: true,
	}, nil)
}
