package render

import (
	"slices"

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
	var chart lines
	if bars := inningBars(solves); len(bars) >= minBars {
		chart = lines{dotted(s.say(locale.InningsChart), s.mean(solves)), s.chart(bars)}
	}
	if len(computer) > 0 {
		computer = slices.Insert(computer, 0, s.say(locale.AgainstComputer))
	}
	if whole := message(slices.Concat(text, chart, computer)); fits(whole) {
		return whole
	}
	return message(slices.Concat(text, computer)) // only thousands of games at everything leave no room for the chart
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
	tally := s.tally(record.Tally)
	if record.Game.IsRaced() { // second of 25 is no loss
		tally = dotted(s.count(locale.RacesRun, record.Wins+record.Losses), s.count(locale.Wins, record.Wins))
	}
	text := lines{dotted("**"+s.say(title)+"**", tally), small(s.streaks(record, stats.Daily), s.mean(record.Solves))}
	if trend, known := stats.Trends[record.Game]; known {
		text = append(text, small(s.trend(trend)))
	}
	if tally, met := stats.HeadToHead[record.Game]; met {
		text = append(text, small(s.say(locale.HeadToHead, s.mention(stats.Asker), s.tally(tally))))
	}
	return text
}

func (s Screen) trend(t games.Trend) string {
	text := locale.TrendSteady
	switch {
	case t.Improving():
		text = locale.TrendImproving
	case t.Slipping():
		text = locale.TrendSlipping
	}
	return s.say(text, t.Latest, games.TrendSpan, t.Before)
}

// streaks gives the run that is still going, if there is one, and the best if that was longer.
func (s Screen) streaks(record games.Record, days games.Streak) string {
	streak := record.Streak
	current, best := s.say(locale.WinStreak, streak.Current), s.say(locale.BestWinStreak, streak.Best)
	if record.Game == games.Daily {
		streak, current, best = days, s.count(locale.DayStreak, days.Current), s.count(locale.BestDayStreak, days.Best)
	}
	if streak.Current == 0 {
		current = ""
	}
	if streak.Best == streak.Current {
		best = ""
	}
	return dotted(current, best)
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

// ForgetPrompt asks once before a user is forgotten.
func (s Screen) ForgetPrompt() *Message {
	return message(lines{s.say(locale.ForgetAsks), small(s.say(locale.CountsStay))}, row{
		button(red, s.say(locale.ForgetButton), Control{Action: Forget}),
		button(grey, s.say(locale.KeepButton), Control{Action: Keep}),
	})
}
