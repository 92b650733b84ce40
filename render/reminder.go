package render

import (
	"recess/games"
	"recess/internal/locale"
)

// An Entry is a running match, as a list or a reminder names it.
type Entry struct {
	Match  *games.Match
	Title  locale.Text
	Link   string // to its board
	IsHere bool   // it is in the reader's channel
}

// Reminder pings a player whose turn it is.
func (s Screen) Reminder(idle games.UserID, e Entry) *Message {
	return Ping(Compose(
		Lines{s.Say(locale.Reminder, s.Mention(idle), e.Link), Small(s.Say(e.Title), s.Say(locale.TimeEnds, Relative(e.Match.Deadline)))},
		Row{Button(Grey, s.Say(locale.MuteButton), Control{Action: Mute})},
	), idle)
}

// ClosedReminder takes the place of a reminder once its match has run out of time. Its link leads to the result.
func (s Screen) ClosedReminder(e Entry) *Message {
	return Compose(Lines{"⏰ " + s.Say(locale.TimeRanOut), Small(s.Say(e.Title), e.Link)})
}
