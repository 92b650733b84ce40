package player

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
	"recess/render/tictactoe"
)

// maxEntries is as many as fit in a message, with their links.
const maxEntries = 8

// Running lists a player's matches in the order given, and says how many more they have.
func (s Screen) Running(player games.UserID, entries []render.Entry, more int, muted bool) *render.Message {
	text := render.Lines{s.Say(locale.YourGames)}
	if len(entries) == 0 {
		text = render.Lines{s.Say(locale.NoGames)}
	}
	listed := entries[:min(len(entries), maxEntries)]
	var bring render.Row
	for i, entry := range listed {
		text = append(text, s.entry(player, i+1, entry)...)
		if entry.IsHere {
			bring = append(bring, render.Button(render.Grey, s.Say(locale.BringHereButton, i+1), render.Control{Action: BringHere, Match: entry.Match.ID}))
		}
	}
	text = append(text, s.AndMore(more+len(entries)-len(listed)))
	if len(bring) < len(listed) {
		text = append(text, render.Small(s.Say(locale.BringHint)))
	}
	reminders := render.Button(render.Grey, s.Say(locale.RemindersOffButton), render.Control{Action: SetReminders})
	if muted {
		reminders = s.remindersOn()
		text = append(text, render.Small(s.Say(locale.RemindersAreOff)))
	}
	return render.Compose(text, append(slices.Collect(slices.Chunk(bring, 2)), render.Row{reminders})...)
}

func (s Screen) entry(player games.UserID, number int, e render.Entry) render.Lines {
	var against, turn string
	if seat, _ := e.Match.SeatOf(player); e.Match.Game.HasTwoSeats() {
		against, turn = s.Player(e.Match, seat.Opponent()), s.Say(locale.TheirTurn)
	}
	if e.Match.Awaits(player) {
		turn = s.Say(locale.YourTurn)
	}
	return render.Lines{
		render.Dotted(fmt.Sprintf("`%d` %s", number, s.Say(e.Title)), against, turn),
		render.Small(s.summary(e.Match), e.Link, s.Say(locale.TimesOut, render.Relative(e.Match.Deadline))),
	}
}

// summary says how far a match has come, which tells it from others against the same person.
func (s Screen) summary(m *games.Match) string {
	switch m.Game {
	case games.TicTacToe:
		return tictactoe.On(s.Screen).Summary(m)
	case games.Duel:
		return render.Dotted(s.Say(locale.DigitsButton, m.Setup.Digits), s.Count(locale.Innings, len(m.Log)/2))
	}
	return ""
}

// Muted confirms that reminders are off. It has the way back, since a friend who has installed nothing has no /games.
func (s Screen) Muted() *render.Message {
	return render.Compose(render.Lines{s.Say(locale.RemindersStopped)}, render.Row{s.remindersOn()})
}

func (s Screen) remindersOn() discordgo.Button {
	return render.Button(render.Grey, s.Say(locale.RemindersOnButton), render.Control{Action: SetReminders, Arg: 1})
}
