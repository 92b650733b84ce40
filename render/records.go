package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
)

// A Listing is a game as the records name it.
type Listing struct {
	Game  games.Game
	Title locale.Text
}

// Record is a player's record at the listed games, in their order.
func (s Screen) Record(stats games.Stats, listed []Listing) *Message {
	text := lines{s.say(locale.StatsTitle, s.mention(stats.User))}
	if len(stats.Records) == 0 {
		return message(append(text, s.say(locale.NoRecord)))
	}
	var (
		computer lines
		solves   games.Solves
	)
	for _, listing := range listed {
		for _, record := range stats.Records {
			switch {
			case record.Game != listing.Game:
			case record.Level != games.NoLevel:
				computer = append(computer, dotted(s.say(listing.Title), s.say(levelNames[record.Level]), s.tally(record.Tally)))
			default:
				text = append(text, s.record(listing.Title, record, stats)...)
				for i, n := range record.Solves {
					solves.Add(i+1, n)
				}
			}
		}
	}
	if len(solves) > 0 {
		text = append(text, dotted(s.say(locale.InningsChart), s.mean(solves)), chart(solves))
	}
	if len(computer) > 0 {
		text = append(append(text, s.say(locale.AgainstComputer)), computer...)
	}
	return message(text)
}

// HeadToHead is the part of a player's record that the asker had a hand in, and no more.
func (s Screen) HeadToHead(stats games.Stats, listed []Listing) *Message {
	text := lines{s.say(locale.StatsTitle, s.mention(stats.User))}
	for _, listing := range listed {
		if tally, met := stats.HeadToHead[listing.Game]; met {
			text = append(text, "**"+s.say(listing.Title)+"**", s.say(locale.HeadToHead, s.mention(stats.Asker), s.tally(tally)))
		}
	}
	if len(stats.HeadToHead) == 0 {
		text = append(text, s.say(locale.NeverMet))
	}
	return message(append(text, small(s.say(locale.OnlyBetweenYou))))
}

func (s Screen) record(title locale.Text, record games.Record, stats games.Stats) lines {
	var streak string
	switch {
	case record.Game == games.Daily && stats.Daily.Best > 0:
		streak = dotted(s.count(locale.DayStreak, stats.Daily.Current), s.say(locale.BestStreak, stats.Daily.Best))
	case record.Streak.Best > 0:
		streak = dotted(s.say(locale.WinStreak, record.Streak.Current), s.say(locale.BestStreak, record.Streak.Best))
	}
	text := lines{dotted("**"+s.say(title)+"**", s.tally(record.Tally)), small(streak, s.mean(record.Solves))}
	if tally, met := stats.HeadToHead[record.Game]; met {
		text = append(text, small(s.say(locale.HeadToHead, s.mention(stats.Asker), s.tally(tally))))
	}
	return text
}

func (s Screen) tally(t games.Tally) string {
	return s.say(locale.Tally, s.count(locale.Wins, t.Wins), s.count(locale.Draws, t.Draws), s.count(locale.Losses, t.Losses))
}

func (s Screen) mean(solves games.Solves) string {
	if len(solves) == 0 {
		return ""
	}
	return s.say(locale.MeanInnings, solves.Mean())
}

// chart draws a bar for each number of innings, from the fewest taken to the most.
func chart(solves games.Solves) string {
	const width = 12
	longest := max(slices.Max(solves), width)
	var rows []string
	for i, n := range solves {
		if n > 0 || len(rows) > 0 {
			bar := strings.Repeat("█", (n*width+longest-1)/longest)
			rows = append(rows, fmt.Sprintf("%2d │%s %d", i+1, bar, n))
		}
	}
	return codeBlock(rows)
}

// Ranking is a server's leaderboard at one game, with a menu of the listed games that have one.
func (s Screen) Ranking(ranking games.Leaderboard, listed []Listing) *Message {
	var (
		text    lines
		options []discordgo.SelectMenuOption
	)
	for _, listing := range listed {
		shown := listing.Game == ranking.Game
		if shown {
			text = lines{s.say(locale.LeaderboardTitle, s.say(listing.Title))}
		}
		if listing.Game.IsRanked() {
			options = append(options, discordgo.SelectMenuOption{Label: s.say(listing.Title), Value: string(listing.Game), Default: shown})
		}
	}
	inTop := false
	for _, place := range ranking.Top {
		line := s.place(place)
		if place.User == ranking.Own.User {
			line, inTop = line+" 👈", true
		}
		text = append(text, line)
	}
	switch {
	case len(ranking.Top) == 0:
		text = append(text, s.say(locale.NobodyRanked))
	case ranking.Own.Rank == 0:
		text = append(text, s.say(locale.NotRanked))
	case !inTop:
		text = append(text, "⋮", s.place(ranking.Own)+" 👈")
	}
	rule := locale.RankedByWins
	if ranking.Game.HasTwoSeats() {
		rule = locale.RankedByBeaten
	}
	return message(append(text, small(s.say(rule))), menu("", Control{Action: Rank}, options))
}

func (s Screen) place(p games.Place) string {
	who, wins := s.say(locale.Rank, p.Rank)+" "+s.mention(p.User), s.count(locale.Wins, p.Wins)
	if p.Game.HasTwoSeats() {
		return dotted(who, s.count(locale.Beaten, p.Beaten), wins)
	}
	return dotted(who, wins, s.mean(p.Solves))
}

// ForgetPrompt asks once before a user is forgotten.
func (s Screen) ForgetPrompt() *Message {
	return message(lines{s.say(locale.ForgetAsks)}, row{
		button(red, s.say(locale.ForgetButton), Control{Action: Forget}),
		button(grey, s.say(locale.KeepButton), Control{Action: Keep}),
	})
}
