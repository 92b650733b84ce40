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
	guess := Button(Blue, s.Say(locale.GuessButton), Control{Action: NewGame, Match: m.ID, Arg: rule.Code()})
	return Compose(
		Lines{s.Say(locale.BaseballTitle), s.Say(locale.BaseballRules, example(rule)), s.legend(0), Small(s.RuleLine(rule))},
		append(Row{guess}, s.PlainButton(m, locale.OptionsButton, ChannelOptions)...))
}

// Scoreboard is the board of a channel's baseball game.
func (s Screen) Scoreboard(v *baseball.View) *Message {
	if v.IsEmpty() && !v.Over() {
		return s.rulesCard(&v.Match)
	}
	code := baseball.RuleOf(v.Setup).Code()
	guess := Control{Action: Guess, Match: v.ID, Arg: code}
	controls := Row{Button(Blue, s.Say(locale.GuessButton), guess), s.giveUp(v)}
	switch {
	case v.Over():
		controls = append(Row{Button(Blue, s.Say(locale.NewGameButton), Control{Action: NewGame, Match: v.ID, Arg: code})},
			s.LookBack(&v.Match, locale.ReviewButton, Review)...)
	case len(v.Innings) == 0:
		controls = append(controls, s.PlainButton(&v.Match, locale.OptionsButton, ChannelOptions)...)
	default:
		controls = append(controls, s.notesButton(&v.Match)...)
	}
	var isNew string
	if len(v.Innings) == 1 {
		isNew = s.Say(locale.NewGame)
	}
	return Compose(s.scoreboard(v, s.Say(locale.BaseballTitle), Dotted(isNew, s.prompt(locale.AnyoneGuesses))), controls)
}

// RuleChoices has the digits and the rules for zero.
func (s Screen) RuleChoices(match games.MatchID, rule baseball.Rule, fixed bool) [][]Choice {
	var digits, zeros []Choice
	for _, n := range []int{3, 4} {
		pick := Control{Action: PickDigits, Match: match, Arg: n}
		digits = append(digits, Choice{s.Say(locale.DigitsButton, n), pick, n == rule.Digits, fixed})
	}
	for zero, name := range zeroNames {
		pick := Control{Action: PickZero, Match: match, Arg: zero}
		zeros = append(zeros, Choice{s.Say(name), pick, games.ZeroRule(zero) == rule.Zero, fixed})
	}
	return [][]Choice{digits, zeros}
}

// GameRunning turns down a new game in a channel that has one, and links to its scoreboard.
func (s Screen) GameRunning(link string) *Message {
	return Compose(Lines{s.Say(locale.GameRunning), link})
}

// Over tells someone that a channel's game has ended, and how.
func (s Screen) Over(v *baseball.View) *Message { return s.Ended(v, locale.GameOver) }

// Ended says something about a channel's game that is over, and gives its secret.
func (s Screen) Ended(v *baseball.View, news locale.Text) *Message {
	return Compose(Lines{s.Say(news), s.secretWas(v)})
}

// Tried answers a guess that was made before, in the given inning, with the call that it had.
func (s Screen) Tried(inning baseball.Inning, number int) *Message {
	return Compose(Lines{s.called(inning), s.Say(locale.TriedAlready, number)})
}

// scoreboard is the text of a game against one secret. It opens with the latest
// call, or with title until there is one. While the game runs, todo says what to do.
func (s Screen) scoreboard(v *baseball.View, title, todo string) Lines {
	call, innings := s.latestCall(v.Innings, title), s.inningLines(&v.Match, v.Innings)
	if v.Over() {
		return slices.Concat(Lines{call, Headline(v.Result, s.scoreboardEnding(v)), s.secretWas(v)}, innings)
	}
	played := len(v.Innings)
	return slices.Concat(
		Lines{call, todo},
		innings,
		Lines{s.stakes(played), s.legend(played), Small(s.RuleLine(baseball.RuleOf(v.Setup)))})
}

func (s Screen) scoreboardEnding(v *baseball.View) string {
	result, computer := v.Result, s.Mention(games.Computer)
	switch {
	case result.Ending == games.Drawn:
		return s.Say(locale.DrawnInInning, s.Player(&v.Match, result.Solves[0].By), result.Solves[0].Innings)
	case result.Ending == games.Resigned:
		return s.Say(locale.WonByGivingUp, computer, s.Player(&v.Match, result.By))
	case result.Ending != games.Won:
		return s.Ending(&v.Match)
	case result.Winner == games.First:
		return s.Say(locale.WonUnsolved, computer, baseball.LastInning)
	}
	return s.Say(locale.WonInInning, s.Player(&v.Match, result.Winner), result.Innings(result.Winner))
}

func (s Screen) giveUp(v *baseball.View) discordgo.Button {
	return Button(Grey, s.Say(locale.GiveUpButton), Control{Action: AskGiveUp, Match: v.ID})
}
