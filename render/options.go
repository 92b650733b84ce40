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

// Options is a board with rows of choices in place of its controls. Its text
// stays, so that it says what is chosen, and Back stands where Options did.
func (s Screen) Options(board *Message, choices [][]Choice, back Control) *Message {
	var rows []Row
	for _, group := range choices {
		var buttons Row
		for _, choice := range group {
			// Only the chosen one has a mark, so that four fit a phone's row. It grows
			// by as much as its neighbour shrinks, and so stays under the thumb that chose it.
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

// PaceChoices has the lengths of turn, in rows to go under the game's own. usual is the server's.
// Under a single row they take two, which leaves room to say what they are.
func (s Screen) PaceChoices(m *games.Match, usual time.Duration, under int) [][]Choice {
	var choices []Choice
	for _, pace := range ShortestFirst(games.Paces(), usual) {
		length := cmp.Or(pace, usual)
		label := s.DurationLabel(length)
		if under == 1 {
			label = s.Say(locale.ATurnButton, label)
		}
		choices = append(choices, Choice{
			Label:   label,
			Control: Control{Action: PickPace, Match: m.ID, Arg: int(pace / time.Hour)},
			Chosen:  length == cmp.Or(m.Setup.Pace, usual),
			Fixed:   !m.PaceOpen(),
		})
	}
	if under == 1 {
		return [][]Choice{choices[:2], choices[2:]}
	}
	return [][]Choice{choices}
}

// ShortestFirst sorts lengths of turn, among which 0 stands for usual. It drops any other that is as long as that.
func ShortestFirst(turns []time.Duration, usual time.Duration) []time.Duration {
	turns = slices.DeleteFunc(turns, func(turn time.Duration) bool { return turn == usual })
	slices.SortFunc(turns, func(a, b time.Duration) int { return cmp.Compare(cmp.Or(a, usual), cmp.Or(b, usual)) })
	return turns
}

// MatchOptions is the Options of a two-seat match: the game's own choices, and then the lengths of turn.
//
// It has as many rows as a tic-tac-toe board, so that a second tap on Options or Back lands on the other
// one, however the chat has scrolled. The spare row of 4×4 is a caption. It stands second,
// MatchOptions a second tap on the choice of 4×4 lands.
func (s Screen) MatchOptions(m *games.Match, board *Message, own [][]Choice, usual time.Duration) *Message {
	options := s.Options(board, append(own, s.PaceChoices(m, usual, len(own))...), Control{Action: Back, Match: m.ID})
	if len(options.Components) < len(board.Components) {
		label := locale.PaceCaption
		if len(own) > 1 {
			label = locale.LevelCaption
		}
		options.Components = slices.Insert(options.Components, 1, Compose(nil, Caption(s.Say(label))).Components...)
	}
	return options
}

// Question asks in private before something that cannot be undone. Yes comes
// first, away from where the button that asks stands in its own row.
func (s Screen) Question(asks, yes locale.Text, confirm Control) *Message {
	return s.YesOrNo(s.Say(asks), yes, locale.KeepPlayingButton, confirm)
}

// YesOrNo is [Screen.Question] with any words.
func (s Screen) YesOrNo(asks string, yes, no locale.Text, confirm Control) *Message {
	return Compose(Lines{asks}, Row{Button(Red, s.Say(yes), confirm), Button(Grey, s.Say(no), Control{Action: Dismiss})})
}
