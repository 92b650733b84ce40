package baseball

import (
	"slices"
	"strconv"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Today is how a server has done at a day's number. own is the reader's game of that day, which may be empty.
func (s Screen) Today(t games.Turnout, names render.Names, own *games.Match) *render.Message {
	text := render.Lines{s.Say(locale.DailyTitle, s.date(t.Day)), s.Say(locale.NobodyPlayed)}
	if t.Players() > 0 {
		bars := render.InningBars(t.Found)
		if t.Missed > 0 {
			bars = append(bars, render.Bar{Label: "X", Count: t.Missed})
		}
		if own.Result.Counts() {
			label := "X"
			if innings := own.Result.Innings(own.Starter); innings > 0 {
				label = strconv.Itoa(innings)
			}
			if i := slices.IndexFunc(bars, func(b render.Bar) bool { return b.Label == label }); i >= 0 {
				bars[i].Marked = true
			}
		}
		text = render.Lines{text[0], s.Say(locale.PlayedHere, t.Players()), s.Chart(bars), render.Small(s.Say(locale.ChartKey))}
		if len(bars) < render.MinBars { // everyone took as many innings
			text = render.Lines{text[0], render.Dotted(text[1], s.took(len(t.Found)))}
		}
	}
	if len(t.Best) > 0 {
		text = append(append(text, s.Say(locale.SharedTitle)), s.shares(t, names)...)
	}
	return render.Compose(append(text, s.serverStreak(t)))
}

// Recap is the public word on yesterday's number.
func (s Screen) Recap(t games.Turnout, names render.Names) *render.Message {
	text := render.Lines{s.Say(locale.RecapTitle, s.date(t.Day)), s.Say(locale.PlayedHere, t.Players())}
	t.Best = slices.DeleteFunc(slices.Clone(t.Best), func(share games.Share) bool { return share.Innings == 0 })
	if len(t.Best) > 0 {
		text = append(append(text, s.Say(locale.BestShared)), s.shares(t, names)...)
	}
	return render.Compose(append(text, s.serverStreak(t)), render.Row{render.Button(render.Blue, s.Say(locale.PlayButton), render.Control{Action: DailyPlay})})
}

func (s Screen) shares(t games.Turnout, names render.Names) (text render.Lines) {
	for _, share := range t.Best {
		text = append(text, "- "+render.Dotted(s.Name(share.User, names), s.took(share.Innings)))
	}
	return append(text, s.AndMore(t.Shared-len(t.Best)))
}

// took gives the innings that it took to find the number, which are 0 if it was not found.
func (s Screen) took(innings int) string {
	if innings == 0 {
		return s.Say(locale.NotFound)
	}
	return s.Count(locale.Innings, innings)
}

func (s Screen) serverStreak(t games.Turnout) string {
	if t.Streak == 0 {
		return ""
	}
	return s.Count(locale.ServerStreak, t.Streak)
}
