package main

import (
	_ "unsafe" // for go:linkname

	"github.com/bwmarrin/discordgo"
)

// typedEvents is discordgo's own table of the gateway events that it decodes. It has no
// setting for that, so the table is reached by name, which its fixed version makes safe.
//
//go:linkname typedEvents github.com/bwmarrin/discordgo.registeredInterfaceProviders
var typedEvents map[string]discordgo.EventInterfaceProvider

// skipTypedInteractions stops discordgo from decoding each interaction into types that the bot
// cannot use, which is a fifth of the CPU of a click. The raw event still arrives. It changes
// the whole process, so it is the program's choice and not that of package bot.
func skipTypedInteractions() { delete(typedEvents, "INTERACTION_CREATE") }
