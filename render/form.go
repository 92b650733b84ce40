package render

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

// Form is a modal with one field, under any text.
func Form(control Control, title string, text Lines, input Field) *Message {
	var parts Row
	if joined := JoinSome(text, "\n"); joined != "" {
		parts = Row{textDisplay(joined)}
	}
	return &Message{CustomID: control.String(), Title: title, Components: append(parts, input)}
}

// discordgo v0.28.1 is older than the two components below, so they write their own JSON.

// A textDisplay is plain text in a form.
type textDisplay string

func (textDisplay) Type() discordgo.ComponentType { return 10 }

func (t textDisplay) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Type    discordgo.ComponentType `json:"type"`
		Content string                  `json:"content"`
	}{t.Type(), string(t)})
}

// A Field is a required line of text in a form: Discord's Label, with a Text Input in it.
// An input in a row is deprecated, and the documentation shows none beside a textDisplay.
type Field struct {
	ID, Label, Hint string
	MaxLength       int
}

// Type is that of a Label.
func (Field) Type() discordgo.ComponentType { return 18 }

// MarshalJSON writes the Label, with its input.
func (f Field) MarshalJSON() ([]byte, error) {
	type input struct {
		Type        discordgo.ComponentType  `json:"type"`
		CustomID    string                   `json:"custom_id"`
		Style       discordgo.TextInputStyle `json:"style"`
		Placeholder string                   `json:"placeholder"`
		Required    bool                     `json:"required"`
		MaxLength   int                      `json:"max_length"`
	}
	return json.Marshal(struct {
		Type  discordgo.ComponentType `json:"type"`
		Label string                  `json:"label"`
		Input input                   `json:"component"`
	}{f.Type(), f.Label, input{discordgo.TextInputComponent, f.ID, discordgo.TextInputShort, f.Hint, true, f.MaxLength}})
}
