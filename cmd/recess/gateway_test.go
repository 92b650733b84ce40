package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/table"
)

func TestTheGatewayComesBackByItself(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fault      func(tb *host)
		identifies int
	}{
		"a dropped connection":   {func(tb *host) { tb.CloseGateway(0) }, 1},
		"an unknown error":       {func(tb *host) { tb.CloseGateway(4000) }, 1},
		"a request to reconnect": {func(tb *host) { tb.SendOp(fakediscord.OpReconnect, false) }, 1},
		"a resumable session":    {func(tb *host) { tb.SendOp(fakediscord.OpInvalidSession, true) }, 1},
		"an invalid session":     {func(tb *host) { tb.SendOp(fakediscord.OpInvalidSession, false) }, 2},
		"a session timed out":    {func(tb *host) { tb.CloseGateway(4009) }, 2},
		"ops 7 and 9 in place of RESUMED": {func(tb *host) {
			tb.InterruptHandshakes(fakediscord.OpReconnect, fakediscord.OpInvalidSession)
			tb.CloseGateway(0)
		}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t)
			tb.spawn()
			m := tb.Play(tb.Challenge(), 1)
			test.fault(tb)
			tb.Eventually("the bot is back", tb.Connected)
			tb.Play(m, 2)
			Want(tb.Table, "identifies", tb.Identifies(), test.identifies)
		})
	}
}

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

func TestAClickDuringADropIsReplayed(t *testing.T) {
	tb := newHost(t)
	m := tb.Challenge()
	tb.CloseGateway(0)
	Want(tb.Table, "board", Grid(tb.Play(m, 1)), "X23456789")
}

func TestASilentGatewayIsLeft(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{Heartbeat: 300 * time.Millisecond})
	tb.spawn()
	tb.IgnoreHeartbeats(true)
	tb.Eventually("the bot gives up on it", func() bool { return strings.Contains(tb.Log.String(), "reconnecting to the gateway") })
	tb.IgnoreHeartbeats(false)
	tb.Eventually("the bot is back", tb.Connected)
	tb.Play(tb.Challenge(), 1)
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

func TestTheLastIdentifiesAreNotSpent(t *testing.T) {
	tb := bareHost(t)
	tb.LeaveSessions(3)
	tb.launch()
	tb.Eventually("the bot says why it waits", func() bool { return strings.Contains(tb.Log.String(), "few gateway sessions are left") })
	LetSweep()
	Want(tb.Table, "identifies", tb.Identifies(), 0)
}

// The stand-in notes two identifies in one lane within 5 s as a violation.
func TestShardsFollowDiscordsCountAndPace(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{Shards: 3, MaxConcurrency: 2})
	tb.spawn()
	for shard := 3; shard < 6; shard++ {
		there := tb.In(strconv.Itoa(shard << 22))
		there.Play(there.Challenge(), 1, 2)
	}
	Want(tb.Table, "identifies", tb.Identifies(), 3)
}
