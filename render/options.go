package render

import (
	"cmp"
	"slices"
	"time"

	"recess/games"
	"recess/internal/locale"
)

// A Choice is one button under Options. Pressing it again changes nothing.
type Choice struct {
	Label   string
	Control Control
	Chosen  bool
	Fixed   bool // it is too late to change it
}

// Options is a board with rows of choices in place of its controls. Its text stays, so that it says what is chosen.
func (s Screen) Options(board *Message, choices [][]Choice, back Control) *Message {
	var rows []Row
	for _, group := range choices {
		var buttons Row
		for _, choice := range group {
			// Only the chosen one has a mark, so that four fit a phone's row.
			b := Button(Grey, choice.Label, choice.Control)
			if choice.Chosen {
				b = Button(Blue, "● "+choice.Label, choice.Control)
			}
			b.Disabled = choice.Fixed
			buttons = append(buttons, b)
		}
		rows = append(rows, buttons)
	}
	return Compose(Lines{board.Content}, append(rows, Row{Button(Grey, s.Say(locale.BackButton), back)})...)
}

// LevelChoices has a choice for each of the computer's levels that is on offer.
func (s Screen) LevelChoices(m *games.Match, offered []games.Level) (choices []Choice) {
	for _, level := range offered {
		choices = append(choices, Choice{
			Label: s.Say(LevelNames[level]), Control: Control{Action: PickLevel, Match: m.ID, Arg: int(level)}, Chosen: level == m.Setup.Level,
		})
	}
	return choices
}

// PaceChoices has the lengths of turn. usual is the server's.
func (s Screen) PaceChoices(m *games.Match, usual time.Duration) (choices []Choice) {
	for _, pace := range ShortestFirst(games.Paces(), usual) {
		length := cmp.Or(pace, usual)
		choices = append(choices, Choice{
			Label:   s.DurationLabel(length),
			Control: Control{Action: PickPace, Match: m.ID, Arg: int(pace / time.Hour)},
			Chosen:  length == cmp.Or(m.Setup.Pace, usual),
			Fixed:   !m.PaceOpen(),
		})
	}
	return choices
}

// ShortestFirst sorts lengths of turn, among which 0 stands for usual. It drops any other that is as long as that.
func ShortestFirst(turns []time.Duration, usual time.Duration) []time.Duration {
	turns = slices.DeleteFunc(turns, func(turn time.Duration) bool { return turn == usual })
	slices.SortFunc(turns, func(a, b time.Duration) int { return cmp.Compare(cmp.Or(a, usual), cmp.Or(b, usual)) })
	return turns
}

// Question asks in private before something that cannot be undone.
func (s Screen) Question(asks, yes locale.Text, confirm Control) *Message {
	return s.YesOrNo(s.Say(asks), yes, locale.KeepPlayingButton, confirm)
}

// YesOrNo is [Screen.Question] with any words.
func (s Screen) YesOrNo(asks string, yes, no locale.Text, confirm Control) *Message {
	return Compose(Lines{asks}, Row{Button(Red, s.Say(yes), confirm), Button(Grey, s.Say(no), Control{Action: Dismiss})})
}
