package render

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
)

// maxEntries is as many as fit in a message, with their links.
const maxEntries = 8

// An Entry is a running match, as a list or a reminder names it.
type Entry struct {
	Match  *games.Match
	Title  locale.Text
	Link   string // to its board
	IsHere bool   // it is in the reader's channel
}

// Running lists a player's matches in the order given, and says how many more they have.
func (s Screen) Running(player games.UserID, entries []Entry, more int, muted bool) *Message {
	text := lines{s.say(locale.YourGames)}
	if len(entries) == 0 {
		text = lines{s.say(locale.NoGames)}
	}
	listed := entries[:min(len(entries), maxEntries)]
	var bring row
	for i, entry := range listed {
		text = append(text, s.entry(player, i+1, entry)...)
		if entry.IsHere {
			bring = append(bring, button(grey, s.say(locale.BringHereButton, i+1), Control{Action: BringHere, Match: entry.Match.ID}))
		}
	}
	more += len(entries) - len(listed)
	if more > 0 {
		text = append(text, s.count(locale.AndMore, more))
	}
	if len(bring) < len(listed) {
		text = append(text, small(s.say(locale.BringHint)))
	}
	reminders := button(grey, s.say(locale.RemindersOffButton), Control{Action: SetReminders})
	if muted {
		reminders = s.remindersOn()
		text = append(text, small(s.say(locale.RemindersAreOff)))
	}
	return message(text, append(slices.Collect(slices.Chunk(bring, 2)), row{reminders})...)
}

func (s Screen) entry(player games.UserID, number int, e Entry) lines {
	var against, turn string
	if seat, _ := e.Match.SeatOf(player); e.Match.Game.HasTwoSeats() {
		against, turn = s.Player(e.Match, seat.Opponent()), s.say(locale.TheirTurn)
	}
	if e.Match.Awaits(player) {
		turn = s.say(locale.YourTurn)
	}
	return lines{
		dotted(fmt.Sprintf("`%d` %s", number, s.say(e.Title)), against, turn),
		small(e.Link, s.say(locale.TimesOut, relative(e.Match.Deadline))),
	}
}

// Reminder pings a player whose turn it is.
func (s Screen) Reminder(idle games.UserID, e Entry) *Message {
	return Ping(message(
		lines{s.say(locale.Reminder, s.mention(idle), e.Link), small(s.say(e.Title), s.say(locale.TimeEnds, relative(e.Match.Deadline)))},
		row{button(grey, s.say(locale.MuteButton), Control{Action: Mute})},
	), idle)
}

// ClosedReminder takes the place of a reminder once its match has run out of time. Its link leads to the result.
func (s Screen) ClosedReminder(e Entry) *Message {
	return message(lines{"⏰ " + s.say(locale.EndedAlready), small(s.say(e.Title), e.Link)})
}

// Muted confirms that reminders are off. It has the way back, since a friend who has installed nothing has no /games.
// The last row is a caption, because that is where a second tap on the reminder's own button lands.
func (s Screen) Muted() *Message {
	return message(lines{s.say(locale.RemindersStopped)}, row{s.remindersOn()}, caption(s.say(locale.RemindersAreOff)))
}

func (s Screen) remindersOn() discordgo.Button {
	return button(grey, s.say(locale.RemindersOnButton), Control{Action: SetReminders, Arg: 1})
}
