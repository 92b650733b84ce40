package admin

import (
	"time"

	"golang.org/x/text/language"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/zones"
	screens "recess/render/admin"
)

// setZone opens the form, and takes its text or a pick in a menu. What is no one zone turns the card into a question.
func setZone(r *play.Request) (bot.Reply, error) {
	if r.In.Kind != bot.Submit && !r.In.HasValue {
		return play.Modal(reader(r).ZoneForm())
	}
	search := zones.Search{Language: language.Make(string(r.Reader.Language)), Now: r.Now}
	zone, lists := search.Find(r.In.Value)
	if zone == nil {
		return askWhichZone(r, lists)
	}
	return moveTo(r, zone)
}

func askWhichZone(r *play.Request, lists [][]zones.Choice) (bot.Reply, error) {
	shown := make([][]screens.ZoneChoice, len(lists))
	for i, list := range lists {
		for _, choice := range list {
			shown[i] = append(shown[i], screens.ZoneChoice(choice))
		}
	}
	return play.Update(reader(r).WhichZone(shown, r.Now))
}

func moveTo(r *play.Request, zone *time.Location) (bot.Reply, error) {
	return change(r, screens.SettingsOverview, func(s *games.Settings) {
		r.Settings = *s // from which Calendar takes the zone that is being left
		s.Held = r.Calendar().MoveTo(zone, r.Now).Held
		s.Zone = zone.String()
	})
}
