package render

import (
	"fmt"
	"slices"
	"strings"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

var duelSides = [2]string{"A", "B"}

// Duel is the message of a baseball duel.
func (s Screen) Duel(v *baseball.View) *Message {
	m := &v.Match
	text := append(s.latestCalls(v), s.versus(m, duelSides))
	if v.Over() {
		text = append(text, s.duelEnding(m), s.secrets(m))
	} else {
		text = append(text, s.duelStatus(v), s.deadline(m))
	}
	text = append(text, columns(v), small(s.digitsRule(v.Setup.Digits), s.terms(m)))
	return message(text, s.levels(m, baseball.Levels(m)), s.duelControls(v))
}

// OwnSecret reminds a player of their secret.
func (s Screen) OwnSecret(secret baseball.Number) *Message {
	return message(lines{s.say(locale.YourSecret, secret)})
}

// latestCalls gives the last guess that a person made, and then the computer's answer to it.
func (s Screen) latestCalls(v *baseball.View) lines {
	if len(v.Innings) == 0 {
		return lines{s.say(locale.DuelTitle)}
	}
	from := len(v.Innings) - 1
	if from > 0 && v.Players[v.Innings[from].By] == games.Computer {
		from--
	}
	var text lines
	for _, inning := range v.Innings[from:] {
		text = append(text, dotted(s.called(inning), s.player(&v.Match, inning.By)))
	}
	return text
}

func (s Screen) duelStatus(v *baseball.View) string {
	m := &v.Match
	owes := func(seat games.Seat) bool { return !v.SecretIn[seat] && v.Players[seat] != games.Computer }
	switch {
	case len(v.Result.Solves) > 0:
		return s.say(locale.LastChance, s.player(m, m.Turn()))
	case v.Begun:
		return s.say(locale.ToGuess, s.player(m, m.Turn()), len(v.Innings)/2+1, baseball.LastInning)
	case m.Invited() == games.Nobody:
		return s.say(locale.AnyoneHides)
	case owes(games.First) && owes(games.Second):
		return s.say(locale.BothHide)
	case owes(games.First):
		return s.say(locale.WaitingForSecret, s.player(m, games.First))
	}
	return s.say(locale.WaitingForSecret, s.player(m, games.Second))
}

func (s Screen) duelEnding(m *games.Match) string {
	switch result := m.Result; {
	case result.Ending == games.Won:
		return s.say(locale.WonInInning, s.player(m, result.Winner), result.Innings(result.Winner))
	case result.Ending != games.Drawn:
		return s.ending(m)
	case len(result.Solves) > 0:
		return s.say(locale.DrawnTogether, result.Solves[0].Innings)
	}
	return s.say(locale.DrawnUnsolved, baseball.LastInning)
}

func (s Screen) secrets(m *games.Match) string {
	var hidden []string
	for seat, secret := range m.Setup.Secrets {
		if secret != 0 {
			hidden = append(hidden, s.say(locale.Hid, s.player(m, games.Seat(seat)), secret))
		}
	}
	return dotted(hidden...)
}

// columns sets the two players' guesses side by side, narrow enough for a phone.
func columns(v *baseball.View) string {
	if len(v.Innings) == 0 {
		return ""
	}
	const layout = "%-2v %s │ %s"
	pad := strings.Repeat(" ", len(scored(v.Innings[0]))-1)
	rows := []string{fmt.Sprintf(layout, "#", duelSides[games.First]+pad, duelSides[games.Second])}
	for inning := range slices.Chunk(v.Innings, 2) {
		var second string
		if len(inning) > 1 {
			second = scored(inning[1])
		}
		rows = append(rows, fmt.Sprintf(layout, len(rows), scored(inning[0]), second))
	}
	return codeBlock(rows)
}

func (s Screen) duelControls(v *baseball.View) row {
	m, digits := &v.Match, v.Setup.Digits
	var buttons row
	switch {
	case v.Over():
		return s.afterwards(m, locale.ReviewButton, Review)
	case v.Begun:
		buttons = append(row{button(blue, s.say(locale.GuessButton), Control{Action: Throw, Match: v.ID, Arg: digits})},
			s.plain(m, locale.OwnSecretButton, OwnSecret)...)
	default:
		buttons = row{button(blue, s.say(locale.SecretButton), Control{Action: Secret, Match: v.ID, Arg: digits})}
	}
	if v.DigitsOpen() {
		buttons = append(buttons, s.otherLength(Digits, v.ID, digits))
	}
	return append(buttons, s.seatControls(m)...)
}
