package bot

import (
	"testing"

	"github.com/bwmarrin/discordgo"

	"recess/internal/fakediscord"
)

func TestAListIsSentOnlyWhenItDiffers(t *testing.T) {
	for name, change := range map[string]func(*discordgo.ApplicationCommand){
		"nothing":       nil,
		"a description": func(c *discordgo.ApplicationCommand) { c.Description = "Another" },
		"a translation": func(c *discordgo.ApplicationCommand) {
			c.NameLocalizations = &map[discordgo.Locale]string{"ko": "메아리"}
		},
		"an option":       func(c *discordgo.ApplicationCommand) { c.Options[0].Required = true },
		"an option's end": func(c *discordgo.ApplicationCommand) { c.Options = nil },
		"a name":          func(c *discordgo.ApplicationCommand) { c.Name = "repeat" },
	} {
		onRig(t, fakediscord.Options{}, func(r *rig) {
			sent := int64(1)
			if change != nil {
				change(&r.handler.Commands[0].Definition)
				sent++
			}
			for range 2 {
				r.check(r.bot.Register(r.t.Context(), r.handler.Commands, 0))
			}
			want(r, "lists sent after changing "+name, r.Registrations.Load(), sent)
		})
	}
}

func TestATranslationThatEqualsItsDefaultIsSentOnceWhetherDiscordKeepsItOrNot(t *testing.T) {
	for _, kept := range []bool{false, true} {
		onRig(t, fakediscord.Options{KeepsSameTranslations: kept}, func(r *rig) {
			command := &r.handler.Commands[0].Definition
			command.NameLocalizations = &map[discordgo.Locale]string{"de": "echo"}
			command.DescriptionLocalizations = &map[discordgo.Locale]string{"de": "Echo", "fr": "Écho"}
			command.Options[0].DescriptionLocalizations = map[discordgo.Locale]string{"de": "Text"}
			for range 3 {
				r.check(r.bot.Register(r.t.Context(), r.handler.Commands, 0))
			}
			want(r, "lists sent, with the rig's own", r.Registrations.Load(), 2)
		})
	}
}
