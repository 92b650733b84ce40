package baseball

import (
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// NumberForm asks for the number that control needs: a guess, or a secret. It
// lists the innings so far, and any marks from Notes, since on a phone it covers the board.
func (s Screen) NumberForm(control render.Control, rule rules.Rule, innings []rules.Inning) *render.Message {
	title := locale.GuessTitle
	if control.Action == Secret {
		title = locale.SecretTitle
	}
	var earlier render.Lines
	for i, inning := range innings {
		earlier = append(earlier, s.inningLine(i, inning))
	}
	if control.Action == NotesGuess {
		earlier = append(earlier, s.marked(rules.NotesOfCode(control.Arg2)))
	}
	number := render.Field{
		ID: "number", Label: s.RuleLine(rule), Hint: s.Say(locale.ForExample, example(rule)), MaxLength: rules.MaxTyped,
	}
	return render.Form(control, s.Say(title), earlier, number)
}
