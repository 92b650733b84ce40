package baseball

import (
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// Duel is the board of a baseball duel.
func (s Screen) Duel(v *rules.View) *render.Message {
	m := &v.Match
	f := render.Frame{Above: append(s.latestCalls(v), s.Say(locale.DuelTitle)), Buttons: s.duelControls(v)}
	if v.Over() {
		f.Verdict = s.duelVerdict(m)
		f.Below = append(render.Lines{s.secrets(m)}, s.duelInnings(v)...)
		return s.Framed(m, f)
	}
	f.Status, f.Below = s.duelStatus(v), append(render.Lines{s.duelTodo(v)}, s.duelInnings(v)...)
	if v.Begun {
		f.Below = append(f.Below, s.legend((len(v.Innings)+1)/2))
		f.Extra = s.notesButton(m) // the row of controls has no room for it on a phone
	}
	if len(v.Innings) == 0 {
		f.Below = append(f.Below, render.Small(s.RuleLine(rules.RuleOf(v.Setup))))
	}
	return s.Framed(m, f)
}

// DuelChoices is what the starter can still choose, if anything.
func (s Screen) DuelChoices(v *rules.View) [][]render.Choice {
	levels := s.LevelChoices(&v.Match, rules.Levels(&v.Match))
	if len(levels) == 0 && !v.DigitsOpen() {
		return nil
	}
	return append(s.RuleChoices(v.ID, rules.RuleOf(v.Setup), !v.DigitsOpen()), levels)
}

// OwnSecret reminds a player of their secret.
func (s Screen) OwnSecret(secret rules.Number) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.YourSecret, secret)})
}

// latestCalls gives the last guess that a person made, and then the computer's answer to it.
func (s Screen) latestCalls(v *rules.View) render.Lines {
	if len(v.Innings) == 0 {
		return nil
	}
	from := len(v.Innings) - 1
	if from > 0 && v.Players[v.Innings[from].By] == games.Computer {
		from--
	}
	var text render.Lines
	for _, inning := range v.Innings[from:] {
		text = append(text, render.Dotted(s.called(inning), s.Player(&v.Match, inning.By)))
	}
	return text
}

func (s Screen) duelStatus(v *rules.View) string {
	m := &v.Match
	owes := func(seat games.Seat) bool { return !v.SecretIn[seat] && v.Players[seat] != games.Computer }
	switch {
	case len(v.Result.Solves) > 0:
		return s.Say(locale.LastChance, s.Player(m, m.Turn()))
	case v.Begun:
		return s.Say(locale.ToGuess, s.Player(m, m.Turn()), len(v.Innings)/2+1, rules.LastInning)
	case m.Invited() == games.Nobody:
		return s.Say(locale.AnyoneHides)
	case owes(games.First) && owes(games.Second):
		return s.Say(locale.BothHide)
	case owes(games.First):
		return s.Say(locale.WaitingForSecret, s.Player(m, games.First))
	}
	return s.Say(locale.WaitingForSecret, s.Player(m, games.Second))
}

func (s Screen) duelVerdict(m *games.Match) string {
	switch result := m.Result; {
	case result.Ending == games.Won:
		return s.Say(locale.WonInInning, s.Player(m, result.Winner), result.Innings(result.Winner))
	case len(result.Solves) > 0:
		return s.Say(locale.DrawnTogether, result.Solves[0].Innings)
	}
	return s.Say(locale.DrawnUnsolved, rules.LastInning)
}

// secrets reveals those that a View has, which is none until the duel is over.
func (s Screen) secrets(m *games.Match) string {
	var hidden []string
	for seat, secret := range m.Setup.Secrets {
		if secret != 0 {
			hidden = append(hidden, s.Say(locale.Hid, s.Player(m, games.Seat(seat)), rules.Number(secret)))
		}
	}
	return render.Dotted(hidden...)
}

// duelTodo says what the players are to do, while that is new to them.
func (s Screen) duelTodo(v *rules.View) string {
	switch inningsLeft := rules.LastInning - len(v.Innings)/2; {
	case !v.Begun:
		return s.Say(locale.DuelHiding, s.Say(locale.SecretButton))
	case inningsLeft <= drawIsNear && len(v.Result.Solves) == 0:
		return render.Small(s.Say(locale.DuelDrawNear, rules.LastInning))
	case len(v.Innings) < 2: // until both have guessed
		return render.Small(s.prompt(locale.DuelGuessing))
	}
	return ""
}

// duelInnings lists each player's innings under their name. Side by side, two
// lists with their pegs would be too wide for a phone.
func (s Screen) duelInnings(v *rules.View) (text render.Lines) {
	for _, seat := range []games.Seat{games.First, games.Second} {
		if innings := v.ThrownBy(seat); len(innings) > 0 {
			text = append(text, s.Say(locale.GuessesOf, s.Player(&v.Match, seat), s.Player(&v.Match, seat.Opponent())))
			text = append(text, s.inningLines(&v.Match, innings)...)
		}
	}
	return text
}

func (s Screen) duelControls(v *rules.View) render.Row {
	m, code := &v.Match, rules.RuleOf(v.Setup).Code()
	buttons := render.Row{render.Button(render.Blue, s.Say(locale.SecretButton), render.Control{Action: Secret, Match: v.ID, Arg: code}.At(&v.Match))}
	switch {
	case v.Over():
		return s.LookBack(m, locale.ReviewButton, Review)
	case v.Begun:
		buttons = append(render.Row{render.Button(render.Blue, s.Say(locale.GuessButton), render.Control{Action: Throw, Match: v.ID, Arg: code}.At(m))},
			s.PlainButton(m, locale.OwnSecretButton, OwnSecret)...)
	}
	if len(s.DuelChoices(v)) > 0 {
		buttons = append(buttons, s.PlainButton(m, locale.OptionsButton, render.Options)...)
	}
	return buttons
}
