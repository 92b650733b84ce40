package render

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"recess/games/baseball"
	"recess/internal/locale"
)

// NumberForm asks for the number that control needs: a guess, or a secret. It
// lists the innings so far, and any marks from Notes, since on a phone it covers the board.
func (s Screen) NumberForm(control Control, rule baseball.Rule, innings []baseball.Inning) *Message {
	title := locale.GuessTitle
	if control.Action == Secret {
		title = locale.SecretTitle
	}
	var earlier lines
	for i, inning := range innings {
		earlier = append(earlier, s.inningLine(i, inning))
	}
	if control.Action == NotesGuess {
		earlier = append(earlier, s.marked(baseball.NotesOfCode(control.Arg2)))
	}
	number := field{
		id: "number", label: s.rule(rule), hint: s.say(locale.ForExample, example(rule)), maxLength: baseball.MaxTyped,
	}
	return form(control, s.say(title), earlier, number)
}

// form is a modal with one field, under any text.
func form(control Control, title string, text lines, input field) *Message {
	var parts row
	if joined := joinSome(text, "\n"); joined != "" {
		parts = row{textDisplay(joined)}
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

// A field is a required line of text in a form: Discord's Label, with a Text Input in it.
// An input in a row is deprecated, and the documentation shows none beside a textDisplay.
type field struct {
	id, label, hint string
	maxLength       int
}

func (field) Type() discordgo.ComponentType { return 18 }

func (f field) MarshalJSON() ([]byte, error) {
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
	}{f.Type(), f.label, input{discordgo.TextInputComponent, f.id, discordgo.TextInputShort, f.hint, true, f.maxLength}})
}
