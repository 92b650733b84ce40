package admin

import (
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/internal/locale"
	"recess/render"
)

const exampleTime = "14:30"

// ZoneForm asks for the daily number's time zone.
func (s Screen) ZoneForm() *render.Message {
	return render.Form(render.Control{Action: SetZone}, s.Say(locale.ZoneButton), nil, render.Field{
		ID: "zone", Label: s.Say(locale.ZoneFormLabel), MaxLength: 64,
		Hint: s.Say(locale.ForExample, "Canada, London, UTC+9, "+exampleTime),
	})
}

// A ZoneChoice is a time zone that an admin may have meant.
type ZoneChoice struct {
	Zone    *time.Location
	Country string   // in the reader's language, or empty
	Offsets []string // from UTC: two if it has summer time
}

// WhichZone takes the place of the settings card when what was typed is no one zone. Each list gets menus of
// its own. With or without any, the card says how to find a zone by the time there, so it is never a dead end.
func (s Screen) WhichZone(lists [][]ZoneChoice, now time.Time) *render.Message {
	var rows []render.Row
	for _, list := range lists {
		for choices := range slices.Chunk(list, render.MaxOptions) {
			var options []discordgo.SelectMenuOption
			for _, choice := range choices {
				options = append(options, s.zoneOption(choice, now))
			}
			prompt := zoneRange(choices)
			if len(lists) > 1 {
				prompt = render.Dotted(now.In(choices[0].Zone).Format("15:04"), prompt)
			}
			rows = append(rows, render.Menu(prompt, render.Control{Action: SetZone, Arg: len(rows) + 1}, options))
		}
	}
	rows = rows[:min(len(rows), render.MaxRows-1)]

	again := s.Say(locale.ZoneButton)
	text := render.Lines{s.Say(locale.WhichZone), render.Small(s.Say(locale.ZoneNotListed, again, exampleTime))}
	if len(rows) == 0 {
		text = render.Lines{s.Say(locale.ZoneNotFound, again, exampleTime)}
	}
	return render.Compose(text, append(rows, render.Row{
		render.Button(render.Grey, s.Say(locale.BackButton), render.Control{Action: OpenSetting}),
		render.Button(render.Grey, again, render.Control{Action: SetZone}),
	})...)
}

// zoneOption shows a zone with its date and time now, and its offsets.
func (s Screen) zoneOption(choice ZoneChoice, now time.Time) discordgo.SelectMenuOption {
	there := now.In(choice.Zone)
	return discordgo.SelectMenuOption{
		Label:       render.Dotted(choice.Country, choice.place()),
		Value:       choice.Zone.String(),
		Description: render.Dotted(there.Format("15:04"), s.Language.Date(there), strings.Join(choice.Offsets, " / ")),
	}
}

// place is the zone's name as words, without the continent if a country stands before it.
func (c ZoneChoice) place() string {
	name := c.Zone.String()
	if c.Country != "" {
		_, name, _ = strings.Cut(name, "/")
	}
	return strings.ReplaceAll(name, "_", " ")
}

// zoneRange names a menu by its first and last countries, or by its first and last places if the country is one.
func zoneRange(choices []ZoneChoice) string {
	first, last := choices[0], choices[len(choices)-1]
	switch {
	case len(choices) == 1:
		return render.Dotted(first.Country, first.place())
	case first.Country == last.Country || first.Country == "":
		return first.place() + " … " + last.place()
	}
	return first.Country + " … " + last.Country
}
