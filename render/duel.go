package render

import (
	"fmt"
	"slices"
	"strings"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

func (s Screen) duelSides() [2]string {
	first, second, _ := strings.Cut(s.say(locale.DuelSides), ",")
	return [2]string{first, second}
}

// Duel is the board of a baseball duel.
func (s Screen) Duel(v *baseball.View) *Message {
	m := &v.Match
	f := Frame{
		Sides: s.duelSides(), Above: s.latestCalls(v), Below: lines{s.secrets(m), s.columns(v)}, Rule: s.rule(baseball.RuleOf(v.Setup)),
		Buttons: s.duelControls(v),
	}
	if v.Over() {
		f.Verdict = s.duelVerdict(m)
	} else {
		f.Status = s.duelStatus(v)
	}
	return s.Framed(m, f)
}

// DuelChoices is what the starter can still choose, if anything.
func (s Screen) DuelChoices(v *baseball.View) [][]Choice {
	levels := s.LevelChoices(&v.Match, baseball.Levels(&v.Match))
	if len(levels) == 0 && !v.DigitsOpen() {
		return nil
	}
	return append(s.RuleChoices(v.ID, baseball.RuleOf(v.Setup), !v.DigitsOpen()), levels)
}

// WhichGame asks a player whose turn it is in a duel where a typed guess should go.
func (s Screen) WhichGame(duel *games.Match, guess baseball.Number) *Message {
	return message(lines{s.say(locale.WhichGame, guess)}, row{
		button(blue, s.say(locale.InDuelButton), Control{Action: GuessInDuel, Match: duel.ID, Arg: int(guess), Position: duel.Position}),
		button(grey, s.say(locale.InChannelButton), Control{Action: GuessInChannel, Arg: int(guess)}),
	})
}

// PlayedInDuel gives the call of a guess that was sent to a duel from elsewhere, and a link to its board.
func (s Screen) PlayedInDuel(inning baseball.Inning, link string) *Message {
	return message(lines{s.called(inning), s.say(locale.PlayedInDuel, link)})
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
		text = append(text, dotted(s.called(inning), s.Player(&v.Match, inning.By)))
	}
	return text
}

func (s Screen) duelStatus(v *baseball.View) string {
	m := &v.Match
	owes := func(seat games.Seat) bool { return !v.SecretIn[seat] && v.Players[seat] != games.Computer }
	switch {
	case len(v.Result.Solves) > 0:
		return s.say(locale.LastChance, s.Player(m, m.Turn()))
	case v.Begun:
		return s.say(locale.ToGuess, s.Player(m, m.Turn()), len(v.Innings)/2+1, baseball.LastInning)
	case m.Invited() == games.Nobody:
		return s.say(locale.AnyoneHides)
	case owes(games.First) && owes(games.Second):
		return s.say(locale.BothHide)
	case owes(games.First):
		return s.say(locale.WaitingForSecret, s.Player(m, games.First))
	}
	return s.say(locale.WaitingForSecret, s.Player(m, games.Second))
}

func (s Screen) duelVerdict(m *games.Match) string {
	switch result := m.Result; {
	case result.Ending == games.Won:
		return s.say(locale.WonInInning, s.Player(m, result.Winner), result.Innings(result.Winner))
	case len(result.Solves) > 0:
		return s.say(locale.DrawnTogether, result.Solves[0].Innings)
	}
	return s.say(locale.DrawnUnsolved, baseball.LastInning)
}

// secrets reveals those that a View has, which is none until the duel is over.
func (s Screen) secrets(m *games.Match) string {
	var hidden []string
	for seat, secret := range m.Setup.Secrets {
		if secret != 0 {
			hidden = append(hidden, s.say(locale.Hid, s.Player(m, games.Seat(seat)), baseball.Number(secret)))
		}
	}
	return dotted(hidden...)
}

// columns sets the two players' guesses side by side, narrow enough for a phone.
func (s Screen) columns(v *baseball.View) string {
	if len(v.Innings) == 0 {
		return ""
	}
	const layout = "%-2v %s │ %s"
	rows := []string{fmt.Sprintf(layout, "#", padded(s.duelSides()[games.First], columnsOf(s.scored(v.Innings[0]))), s.duelSides()[games.Second])}
	for inning := range slices.Chunk(v.Innings, 2) {
		var second string
		if len(inning) > 1 {
			second = s.scored(inning[1])
		}
		rows = append(rows, fmt.Sprintf(layout, len(rows), s.scored(inning[0]), second))
	}
	return codeBlock(rows)
}

func (s Screen) duelControls(v *baseball.View) row {
	m, code := &v.Match, baseball.RuleOf(v.Setup).Code()
	buttons := row{button(blue, s.say(locale.SecretButton), Control{Action: Secret, Match: v.ID, Arg: code, Position: v.Position})}
	switch {
	case v.Over():
		return s.lookBack(m, locale.ReviewButton, Review)
	case v.Begun:
		buttons = append(row{button(blue, s.say(locale.GuessButton), Control{Action: Throw, Match: v.ID, Arg: code})},
			s.plain(m, locale.OwnSecretButton, OwnSecret)...)
	}
	if len(s.DuelChoices(v)) > 0 {
		buttons = append(buttons, s.plain(m, locale.OptionsButton, Options)...)
	}
	return buttons
}
