package render

import (
	"fmt"
	"strconv"

	"recess/games"
	"recess/internal/locale"
)

var levelNames = map[games.Level]locale.Text{
	games.Easy: locale.Easy, games.Normal: locale.Normal, games.Hard: locale.Hard,
	games.Perfect: locale.Perfect, games.Expert: locale.Expert,
}

// Player names whoever has a seat, without pinging them.
func (s Screen) Player(m *games.Match, seat games.Seat) string { return s.mention(m.Players[seat]) }

// versus names the two players, each after the mark of their side if they have one.
func (s Screen) versus(m *games.Match, sides [2]string) string {
	side := func(seat games.Seat) string {
		if sides[seat] == "" {
			return s.Player(m, seat)
		}
		return "**" + sides[seat] + "** " + s.Player(m, seat)
	}
	return s.say(locale.Versus, side(games.First), side(games.Second))
}

// pace gives the length of a turn, if that was chosen or still can be. It then also names the choices under Options.
func (s Screen) pace(m *games.Match) string {
	if m.Setup.Pace == 0 && !m.PaceOpen() {
		return ""
	}
	return s.say(locale.ATurn, s.duration(m.TurnLength))
}

// terms gives the computer's level, where m has one, and says so if m will not count.
func (s Screen) terms(m *games.Match) string {
	if !m.AgainstComputer() {
		return ""
	}
	level := s.say(locale.LevelIs, s.say(levelNames[m.Setup.Level]))
	if m.History.RolledBack {
		return dotted(level, s.say(locale.NotCounted))
	}
	return level
}

// score says how a run of rematches stands. It names the leader, since the sides swap every game.
func (s Screen) score(m *games.Match) string {
	if m.RematchOf == 0 {
		return ""
	}
	score, leader := m.Score(), games.First
	if score.Wins[games.Second] > score.Wins[games.First] {
		leader = games.Second
	}
	ahead, behind := score.Wins[leader], score.Wins[leader.Opponent()]
	wins, draws := s.say(locale.Leads, s.Player(m, leader), ahead, behind), ""
	if ahead == behind {
		wins = s.say(locale.LevelScore, ahead, behind)
	}
	if score.Draws > 0 {
		draws = s.count(locale.ScoreDraws, score.Draws)
	}
	return dotted(wins, draws)
}

// ending says why a match ended, where that is not for the game's rules to say.
func (s Screen) ending(m *games.Match) string {
	winner, by := s.Player(m, m.Result.Winner), s.Player(m, m.Result.By)
	switch ending := m.Result.Ending; {
	case ending == games.Resigned:
		return s.say(locale.WonByResignation, winner, by)
	case ending == games.TimedOut:
		return s.say(locale.WonOnTime, winner, by)
	case ending == games.Cancelled:
		return s.say(locale.CancelledBy, by)
	case ending == games.Closed:
		return s.say(locale.ClosedByLeaving)
	case ending == games.Restored:
		return s.say(locale.ClosedByRestore)
	case ending == games.Stopped:
		return s.say(locale.ClosedByModerator)
	case m.Game.HasTwoSeats() && !m.Begun:
		return s.say(locale.ExpiredUnbegun)
	}
	return s.say(locale.ExpiredIdle)
}

// plain is a grey button that acts on m, however it stands.
func (s Screen) plain(m *games.Match, label locale.Text, action Action) row {
	return row{button(grey, s.say(label), Control{Action: action, Match: m.ID})}
}

// seatControls is the way out of a running match, and then its open seat.
func (s Screen) seatControls(m *games.Match) row {
	switch {
	case m.Begun:
		return s.plain(m, locale.ResignButton, AskResign)
	case m.Invited() == games.Nobody:
		return append(s.plain(m, locale.CancelButton, Cancel), s.plain(m, locale.ComputerButton, Computer)...)
	}
	return s.plain(m, locale.CancelButton, Cancel)
}

func (s Screen) rematch(m *games.Match) row {
	if !m.OffersRematch() {
		return nil
	}
	return row{button(blue, s.say(locale.RematchButton), Control{Action: Rematch, Match: m.ID})}
}

// lookBack is the button that goes through the moves of a finished match, if it had any.
func (s Screen) lookBack(m *games.Match, label locale.Text, action Action) row {
	if len(m.Log) == 0 {
		return nil
	}
	return s.plain(m, label, action)
}

// LateAnswer calls back the inviter of m, whose challenge has at last been answered.
func (s Screen) LateAnswer(m *games.Match) *Message {
	return Ping(message(lines{s.say(locale.LateAnswer, s.Player(m, m.Starter), s.mention(m.Invited()))}), m.Players[m.Starter])
}

// RematchPointer links to a rematch: to its message, or to its channel if that is 0.
// The server of a direct message is 0.
func (s Screen) RematchPointer(server, channel, board int64) *Message {
	return message(lines{s.say(locale.RematchAt, Link(server, channel, board))})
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
