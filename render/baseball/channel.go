package baseball

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// rulesCard is the board of a channel's game that nobody has started.
func (s Screen) rulesCard(m *games.Match) *render.Message {
	rule := rules.RuleOf(m.Setup)
	guess := render.Button(render.Blue, s.Say(locale.GuessButton), render.Control{Action: NewGame, Match: m.ID, Arg: rule.Code()})
	return render.Compose(
		render.Lines{s.Say(locale.BaseballTitle), s.Say(locale.BaseballRules, example(rule)), s.legend(0), render.Small(s.RuleLine(rule))},
		append(render.Row{guess}, s.PlainButton(m, locale.OptionsButton, ChannelOptions)...))
}

// Scoreboard is the board of a channel's baseball game.
func (s Screen) Scoreboard(v *rules.View) *render.Message {
	if v.IsEmpty() && !v.Over() {
		return s.rulesCard(&v.Match)
	}
	code := rules.RuleOf(v.Setup).Code()
	guess := render.Control{Action: Guess, Match: v.ID, Arg: code}
	controls := render.Row{render.Button(render.Blue, s.Say(locale.GuessButton), guess), s.giveUp(v)}
	switch {
	case v.Over():
		controls = append(render.Row{render.Button(render.Blue, s.Say(locale.NewGameButton), render.Control{Action: NewGame, Match: v.ID, Arg: code})},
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
	return render.Compose(s.scoreboard(v, s.Say(locale.BaseballTitle), render.Dotted(isNew, s.prompt(locale.AnyoneGuesses))), controls)
}

// RuleChoices has the digits and the rules for zero.
func (s Screen) RuleChoices(match games.MatchID, rule rules.Rule, fixed bool) [][]render.Choice {
	var digits, zeros []render.Choice
	for _, n := range []int{3, 4} {
		pick := render.Control{Action: PickDigits, Match: match, Arg: n}
		digits = append(digits, render.Choice{Label: s.Say(locale.DigitsButton, n), Control: pick, Chosen: n == rule.Digits, Fixed: fixed})
	}
	for zero, name := range zeroNames {
		pick := render.Control{Action: PickZero, Match: match, Arg: zero}
		zeros = append(zeros, render.Choice{Label: s.Say(name), Control: pick, Chosen: games.ZeroRule(zero) == rule.Zero, Fixed: fixed})
	}
	return [][]render.Choice{digits, zeros}
}

// GameRunning turns down a new game in a channel that has one, and links to its scoreboard.
func (s Screen) GameRunning(link string) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.GameRunning), link})
}

// Over tells someone that a channel's game has ended, and how.
func (s Screen) Over(v *rules.View) *render.Message { return s.Ended(v, locale.GameOver) }

// Ended says something about a channel's game that is over, and gives its secret.
func (s Screen) Ended(v *rules.View, news locale.Text) *render.Message {
	return render.Compose(render.Lines{s.Say(news), s.secretWas(v)})
}

// Tried answers a guess that was made before, in the given inning, with the call that it had.
func (s Screen) Tried(inning rules.Inning, number int) *render.Message {
	return render.Compose(render.Lines{s.called(inning), s.Say(locale.TriedAlready, number)})
}

// scoreboard is the text of a game against one secret. It opens with the latest
// call, or with title until there is one. While the game runs, todo says what to do.
func (s Screen) scoreboard(v *rules.View, title, todo string) render.Lines {
	call, innings := s.latestCall(v.Innings, title), s.inningLines(&v.Match, v.Innings)
	if v.Over() {
		return slices.Concat(render.Lines{call, s.scoreboardEnding(v), s.secretWas(v)}, innings)
	}
	played := len(v.Innings)
	return slices.Concat(
		render.Lines{call, todo},
		innings,
		render.Lines{s.stakes(played), s.legend(played), render.Small(s.RuleLine(rules.RuleOf(v.Setup)))})
}

func (s Screen) scoreboardEnding(v *rules.View) string {
	if v.Game == games.Daily && v.Result.Ending == games.Resigned {
		return s.Say(locale.YouGaveUp) // a puzzle that one puts down has no winner
	}
	return render.Headline(v.Result, s.scoreboardVerdict(v))
}

func (s Screen) scoreboardVerdict(v *rules.View) string {
	result, computer := v.Result, s.Mention(games.Computer)
	switch {
	case result.Ending == games.Drawn:
		return s.Say(locale.DrawnInInning, s.Player(&v.Match, result.Solves[0].By), result.Solves[0].Innings)
	case result.Ending == games.Resigned:
		return s.Say(locale.WonByGivingUp, computer, s.Player(&v.Match, result.By))
	case result.Ending != games.Won:
		return s.Ending(&v.Match)
	case result.Winner == games.First:
		return s.Say(locale.WonUnsolved, computer, rules.LastInning)
	}
	return s.Say(locale.WonInInning, s.Player(&v.Match, result.Winner), result.Innings(result.Winner))
}

func (s Screen) giveUp(v *rules.View) discordgo.Button {
	return render.Button(render.Grey, s.Say(locale.GiveUpButton), render.Control{Action: AskGiveUp, Match: v.ID})
}
