package render

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// rulesCard is the board of a channel's game that nobody has started.
func (s Screen) rulesCard(m *games.Match) *Message {
	rule := baseball.RuleOf(m.Setup)
	guess := button(blue, s.say(locale.GuessButton), Control{Action: NewGame, Match: m.ID, Arg: rule.Code()})
	return message(
		lines{s.say(locale.BaseballTitle), s.say(locale.BaseballRules, example(rule)), s.legend(0), small(s.rule(rule))},
		append(row{guess}, s.plain(m, locale.OptionsButton, ChannelOptions)...))
}

// Scoreboard is the board of a channel's baseball game.
func (s Screen) Scoreboard(v *baseball.View) *Message {
	if v.IsEmpty() && !v.Over() {
		return s.rulesCard(&v.Match)
	}
	code := baseball.RuleOf(v.Setup).Code()
	guess := Control{Action: Guess, Match: v.ID, Arg: code}
	controls := row{button(blue, s.say(locale.GuessButton), guess), s.giveUp(v)}
	switch {
	case v.Over():
		controls = append(row{button(blue, s.say(locale.NewGameButton), Control{Action: NewGame, Match: v.ID, Arg: code})},
			s.lookBack(&v.Match, locale.ReviewButton, Review)...)
	case len(v.Innings) == 0:
		controls = append(controls, s.plain(&v.Match, locale.OptionsButton, ChannelOptions)...)
	default:
		controls = append(controls, s.notesButton(&v.Match)...)
	}
	var isNew string
	if len(v.Innings) == 1 {
		isNew = s.say(locale.NewGame)
	}
	return message(s.scoreboard(v, s.say(locale.BaseballTitle), dotted(isNew, s.prompt(locale.AnyoneGuesses))), controls)
}

// RuleChoices has the digits and the rules for zero.
func (s Screen) RuleChoices(match games.MatchID, rule baseball.Rule, fixed bool) [][]Choice {
	var digits, zeros []Choice
	for _, n := range []int{3, 4} {
		pick := Control{Action: PickDigits, Match: match, Arg: n}
		digits = append(digits, Choice{s.say(locale.DigitsButton, n), pick, n == rule.Digits, fixed})
	}
	for zero, name := range zeroNames {
		pick := Control{Action: PickZero, Match: match, Arg: zero}
		zeros = append(zeros, Choice{s.say(name), pick, games.ZeroRule(zero) == rule.Zero, fixed})
	}
	return [][]Choice{digits, zeros}
}

// GameRunning turns down a new game in a channel that has one, and links to its scoreboard.
func (s Screen) GameRunning(link string) *Message {
	return message(lines{s.say(locale.GameRunning), link})
}

// Over tells someone that a channel's game has ended, and how.
func (s Screen) Over(v *baseball.View) *Message { return s.Ended(v, locale.GameOver) }

// Ended says something about a channel's game that is over, and gives its secret.
func (s Screen) Ended(v *baseball.View, news locale.Text) *Message {
	return message(lines{s.say(news), s.secretWas(v)})
}

// Tried answers a guess that was made before, in the given inning, with the call that it had.
func (s Screen) Tried(inning baseball.Inning, number int) *Message {
	return message(lines{s.called(inning), s.say(locale.TriedAlready, number)})
}

// scoreboard is the text of a game against one secret. It opens with the latest
// call, or with title until there is one. While the game runs, todo says what to do.
func (s Screen) scoreboard(v *baseball.View, title, todo string) lines {
	call, innings := s.latestCall(v.Innings, title), s.inningLines(&v.Match, v.Innings)
	if v.Over() {
		return slices.Concat(lines{call, headline(v.Result, s.scoreboardEnding(v)), s.secretWas(v)}, innings)
	}
	played := len(v.Innings)
	return slices.Concat(
		lines{call, todo},
		innings,
		lines{s.stakes(played), s.legend(played), small(s.rule(baseball.RuleOf(v.Setup)))})
}

func (s Screen) scoreboardEnding(v *baseball.View) string {
	result, computer := v.Result, s.mention(games.Computer)
	switch {
	case result.Ending == games.Drawn:
		return s.say(locale.DrawnInInning, s.Player(&v.Match, result.Solves[0].By), result.Solves[0].Innings)
	case result.Ending == games.Resigned:
		return s.say(locale.WonByGivingUp, computer, s.Player(&v.Match, result.By))
	case result.Ending != games.Won:
		return s.ending(&v.Match)
	case result.Winner == games.First:
		return s.say(locale.WonUnsolved, computer, baseball.LastInning)
	}
	return s.say(locale.WonInInning, s.Player(&v.Match, result.Winner), result.Innings(result.Winner))
}

func (s Screen) giveUp(v *baseball.View) discordgo.Button {
	return button(grey, s.say(locale.GiveUpButton), Control{Action: AskGiveUp, Match: v.ID})
}
