package render

import (
	"encoding/json"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games/baseball"
	"recess/internal/locale"
)

// NumberForm asks for the number that control needs: a guess, or a secret. It
// lists the innings so far, since on a phone it covers the board.
func (s Screen) NumberForm(control Control, rule baseball.Rule, innings []baseball.Inning) *Message {
	title := locale.GuessTitle
	if control.Action == Secret {
		title = locale.SecretTitle
	}
	var parts row
	if len(innings) > 0 {
		earlier := make(lines, len(innings))
		for i, inning := range innings {
			earlier[i] = s.inningLine(i, inning)
		}
		parts = row{textDisplay(strings.Join(earlier, "\n"))}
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
