package bot

import (
	"cmp"

	"github.com/bwmarrin/discordgo"
)

// discordgo's rows and buttons each have a MarshalJSON method, only to add their type. encoding/json checks and copies
// what such a method returns, so a board's buttons would be gone over three times. The types in this file have the
// same JSON and no such method.

type (
	wireResponse struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data *wireMessage                      `json:"data,omitempty"`
	}
	wireMessage struct {
		*Message
		Components []any `json:"components"` // hides the field of Message
	}
	wireRow struct {
		Components []any                   `json:"components"`
		Type       discordgo.ComponentType `json:"type"`
	}
	wireButton struct {
		buttonFields
		Type discordgo.ComponentType `json:"type"`
	}
	// buttonFields is a Button without its methods.
	buttonFields discordgo.Button
)

// wire returns the value whose JSON is the body of r.
func (r response) wire() wireResponse {
	if r.Data == nil {
		return wireResponse{Type: r.Type}
	}
	data := &wireMessage{Message: r.Data, Components: wireComponents(r.Data.Components)}
	return wireResponse{Type: r.Type, Data: data}
}

// wireComponents replaces the rows and buttons among components. Other kinds are rare, and encode themselves.
func wireComponents(components []discordgo.MessageComponent) []any {
	if components == nil {
		return nil // Discord tells null from an empty list
	}
	wire := make([]any, len(components))
	for i, component := range components {
		switch c := component.(type) {
		case discordgo.ActionsRow:
			wire[i] = wireRow{Components: wireComponents(c.Components), Type: c.Type()}
		case discordgo.Button:
			c.Style = cmp.Or(c.Style, discordgo.PrimaryButton) // as discordgo does
			wire[i] = wireButton{buttonFields: buttonFields(c), Type: c.Type()}
		default:
			wire[i] = c
		}
	}
	return wire
}
