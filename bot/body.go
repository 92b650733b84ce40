package bot

import "github.com/bwmarrin/discordgo"

// A body is a Message on the wire, without the fields that discordgo always
// sends and that some routes do not have.
type body struct {
	Content         string                            `json:"content,omitempty"`
	Components      []any                             `json:"components,omitzero"`
	Embeds          []*discordgo.MessageEmbed         `json:"embeds,omitzero"`
	AllowedMentions *discordgo.MessageAllowedMentions `json:"allowed_mentions,omitempty"`
	Flags           discordgo.MessageFlags            `json:"flags,omitempty"`
	CustomID        string                            `json:"custom_id,omitempty"`
	Title           string                            `json:"title,omitempty"`
}

func bodyOf(m *Message) *body {
	return &body{
		Content: m.Content, Components: flatten(m.Components), Embeds: m.Embeds, AllowedMentions: m.AllowedMentions,
		Flags: m.Flags, CustomID: m.CustomID, Title: m.Title,
	}
}

type (
	flatRow struct {
		Type       discordgo.ComponentType `json:"type"`
		Components []any                   `json:"components"`
	}
	flatButton struct {
		Type discordgo.ComponentType `json:"type"`
		buttonFields
	}
	buttonFields discordgo.Button // without its methods
)

// flatten lets rows of buttons be encoded in one pass. Through their own
// MarshalJSON methods, every level's output is scanned and copied once more.
func flatten(components []discordgo.MessageComponent) []any {
	if components == nil {
		return nil
	}
	flat := make([]any, len(components))
	for i, component := range components {
		switch c := component.(type) {
		case discordgo.ActionsRow:
			flat[i] = flatRow{c.Type(), flatten(c.Components)}
		case discordgo.Button:
			flat[i] = flatButton{c.Type(), buttonFields(c)}
		default:
			flat[i] = c
		}
	}
	return flat
}
