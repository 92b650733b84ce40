package player

import (
	"slices"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Record is a player's record at the listed games, in their order.
func (s Screen) Record(stats games.Stats, listed []render.Listing) *render.Message {
	text := render.Lines{s.Say(locale.StatsTitle, s.Mention(stats.User))}
	if len(stats.Records) == 0 {
		return render.Compose(append(text, s.Say(locale.NoRecord)))
	}
	var (
		computer render.Lines
		solves   games.Solves
	)
	for _, listing := range listed {
		for _, record := range stats.Records {
			switch {
			case record.Game != listing.Game:
			case record.Level != games.NoLevel:
				computer = append(computer, render.Dotted(s.Say(listing.Title), s.Say(render.LevelNames[record.Level]), s.tally(record.Tally)))
			default:
				text = append(text, s.record(listing.Title, record, stats)...)
				for i, n := range record.Solves {
					solves.Add(i+1, n)
				}
			}
		}
	}
	var chart render.Lines
	if bars := render.InningBars(solves); len(bars) >= render.MinBars {
		chart = render.Lines{render.Dotted(s.Say(locale.InningsChart), s.mean(solves)), s.Chart(bars)}
	}
	if len(computer) > 0 {
		computer = slices.Insert(computer, 0, s.Say(locale.AgainstComputer))
	}
	if whole := render.Compose(slices.Concat(text, chart, computer)); render.Fits(whole) {
		return whole
	}
	return render.Compose(slices.Concat(text, computer)) // only thousands of games at everything leave no room for the chart
}

// HeadToHead is the part of a player's record that the asker had a hand in, and no more.
func (s Screen) HeadToHead(stats games.Stats, listed []render.Listing) *render.Message {
	text := render.Lines{s.Say(locale.StatsTitle, s.Mention(stats.User))}
	for _, listing := range listed {
		if tally, met := stats.HeadToHead[listing.Game]; met {
			text = append(text, "**"+s.Say(listing.Title)+"**", s.Say(locale.HeadToHead, s.Mention(stats.Asker), s.tally(tally)))
		}
	}
	if len(stats.HeadToHead) == 0 {
		text = append(text, s.Say(locale.NeverMet))
	}
	return render.Compose(append(text, render.Small(s.Say(locale.OnlyBetweenYou))))
}

func (s Screen) record(title locale.Text, record games.Record, stats games.Stats) render.Lines {
	tally := s.tally(record.Tally)
	if record.Game.IsRaced() { // second of 25 is no loss
		tally = render.Dotted(s.Count(locale.RacesRun, record.Wins+record.Losses), s.Count(locale.Wins, record.Wins))
	}
	text := render.Lines{render.Dotted("**"+s.Say(title)+"**", tally), render.Small(s.streaks(record, stats.Daily), s.mean(record.Solves))}
	if trend, known := stats.Trends[record.Game]; known {
		text = append(text, render.Small(s.trend(trend)))
	}
	if tally, met := stats.HeadToHead[record.Game]; met {
		text = append(text, render.Small(s.Say(locale.HeadToHead, s.Mention(stats.Asker), s.tally(tally))))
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
	return s.Say(text, t.Latest, games.TrendSpan, t.Before)
}

// streaks gives the run that is still going, if there is one, and the best if that was longer.
func (s Screen) streaks(record games.Record, days games.Streak) string {
	streak := record.Streak
	current, best := s.Say(locale.WinStreak, streak.Current), s.Say(locale.BestWinStreak, streak.Best)
	if record.Game == games.Daily {
		streak, current, best = days, s.Count(locale.DayStreak, days.Current), s.Count(locale.BestDayStreak, days.Best)
	}
	if streak.Current == 0 {
		current = ""
	}
	if streak.Best == streak.Current {
		best = ""
	}
	return render.Dotted(current, best)
}

func (s Screen) tally(t games.Tally) string {
	return s.Say(locale.Tally, s.Count(locale.Wins, t.Wins), s.Count(locale.Draws, t.Draws), s.Count(locale.Losses, t.Losses))
}

func (s Screen) mean(solves games.Solves) string {
	if len(solves) == 0 {
		return ""
	}
	return s.Say(locale.MeanInnings, solves.Mean())
}

// ForgetPrompt asks once before a user is forgotten.
func (s Screen) ForgetPrompt() *render.Message {
	return render.Compose(render.Lines{s.Say(locale.ForgetAsks), render.Small(render.Spaced(s.Say(locale.RemindersReturn), s.Say(locale.CountsStay)))}, render.Row{
		render.Button(render.Red, s.Say(locale.ForgetButton), render.Control{Action: Forget}),
		render.Button(render.Grey, s.Say(locale.KeepButton), render.Control{Action: Keep}),
	})
}
