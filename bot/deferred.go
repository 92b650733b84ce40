package bot

import (
	"context"
	"errors"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
)

// lateTries is as many tries as fit in lateTimeout, with the waits between them.
const lateTries = 6

// The requests that are made just after an interaction's first response.
var (
	deferredReplyRequest = rest.Request{Action: "changing a deferred reply", Tries: lateTries, FreshToken: true}
	replyFollowUpRequest = rest.Request{
		Action: "sending a follow-up", Tries: lateTries, FreshToken: true, NotIdempotent: true,
	}
)

var errDeferredModal = errors.New("a form cannot follow a deferral")

// deliverDeferred sends a reply after its interaction was deferred, and returns where the reply appeared.
//
// A reply of the kind that the deferral prepared for is sent as an edit. Any other reply is posted as a follow-up.
func (b *Bot) deliverDeferred(e *exchange, reply Reply) (Location, error) {
	h, in := e.handler, e.Interaction
	if reply.As == Modal {
		_, err := b.deliverDeferred(e, Reply{As: Whisper, Message: h.Apology(in)})
		return Location{}, errors.Join(errDeferredModal, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lateTimeout)
	defer cancel()

	prepared := deferredAs(h, in)
	if reply.As == prepared {
		id, err := b.deliverAsEdit(ctx, e, reply)
		return Location{Token: in.Token, Channel: in.Channel, Message: id}, err
	}
	if reply.As == Post && !e.mayPost(reply) {
		return Location{}, errPreempted
	}
	if prepared != Update {
		// Delete the placeholder first. Otherwise the follow-up would replace it and inherit its visibility, which
		// could show a private reply to everyone.
		err := b.deletePlaceholder(ctx, in)
		b.logFailure(in, "removing a placeholder", err)
	}
	id, err := b.deliverAsFollowUp(ctx, in, reply)
	return Location{Channel: in.Channel, Message: id}, err
}

// deliverAsEdit puts a reply in place of the placeholder or the clicked message, and returns that message's ID.
func (b *Bot) deliverAsEdit(ctx context.Context, e *exchange, reply Reply) (int64, error) {
	in := e.Interaction
	edited, err := b.doMessageCall(ctx, deferredReplyRequest, b.editByToken(Location{Token: in.Token}, reply.Message))
	if err != nil {
		return 0, err
	}
	id := parseID(edited.ID)
	if reply.As == Update && id != in.Message {
		return 0, errPreempted // the token leads to a new message, which answered another delivery
	}
	// A new message would have notified the users that it mentions, but an edit notifies nobody. Ping them separately.
	mentions := reply.Message.AllowedMentions
	if reply.As != Update && mentions != nil && len(mentions.Users) > 0 && e.mayPost(reply) {
		ping := &Message{Content: "<@" + strings.Join(mentions.Users, "> <@") + ">", AllowedMentions: mentions}
		_, err := b.postFollowUp(ctx, replyFollowUpRequest, in.Token, ping)
		b.logFailure(in, "pinging after a deferral", err)
	}
	return id, nil
}

// deliverAsFollowUp posts a reply as a new message, and returns its ID.
func (b *Bot) deliverAsFollowUp(ctx context.Context, in *Interaction, reply Reply) (int64, error) {
	message := reply.Message
	if reply.As == Whisper {
		message = privateCopy(message)
	}
	return b.postFollowUp(ctx, replyFollowUpRequest, in.Token, message)
}

func (b *Bot) deletePlaceholder(ctx context.Context, in *Interaction) error {
	return b.rest.Do(ctx, deferredReplyRequest, func(s *discordgo.Session) error {
		return s.InteractionResponseDelete(b.interactionWithToken(in.Token))
	})
}
