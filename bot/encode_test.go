package bot

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestAResponseIsEncodedAsDiscordgoWouldEncodeIt(t *testing.T) {
	decoded := func(v any) (tree any) {
		encoded, err := json.Marshal(v)
		if err != nil || json.Unmarshal(encoded, &tree) != nil {
			t.Fatal(err)
		}
		return tree
	}
	row := func(components ...discordgo.MessageComponent) discordgo.MessageComponent {
		return discordgo.ActionsRow{Components: components}
	}
	for _, m := range []*Message{nil, {}, {Components: []discordgo.MessageComponent{}}, {Content: "a", Flags: 64, Components: []discordgo.MessageComponent{
		row(discordgo.Button{Label: "1", Style: 2, CustomID: "x", Disabled: true, Emoji: &discordgo.ComponentEmoji{Name: "⏳"}}, discordgo.Button{Label: "no style"}),
		row(discordgo.SelectMenu{CustomID: "y"}), &discordgo.ActionsRow{},
	}}} {
		if got, want := decoded(response{Type: 7, Data: m}.wire()), decoded(discordgo.InteractionResponse{Type: 7, Data: m}); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	}
}
