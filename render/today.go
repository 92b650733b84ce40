package render

import (
	"slices"
	"strconv"

	"recess/games"
	"recess/internal/locale"
)

// Today is how a server has done at a day's number. own is the reader's game of that day, which may be empty.
func (s Screen) Today(t games.Turnout, names Names, own *games.Match) *Message {
	text := lines{s.say(locale.DailyTitle, s.date(t.Day)), s.say(locale.NobodyPlayed)}
	if t.Players() > 0 {
		bars := inningBars(t.Found)
		if t.Missed > 0 {
			bars = append(bars, bar{label: "X", n: t.Missed})
		}
		if own.Result.Counts() {
			label := "X"
			if innings := own.Result.Innings(own.Starter); innings > 0 {
				label = strconv.Itoa(innings)
			}
			if i := slices.IndexFunc(bars, func(b bar) bool { return b.label == label }); i >= 0 {
				bars[i].marked = true
			}
		}
		text = lines{text[0], s.say(locale.PlayedHere, t.Players()), s.chart(bars), small(s.say(locale.ChartKey))}
		if len(bars) < minBars { // everyone took as many innings
			text = lines{text[0], dotted(text[1], s.took(len(t.Found)))}
		}
	}
	if len(t.Best) > 0 {
		text = append(append(text, s.say(locale.SharedTitle)), s.shares(t, names)...)
		if more := t.Shared - len(t.Best); more > 0 {
			text = append(text, s.count(locale.AndMore, more))
		}
	}
	return message(append(text, s.serverStreak(t)))
}

// Recap is the public word on yesterday's number. It never gives the secret, since yesterday's game can still be finished.
func (s Screen) Recap(t games.Turnout, names Names) *Message {
	text := lines{s.say(locale.RecapTitle, s.date(t.Day)), s.say(locale.PlayedHere, t.Players())}
	t.Best = slices.DeleteFunc(slices.Clone(t.Best), func(share games.Share) bool { return share.Innings == 0 })
	if len(t.Best) > 0 {
		text = append(append(text, s.say(locale.BestShared)), s.shares(t, names)...)
	}
	return message(append(text, s.serverStreak(t)), row{button(blue, s.say(locale.PlayButton), Control{Action: DailyPlay})})
}

func (s Screen) shares(t games.Turnout, names Names) (text lines) {
	for _, share := range t.Best {
		text = append(text, "- "+dotted(s.name(share.User, names), s.took(share.Innings)))
	}
	return text
}

// took gives the innings that it took to find the number, which are 0 if it was not found.
func (s Screen) took(innings int) string {
	if innings == 0 {
		return s.say(locale.NotFound)
	}
	return s.count(locale.Innings, innings)
}

func (s Screen) serverStreak(t games.Turnout) string {
	if t.Streak == 0 {
		return ""
	}
	return s.count(locale.ServerStreak, t.Streak)
}
