package main

import (
	"fmt"
	"strconv"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// Ops 7 and 11 leave a goroutine of discordgo's deadlocked for good, which stops fake time. So this runs in real time.
func TestSomethingElseInPlaceOfREADY(t *testing.T) {
	t.Parallel()
	for _, op := range []int{fakediscord.OpReconnect, fakediscord.OpInvalidSession, fakediscord.OpHeartbeatAck} {
		t.Run(fmt.Sprint("op ", op), func(t *testing.T) {
			tb := bareHost(t)
			tb.InterruptHandshakes(op)
			tb.spawn()
			tb.Play(tb.Challenge(), 1)
			Want(tb.Table, "identifies", tb.Identifies(), 2)
		})
	}
}

func TestAFatalCloseCodeExitsWithItsMeaning(t *testing.T) {
	t.Parallel()
	for code, meaning := range map[int]string{4004: "DISCORD_TOKEN", 4011: "sharding required", 4014: "disallowed intents"} {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			tb := bareHost(t)
			bot := tb.spawn()
			tb.CloseGateway(code)
			tb.exits(bot, 1, strconv.Itoa(code), meaning)
		})
	}
}

func TestARequestToReconnectInPlaceOfRESUMED(t *testing.T) {
	tb := newHost(t)
	m := tb.Play(tb.Challenge(), 1)
	tb.InterruptHandshakes(fakediscord.OpReconnect)
	tb.CloseGateway(0)
	tb.Eventually("the bot is back", tb.Connected)
	tb.Play(m, 2)
	Want(tb.Table, "identifies", tb.Identifies(), 2)
}
