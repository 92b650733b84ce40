package render

import (
	"slices"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/internal/locale"
)

var someZones = [][]ZoneChoice{{
	{time.FixedZone("America/Los_Angeles", -8*3600), "United States", []string{"UTC-08:00", "UTC-07:00"}},
	{time.FixedZone("Asia/Manila", 8*3600), "Philippines", []string{"UTC+08:00"}},
}}

func TestZonesThatFitNoCardLeaveRoomForTheWayOn(t *testing.T) {
	card := Screen{Language: locale.English}.WhichZone([][]ZoneChoice{slices.Repeat(someZones[0], 70)}, someday.Now)
	if len(card.Components) != MaxRows {
		t.Fatalf("it has %d rows", len(card.Components))
	}
	last := card.Components[MaxRows-1].(discordgo.ActionsRow).Components
	if again, _ := last[len(last)-1].(discordgo.Button); again.Label != "Time zone" {
		t.Errorf("the last row is %v", last)
	}
}
