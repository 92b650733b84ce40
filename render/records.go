package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
)

var (
	listedGames = []games.Game{games.TicTacToe, games.Duel, games.Baseball, games.Daily}
	rankedGames = listedGames[:3]
	gameNames   = map[games.Game]locale.Text{
		games.TicTacToe: locale.TicTacToe, games.Duel: locale.Duel, games.Baseball: locale.Baseball, games.Daily: locale.Daily,
	}
)

// Stats is a player's record.
func (s Screen) Stats(stats games.Stats) *Message {
	text := lines{s.say(locale.StatsTitle, s.mention(stats.User))}
	if len(stats.Records) == 0 {
		return message(append(text, s.say(locale.NoRecord)))
	}
	var (
		computer lines
		solves   games.Solves
	)
	for _, game := range listedGames {
		for _, record := range stats.Records {
			switch {
			case record.Game != game:
			case record.Level != games.NoLevel:
				computer = append(computer, dotted(s.say(gameNames[game]), s.say(levelNames[record.Level]), s.tally(record.Tally)))
			default:
				text = append(text, s.record(record, stats)...)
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

func (s Screen) record(record games.Record, stats games.Stats) lines {
	var streak string
	switch {
	case record.Game == games.Daily && stats.Daily.Best > 0:
		streak = dotted(s.count(locale.DayStreak, stats.Daily.Current), s.say(locale.BestStreak, stats.Daily.Best))
	case record.Streak.Best > 0:
		streak = dotted(s.say(locale.WinStreak, record.Streak.Current), s.say(locale.BestStreak, record.Streak.Best))
	}
	text := lines{dotted("**"+s.say(gameNames[record.Game])+"**", s.tally(record.Tally)), small(streak, s.mean(record.Solves))}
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

// Leaderboard is a server's ranking at one game, with a menu of the others.
func (s Screen) Leaderboard(board games.Leaderboard) *Message {
	text := lines{s.say(locale.LeaderboardTitle, s.say(gameNames[board.Game]))}
	listed := false
	for _, place := range board.Top {
		line := s.place(place)
		if place.User == board.Own.User {
			line, listed = line+" 👈", true
		}
		text = append(text, line)
	}
	switch {
	case len(board.Top) == 0:
		text = append(text, s.say(locale.NobodyRanked))
	case board.Own.Rank == 0:
		text = append(text, s.say(locale.NotRanked))
	case !listed:
		text = append(text, "⋮", s.place(board.Own)+" 👈")
	}
	rule := locale.RankedByWins
	if board.Game.HasTwoSeats() {
		rule = locale.RankedByBeaten
	}

	var options []discordgo.SelectMenuOption
	for _, game := range rankedGames {
		options = append(options, discordgo.SelectMenuOption{Label: s.say(gameNames[game]), Value: string(game), Default: game == board.Game})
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
