package render

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// keypad lays the digits out as a phone does.
var keypad = [][]int{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {0}}

// markLooks gives each mark a sign as well as a colour.
var markLooks = []struct {
	sign  string
	style discordgo.ButtonStyle
}{
	baseball.Unknown:  {"", grey},
	baseball.RuledOut: {"✕", red},
	baseball.RuledIn:  {"✓", green},
}

// notesButton opens a new Notes card.
func (s Screen) notesButton(m *games.Match) row { return s.plain(m, locale.NotesButton, OpenNotes) }

// Notes is a player's private card in a running match: their calls so far, and their marks on a keypad.
// Every button holds all the marks. Its text does not change with them, so no key moves under a thumb.
func (s Screen) Notes(v *baseball.View, user games.UserID, notes baseball.Notes) *Message {
	innings, rule := v.Known(user), baseball.RuleOf(v.Setup)
	text := slices.Concat(
		lines{s.latestCall(innings, s.say(locale.NotesTitle))},
		s.inningLines(&v.Match, innings),
		lines{s.notesStatus(v, len(innings)), s.legend(len(innings)), small(s.say(locale.NotesHint))})

	rows := make([]row, len(keypad))
	for i, digits := range keypad {
		for _, digit := range digits {
			look := markLooks[notes.Marks[digit]]
			tap := Control{Action: MarkDigit, Match: v.ID, Arg: digit, Arg2: notes.Code()}
			rows[i] = append(rows[i], button(look.style, spaced(look.sign, strconv.Itoa(digit)), tap))
		}
	}
	guess := Control{Action: NotesGuess, Match: v.ID, Arg: rule.Code(), Arg2: notes.Code()}
	last := len(rows) - 1
	rows[last] = append(rows[last], button(blue, s.say(locale.GuessButton), guess))
	return message(text, rows...)
}

func (s Screen) notesStatus(v *baseball.View, played int) string {
	switch v.Game {
	case games.Duel:
		return s.duelStatus(v)
	case games.Race:
		return s.racerStakes(played)
	}
	return s.stakes(played)
}

// NotesOver takes the place of the Notes of a channel's game or a duel that has ended. link leads to its board.
func (s Screen) NotesOver(v *baseball.View, user games.UserID, link string) *Message {
	ending, secrets := s.scoreboardEnding, s.secretWas(v)
	if v.Game == games.Duel {
		ending = func(v *baseball.View) string { return s.outcome(&v.Match, s.duelVerdict(&v.Match)) }
		secrets = s.secrets(&v.Match)
	}
	return message(lines{
		s.latestCall(v.Known(user), s.say(locale.NotesTitle)),
		headline(v.Result, ending(v)),
		secrets,
		s.say(locale.NotesOver, link),
	}, s.lookBack(&v.Match, locale.ReviewButton, Review))
}

// marked lists the digits that have each mark. It is empty for blank notes.
func (s Screen) marked(notes baseball.Notes) string {
	list := func(text locale.Text, mark baseball.Mark) string {
		var digits []string
		for _, digit := range notes.Digits(mark) {
			digits = append(digits, strconv.Itoa(digit))
		}
		if len(digits) == 0 {
			return ""
		}
		return s.say(text, spaced(digits...))
	}
	return dotted(list(locale.DigitsIn, baseball.RuledIn), list(locale.DigitsOut, baseball.RuledOut))
}
