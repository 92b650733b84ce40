package player

import (
	"slices"
	"strings"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Podium honours the first places of a season that has ended, at each of the listed games that has any.
// It mentions those who are not in names, and everyone if the names are too long for a message.
func (s Screen) Podium(season int, tops map[games.Game]games.Leaderboard, listed []render.Listing, names render.Names) *render.Message {
	text := render.Lines{s.Say(locale.PodiumTitle, season)}
	for _, listing := range listed {
		top := tops[listing.Game].Top
		if len(top) > 0 {
			text = append(text, "**"+s.Say(listing.Title)+"**")
		}
		for len(top) > 0 {
			tied := slices.IndexFunc(top, func(p games.Place) bool { return p.Rank != top[0].Rank })
			if tied < 0 {
				tied = len(top)
			}
			text, top = append(text, s.sharedPlace(top[:tied], names)), top[tied:]
		}
		text = append(text, s.AndMore(tops[listing.Game].More))
	}
	podium := render.Compose(text)
	if !render.Fits(podium) && names != nil {
		return s.Podium(season, tops, listed, nil)
	}
	return podium
}

// sharedPlace names all who have one rank, and so the same figures.
func (s Screen) sharedPlace(tied []games.Place, names render.Names) string {
	var who []string
	for _, place := range tied {
		who = append(who, s.Name(place.User, names))
	}
	return render.Dotted(render.Spaced(s.Ordinal(tied[0].Rank), strings.Join(who, ", ")), s.figures(tied[0]))
}
