package main

import "testing"

// If discordgo's table had another name, typedEvents would be an empty one of our own, and tune would save nothing.
func TestTheTableOfTypedEventsIsDiscordgos(t *testing.T) {
	if typedEvents["INTERACTION_CREATE"] == nil {
		t.Errorf("it has %d events, and no interaction", len(typedEvents))
	}
}
