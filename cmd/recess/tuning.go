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

// tune makes the two savings that change the whole process, and so are no package's to make.
func tune() {
	// discordgo would decode each interaction into types that the bot cannot
	// use, for a fifth of the CPU of a click. The raw event still arrives.
	delete(typedEvents, "INTERACTION_CREATE")
	// The heap is so small that it would be collected several times a second. A higher
	// GOGC mends that too, but costs tens of MiB in a crowd.
	ballast = make([]byte, 4<<20)
}

// ballast counts towards the size of the heap. It is never touched, so it takes no memory.
var ballast []byte //nolint:unused // holding it is its use
