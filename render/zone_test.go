package render_test

import (
	"slices"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/internal/locale"
	. "recess/render"
	adminscreens "recess/render/admin"
)

var someZones = [][]adminscreens.ZoneChoice{{
	{Zone: time.FixedZone("America/Los_Angeles", -8*3600), Country: "United States", Offsets: []string{"UTC-08:00", "UTC-07:00"}},
	{Zone: time.FixedZone("Asia/Manila", 8*3600), Country: "Philippines", Offsets: []string{"UTC+08:00"}},
}}

func TestZonesThatFitNoCardLeaveRoomForTheWayOn(t *testing.T) {
	card := everyScreen(Screen{Language: locale.English}).WhichZone([][]adminscreens.ZoneChoice{slices.Repeat(someZones[0], 70)}, someday.Now)
	if len(card.Components) != MaxRows {
		t.Fatalf("it has %d rows", len(card.Components))
	}
	last := card.Components[MaxRows-1].(discordgo.ActionsRow).Components
	if again, _ := last[len(last)-1].(discordgo.Button); again.Label != "Time zone" {
		t.Errorf("the last row is %v", last)
	}
}
