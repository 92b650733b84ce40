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
		earlier = append(earlier, s.marked(baseball.NotesOfCode(control.Position)))
	}
	var parts row
	if text := joinSome(earlier, "\n"); text != "" {
		parts = row{textDisplay(text)}
	}
	return &Message{CustomID: control.String(), Title: s.say(title), Components: append(parts, discordgo.ActionsRow{Components: row{
		discordgo.TextInput{
			CustomID: "number", Label: s.rule(rule), Placeholder: s.say(locale.ForExample, example(rule)),
			Style: discordgo.TextInputShort, Required: true, MaxLength: baseball.MaxTyped,
		},
	}})}
}

// A textDisplay is plain text in a form. discordgo v0.28.1 is older than that component.
type textDisplay string

func (textDisplay) Type() discordgo.ComponentType { return 10 }

func (t textDisplay) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Type    discordgo.ComponentType `json:"type"`
		Content string                  `json:"content"`
	}{t.Type(), string(t)})
}
