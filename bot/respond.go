package bot

import (
	"github.com/bwmarrin/discordgo"
)

// A response is an interaction's first response: a reply, or a deferral.
type response struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *Message                          `json:"data,omitempty"`

	needsID bool // the receipt should have the ID of the message that the response posts
}

func (r response) isDeferral() bool {
	return r.Type == discordgo.InteractionResponseDeferredMessageUpdate ||
		r.Type == discordgo.InteractionResponseDeferredChannelMessageWithSource
}

// firstResponse returns the response that delivers a reply.
func firstResponse(in *Interaction, reply Reply) response {
	switch reply.As {
	case Whisper:
		return response{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: privateCopy(reply.Message)}
	case Update:
		return response{Type: discordgo.InteractionResponseUpdateMessage, Data: reply.Message}
	case Modal:
		return response{Type: discordgo.InteractionResponseModal, Data: withOpeningID(reply.Message, in.ID)}
	default:
		return response{
			Type:    discordgo.InteractionResponseChannelMessageWithSource,
			Data:    reply.Message,
			needsID: reply.Delivered != nil,
		}
	}
}

// deferral returns the response that asks Discord to wait for the reply.
func deferral(h *Handler, in *Interaction) response {
	const thinking = discordgo.InteractionResponseDeferredChannelMessageWithSource
	switch deferredAs(h, in) {
	case Update:
		return response{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	case Whisper:
		return response{Type: thinking, Data: privateCopy(&Message{})}
	default:
		return response{Type: thinking}
	}
}

// deferredAs returns the Delivery that an interaction's deferral prepares for. It has to be chosen before the reply
// is known.
//
// A click's deferral leaves the clicked message as it is, ready for an Update. A command's deferral posts a
// placeholder that says "thinking", and whether that is public or private cannot be changed afterwards.
func deferredAs(h *Handler, in *Interaction) Delivery {
	if in.Message != 0 {
		return Update
	}
	for _, command := range h.Commands {
		if command.Definition.Name == in.Name && !command.Private {
			return Post
		}
	}
	return Whisper
}

// privateCopy returns a copy of m that only the interaction's user will see.
func privateCopy(m *Message) *Message {
	private := *m
	private.Flags |= discordgo.MessageFlagsEphemeral
	return &private
}
