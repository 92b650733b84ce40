package baseball

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

var keypad = [][]int{{1, 2, 3}, {4, 5, 6}, {7, 8, 9, 0}}

// markLooks gives each mark a sign as well as a colour.
var markLooks = []struct {
	sign  string
	style discordgo.ButtonStyle
}{
	rules.Unknown:  {"", render.Grey},
	rules.RuledOut: {"✕", render.Red},
	rules.RuledIn:  {"✓", render.Green},
}

// notesButton opens a new Notes card.
func (s Screen) notesButton(m *games.Match) render.Row {
	return s.PlainButton(m, locale.NotesButton, OpenNotes)
}

// Notes is a player's private card in a running match: their calls so far, and their marks on a keypad.
// Every button holds all the marks. Its text does not change with them, so no key moves under a thumb.
func (s Screen) Notes(v *rules.View, user games.UserID, notes rules.Notes) *render.Message {
	innings, rule := v.Known(user), rules.RuleOf(v.Setup)
	text := slices.Concat(
		render.Lines{s.latestCall(innings, ""), s.Say(locale.NotesTitle)},
		s.inningLines(&v.Match, innings),
		render.Lines{s.notesStatus(v, len(innings)), render.Small(s.Say(locale.NotesHint))})
	if v.Game == games.Race { // elsewhere the message that it was opened from has the legend
		text = append(text, s.legend(len(innings)))
	}

	guess := render.Control{Action: NotesGuess, Match: v.ID, Arg: rule.Code(), Arg2: notes.Code()}
	rows := []render.Row{{render.Button(render.Blue, s.Say(locale.GuessButton), guess)}}
	for _, digits := range keypad {
		var keys render.Row
		for _, digit := range digits {
			look := markLooks[notes.Marks[digit]]
			tap := render.Control{Action: MarkDigit, Match: v.ID, Arg: digit, Arg2: notes.Code()}
			keys = append(keys, render.Button(look.style, render.Spaced(look.sign, strconv.Itoa(digit)), tap))
		}
		rows = append(rows, keys)
	}
	return render.Compose(text, rows...)
}

func (s Screen) notesStatus(v *rules.View, played int) string {
	switch v.Game {
	case games.Duel:
		return s.duelStatus(v)
	case games.Race:
		return s.racerStakes(played)
	}
	return s.stakes(played)
}

// NotesOver takes the place of the Notes of a channel's game or a duel that has ended. link leads to its board.
func (s Screen) NotesOver(v *rules.View, user games.UserID, link string) *render.Message {
	ending, secrets := s.scoreboardVerdict, s.secretWas(v)
	if v.Game == games.Duel {
		ending = func(v *rules.View) string { return s.Outcome(&v.Match, s.duelVerdict(&v.Match)) }
		secrets = s.secrets(&v.Match)
	}
	return render.Compose(render.Lines{
		s.latestCall(v.Known(user), s.Say(locale.NotesTitle)),
		render.Headline(v.Result, ending(v)),
		secrets,
		s.Say(locale.NotesOver, link),
	}, s.LookBack(&v.Match, locale.ReviewButton, Review))
}

// marked lists the digits that have each mark. It is empty for blank notes.
func (s Screen) marked(notes rules.Notes) string {
	list := func(text locale.Text, mark rules.Mark) string {
		var digits []string
		for _, digit := range notes.Digits(mark) {
			digits = append(digits, strconv.Itoa(digit))
		}
		if len(digits) == 0 {
			return ""
		}
		return s.Say(text, render.Spaced(digits...))
	}
	return render.Dotted(list(locale.DigitsIn, rules.RuledIn), list(locale.DigitsOut, rules.RuledOut))
}
