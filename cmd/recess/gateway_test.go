package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestTheGatewayComesBackByItself(t *testing.T) {
	for name, test := range map[string]struct {
		fault      func(tb *table)
		identifies int
	}{
		"a dropped connection":   {func(tb *table) { tb.CloseGateway(0) }, 1},
		"an unknown error":       {func(tb *table) { tb.CloseGateway(4000) }, 1},
		"a request to reconnect": {func(tb *table) { tb.SendOp(fakediscord.OpReconnect, false) }, 1},
		"a resumable session":    {func(tb *table) { tb.SendOp(fakediscord.OpInvalidSession, true) }, 1},
		"an invalid session":     {func(tb *table) { tb.SendOp(fakediscord.OpInvalidSession, false) }, 2},
		"a session timed out":    {func(tb *table) { tb.CloseGateway(4009) }, 2},
		"ops 7 and 9 in place of RESUMED": {func(tb *table) {
			tb.InterruptHandshakes(fakediscord.OpReconnect, fakediscord.OpInvalidSession)
			tb.CloseGateway(0)
		}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			tb := bareTable(t)
			tb.spawn()
			m := tb.play(tb.challenge(), 1)
			test.fault(tb)
			tb.eventually("the bot is back", tb.Connected)
			tb.play(m, 2)
			want(tb, "identifies", tb.Identifies(), test.identifies)
		})
	}
}

func TestSomethingElseInPlaceOfREADY(t *testing.T) {
	for _, op := range []int{fakediscord.OpReconnect, fakediscord.OpInvalidSession, fakediscord.OpHeartbeatAck} {
		t.Run(fmt.Sprint("op ", op), func(t *testing.T) {
			tb := bareTable(t)
			tb.InterruptHandshakes(op)
			tb.spawn()
			tb.play(tb.challenge(), 1)
			want(tb, "identifies", tb.Identifies(), 2)
		})
	}
}

func TestAClickDuringADropIsReplayed(t *testing.T) {
	tb := newTable(t)
	m := tb.challenge()
	tb.CloseGateway(0)
	want(tb, "board", board(tb.play(m, 1)), "X23456789")
}

func TestASilentGatewayIsLeft(t *testing.T) {
	t.Parallel()
	tb := emptyTable(t, fakediscord.Options{Heartbeat: 300 * time.Millisecond})
	tb.start()
	tb.IgnoreHeartbeats(true)
	tb.eventually("the bot gives up on it", func() bool { return strings.Contains(tb.log.String(), "reconnecting to the gateway") })
	tb.IgnoreHeartbeats(false)
	tb.eventually("the bot is back", tb.Connected)
	tb.play(tb.challenge(), 1)
}

func TestAFatalCloseCodeExitsWithItsMeaning(t *testing.T) {
	for code, meaning := range map[int]string{4004: "DISCORD_TOKEN", 4011: "sharding required", 4014: "disallowed intents"} {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			tb := bareTable(t)
			bot := tb.spawn()
			tb.CloseGateway(code)
			tb.exits(bot, 1, strconv.Itoa(code), meaning)
		})
	}
}

func TestTheLastIdentifiesAreNotSpent(t *testing.T) {
	tb := bareTable(t)
	tb.LeaveSessions(3)
	tb.launch()
	tb.eventually("the bot says why it waits", func() bool { return strings.Contains(tb.log.String(), "few gateway sessions are left") })
	letSweep()
	want(tb, "identifies", tb.Identifies(), 0)
}

// The stand-in notes two identifies in one lane within 5 s as a violation.
func TestShardsFollowDiscordsCountAndPace(t *testing.T) {
	t.Parallel()
	tb := emptyTable(t, fakediscord.Options{Shards: 3, MaxConcurrency: 2})
	tb.start()
	for shard := 3; shard < 6; shard++ {
		there := tb.in(strconv.Itoa(shard << 22))
		there.play(there.challenge(), 1, 2)
	}
	want(tb, "identifies", tb.Identifies(), 3)
}
