package render

import (
	"fmt"
	"strconv"

	"recess/games"
	"recess/internal/locale"
)

// LevelNames names each of the computer's levels.
var LevelNames = map[games.Level]locale.Text{
	games.Easy: locale.Easy, games.Normal: locale.Normal, games.Hard: locale.Hard,
	games.Perfect: locale.Perfect, games.Expert: locale.Expert,
}

// Player names whoever has a seat, without pinging them.
func (s Screen) Player(m *games.Match, seat games.Seat) string { return s.Mention(m.Players[seat]) }

// Versus names the two players, each after the mark of their side if they have one.
// In a run of rematches the score stands between them.
func (s Screen) Versus(m *games.Match, sides [2]string) string {
	side := func(seat games.Seat) string {
		if sides[seat] == "" {
			return s.Player(m, seat)
		}
		return "**" + sides[seat] + "** " + s.Player(m, seat)
	}
	if m.RematchOf == 0 {
		return s.Say(locale.Versus, side(games.First), side(games.Second))
	}
	score, draws := m.Score(), ""
	if score.Draws > 0 {
		draws = s.Count(locale.ScoreDraws, score.Draws)
	}
	return Dotted(fmt.Sprintf("%s  **%d–%d**  %s", side(games.First), score.Wins[games.First], score.Wins[games.Second], side(games.Second)), draws)
}

// level gives the computer's, where m has one.
func (s Screen) level(m *games.Match) string {
	if !m.AgainstComputer() {
		return ""
	}
	return s.Say(locale.LevelIs, s.Say(LevelNames[m.Setup.Level]))
}

// Ending says why a match ended, where that is not for the game's rules to say.
func (s Screen) Ending(m *games.Match) string {
	winner, by := s.Player(m, m.Result.Winner), s.Player(m, m.Result.By)
	switch ending := m.Result.Ending; {
	case ending == games.Resigned:
		return s.Say(locale.WonByResignation, winner, by)
	case ending == games.TimedOut:
		return s.Say(locale.WonOnTime, winner, by)
	case ending == games.Cancelled:
		return s.Say(locale.CancelledBy, by)
	case ending == games.Closed:
		return s.Say(locale.ClosedByLeaving)
	case ending == games.Restored:
		return s.Say(locale.ClosedByRestore)
	case ending == games.Silenced:
		return s.Say(locale.ClosedBySilencing, by)
	case ending == games.ShutOut:
		return s.Say(locale.ClosedByShutOut)
	case ending == games.Deleted:
		return s.Say(locale.ClosedByDeletion)
	case ending == games.Stopped:
		return s.Say(locale.ClosedByModerator)
	case m.Game.HasTwoSeats() && !m.Begun:
		return s.Say(locale.ExpiredUnbegun)
	}
	return s.Say(locale.ExpiredIdle)
}

// PlainButton is a grey button that acts on m, however it stands.
func (s Screen) PlainButton(m *games.Match, label locale.Text, action Action) Row {
	return Row{Button(Grey, s.Say(label), Control{Action: action, Match: m.ID})}
}

// seatControls is the way out of a running match, and then its open seat.
func (s Screen) seatControls(m *games.Match) Row {
	switch {
	case m.Begun:
		return s.PlainButton(m, locale.ResignButton, AskResign)
	case m.Invited() == games.Nobody:
		return append(s.PlainButton(m, locale.CancelButton, Cancel), s.PlainButton(m, locale.ComputerButton, Computer)...)
	}
	return s.PlainButton(m, locale.CancelButton, Cancel)
}

func (s Screen) rematch(m *games.Match) Row {
	if !m.OffersRematch() {
		return nil
	}
	return Row{Button(Blue, s.Say(locale.RematchButton), Control{Action: Rematch, Match: m.ID})}
}

// LookBack is the button that goes through the moves of a finished match, if it had any.
func (s Screen) LookBack(m *games.Match, label locale.Text, action Action) Row {
	if len(m.Log) == 0 {
		return nil
	}
	return s.PlainButton(m, label, action)
}

// LateAnswer calls back the inviter of m, whose challenge has at last been answered.
func (s Screen) LateAnswer(m *games.Match) *Message {
	return Ping(Compose(Lines{s.Say(locale.LateAnswer, s.Player(m, m.Starter), s.Mention(m.Invited()))}), m.Players[m.Starter])
}

// RematchPointer links to a rematch: to its message, or to its channel if that is 0.
// The server of a direct message is 0.
func (s Screen) RematchPointer(server, channel, board int64) *Message {
	return Compose(Lines{s.Say(locale.RematchAt, Link(server, channel, board))})
}

// Link leads to a message, or to its channel if that is 0. The server of a direct message is 0.
func Link(server, channel, message int64) string {
	place := "@me"
	if server != 0 {
		place = strconv.FormatInt(server, 10)
	}
	link := fmt.Sprintf("https://discord.com/channels/%s/%d", place, channel)
	if message != 0 {
		link += fmt.Sprintf("/%d", message)
	}
	return link
}
