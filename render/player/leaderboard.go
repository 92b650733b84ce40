package player

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Leaderboard is a server's leaderboard at one game, with a menu of the listed
// games, and another of the seasons once there are several. Whoever is not in names is mentioned.
func (s Screen) Leaderboard(ranking games.Leaderboard, listed []render.Listing, names render.Names) *render.Message {
	var (
		text    render.Lines
		options []discordgo.SelectMenuOption
	)
	for _, listing := range listed {
		shown := listing.Game == ranking.Game
		if shown {
			text = render.Lines{s.Say(locale.LeaderboardTitle, s.Say(listing.Title))}
		}
		option := discordgo.SelectMenuOption{Label: s.Say(listing.Title), Value: string(listing.Game), Default: shown}
		options = append(options, option)
	}
	pickGame := render.Control{Action: Rank, Subject: ranking.Own.User}
	if ranking.IsPast() {
		pickGame.Arg = ranking.Season
		text = append(text, render.Small(s.Say(locale.SeasonEnded, ranking.Season, render.Timestamp(ranking.Endings[ranking.Season-1], 'D'))))
	} else if ranking.Season > 1 {
		text = append(text, render.Small(s.Say(locale.SeasonBegan, ranking.Season, render.Timestamp(ranking.Endings[ranking.Season-2], 'D'))))
	}
	rule := locale.RankedByWins
	if ranking.Game.HasTwoSeats() {
		rule = locale.RankedByBeaten
	} else if !ranking.Game.IsRanked() {
		rule = locale.RankedByPoints
	}
	return render.Compose(slices.Concat(text, s.places(ranking, names), render.Lines{render.Small(s.Say(rule))}), render.Menu("", pickGame, options), s.seasonMenu(ranking))
}

func (s Screen) places(ranking games.Leaderboard, names render.Names) (text render.Lines) {
	inTop := false
	for _, place := range ranking.Top {
		line := s.place(place, names)
		if place.User == ranking.Own.User {
			line, inTop = line+" 👈", true
		}
		text = append(text, line)
	}
	ownFollows := !inTop && !ranking.IsPast() && ranking.Own.Rank > 0
	if ownFollows {
		return append(text, "⋮", s.place(ranking.Own, names)+" 👈", s.AndMore(ranking.More-1))
	}
	text = append(text, s.AndMore(ranking.More))
	switch {
	case ranking.IsPast() && len(ranking.Top) == 0:
		return render.Lines{s.Say(locale.NobodyWasRanked)}
	case ranking.IsPast(), inTop:
		return text
	case !ranking.Game.IsRanked():
		return append(text, s.Say(locale.NotShared))
	case len(ranking.Top) == 0:
		return render.Lines{s.Say(locale.NobodyRanked)}
	}
	return append(text, s.Say(locale.NotRanked))
}

func (s Screen) place(p games.Place, names render.Names) string {
	return render.Dotted(render.Spaced(s.Ordinal(p.Rank), s.Name(p.User, names)), s.figures(p))
}

// figures gives what a place is ranked by.
func (s Screen) figures(p games.Place) string {
	switch wins := s.Count(locale.Wins, p.Wins); {
	case !p.Game.IsRanked():
		return s.Count(locale.Points, p.Points)
	case p.Game.HasTwoSeats():
		return render.Dotted(s.Count(locale.Beaten, p.Beaten), wins)
	default:
		return render.Dotted(wins, s.Say(locale.MeanInnings, float64(p.Innings)/float64(p.Wins)))
	}
}

// seasonMenu offers the present season and those around the one on show, so that any can be reached.
func (s Screen) seasonMenu(ranking games.Leaderboard) render.Row {
	past := len(ranking.Endings)
	if past == 0 {
		return nil
	}
	option := func(label locale.Text, season int) discordgo.SelectMenuOption {
		return discordgo.SelectMenuOption{Label: s.Say(label, season), Value: fmt.Sprint(season, " ", ranking.Game), Default: season == ranking.Season}
	}
	options := []discordgo.SelectMenuOption{option(locale.PresentSeason, past+1)}
	for season := min(max(ranking.Season+render.MaxOptions/2, render.MaxOptions-1), past); season > 0 && len(options) < render.MaxOptions; season-- {
		options = append(options, option(locale.PastSeason, season))
	}
	return render.Menu("", render.Control{Action: Season, Subject: ranking.Own.User}, options)
}

// ParseSeason reads a value of the menu of seasons. The season is 0 if it names none.
func ParseSeason(value string) (games.Game, int) {
	number, game, _ := strings.Cut(value, " ")
	season, _ := strconv.Atoi(number)
	return games.Game(game), season
}
