package render

import (
	"recess/games/baseball"
	"recess/internal/locale"
)

// NumberForm asks for the number that control needs: a guess, or a secret. It
// NumberForm the innings so far, and any marks from Notes, since on a phone it covers the board.
func (s Screen) NumberForm(control Control, rule baseball.Rule, innings []baseball.Inning) *Message {
	title := locale.GuessTitle
	if control.Action == Secret {
		title = locale.SecretTitle
	}
	var earlier Lines
	for i, inning := range innings {
		earlier = append(earlier, s.inningLine(i, inning))
	}
	if control.Action == NotesGuess {
		earlier = append(earlier, s.marked(baseball.NotesOfCode(control.Arg2)))
	}
	number := Field{
		ID: "number", Label: s.RuleLine(rule), Hint: s.Say(locale.ForExample, example(rule)), MaxLength: baseball.MaxTyped,
	}
	return Form(control, s.Say(title), earlier, number)
}
