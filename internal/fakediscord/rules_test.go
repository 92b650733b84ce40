package fakediscord

import (
	"slices"
	"strings"
	"testing"
)

// The other tests lean on these rules, so each must be able to fail.
func TestWhatDiscordRejectsIsRejected(t *testing.T) {
	button := func(id string) Component { return Component{Type: Button, Style: 1, Label: "b", CustomID: id} }
	row := func(components ...Component) Component { return Component{Type: Row, Components: components} }
	with := func(rows ...Component) error { return checkMessage(Message{Rows: rows}) }
	menu := Component{Type: Menu, CustomID: "m", Options: []MenuOption{{Label: "a", Value: "a"}}}
	if err := with(row(button("1"), button("2")), row(menu)); err != nil {
		t.Errorf("a sound message: %v", err)
	}

	for name, err := range map[string]error{
		"an empty message":     with(),
		"long content":         checkMessage(Message{Content: strings.Repeat("가", 2001)}),
		"long embeds":          checkMessage(Message{Embeds: slices.Repeat([]Embed{{Description: strings.Repeat("a", 4000)}}, 2)}),
		"six rows":             with(row(button("1")), row(button("2")), row(button("3")), row(button("4")), row(button("5")), row(button("6"))),
		"six buttons":          with(row(button("1"), button("2"), button("3"), button("4"), button("5"), button("6"))),
		"an empty row":         with(row()),
		"a repeated custom_id": with(row(button("1")), row(button("1"))),
		"a long custom_id":     with(row(button(strings.Repeat("a", 101)))),
		"a nameless emoji":     with(row(Component{Type: Button, Style: 1, CustomID: "1", Emoji: &Emoji{}})),
		"a menu in company":    with(row(menu, button("1"))),
		"an empty menu":        with(row(Component{Type: Menu, CustomID: "m"})),
		"a repeated value":     checkOptions(slices.Repeat(menu.Options, 2)),
		"a button in a modal":  checkModal(Modal{CustomID: "m", Title: "t", Rows: []Component{row(button("1"))}}),
		"a capital in a name":  checkCommands([]Command{{Name: "Help", Description: "d"}}, 100),
		"a space in Korean":    checkCommands([]Command{{Name: "help", Description: "d", Names: map[string]string{"ko": "도움 말"}}}, 100),
		"no description":       checkCommands([]Command{{Name: "help"}}, 100),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
