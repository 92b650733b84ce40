package bot

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestAResponseHasTheJSONThatDiscordgoWouldGiveIt(t *testing.T) {
	type parts = []discordgo.MessageComponent
	for name, message := range map[string]*Message{
		"no message":         nil,
		"nil components":     {Content: "<hello>", Flags: discordgo.MessageFlagsEphemeral},
		"emptied components": {Components: parts{}},
		"every kind": {Components: parts{
			discordgo.ActionsRow{Components: parts{
				discordgo.Button{Label: "no style", CustomID: "a"},
				discordgo.Button{Style: discordgo.LinkButton, URL: "https://example.com", Disabled: true},
				&discordgo.Button{Emoji: &discordgo.ComponentEmoji{Name: "🎲"}, CustomID: "b"},
			}},
			discordgo.ActionsRow{Components: parts{discordgo.SelectMenu{CustomID: "c"}}},
			&discordgo.ActionsRow{Components: parts{discordgo.TextInput{CustomID: "d"}}},
		}},
	} {
		const update = discordgo.InteractionResponseUpdateMessage
		got := asJSON(t, response{Type: update, Data: message}.wire())
		want := asJSON(t, discordgo.InteractionResponse{Type: update, Data: message})
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// asJSON encodes value and decodes it again, so that the order of its fields does not count.
func asJSON(t *testing.T, value any) (decoded any) {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}
