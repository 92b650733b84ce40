package render

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// RulesCard is the card for a channel where no baseball game is running.
func (s Screen) RulesCard(rule baseball.Rule) *Message {
	return message(
		lines{s.say(locale.BaseballTitle), s.say(locale.BaseballRules), small(s.rule(rule))},
		row{
			button(blue, s.say(locale.GuessButton), Control{Action: NewGame, Arg: rule.Code()}),
			button(grey, s.say(locale.OptionsButton), Control{Action: ChannelOptions}),
		})
}

// Scoreboard is the board of a channel's baseball game.
func (s Screen) Scoreboard(v *baseball.View) *Message {
	code := baseball.RuleOf(v.Setup).Code()
	controls := row{button(blue, s.say(locale.GuessButton), Control{Action: Guess, Match: v.ID, Arg: code, Position: v.Position}), s.giveUp(v)}
	switch {
	case v.Over():
		controls = append(row{button(blue, s.say(locale.NewGameButton), Control{Action: NewGame, Match: v.ID, Arg: code})},
			s.lookBack(&v.Match, locale.ReviewButton, Review)...)
	case len(v.Innings) == 0:
		controls = append(controls, s.plain(&v.Match, locale.OptionsButton, ChannelOptions)...)
	}
	return message(s.scoreboard(v, s.say(locale.BaseballTitle)), controls)
}

// RuleChoices has the digits and the rules for zero, for a match or for the rules card if that is 0.
func (s Screen) RuleChoices(match games.MatchID, rule baseball.Rule, fixed bool) [][]Choice {
	var digits, zeros []Choice
	for _, n := range []int{3, 4} {
		digits = append(digits, Choice{s.say(locale.DigitsButton, n), Control{Action: PickDigits, Match: match, Arg: n}, n == rule.Digits, fixed})
	}
	for zero, name := range zeroNames {
		zeros = append(zeros, Choice{s.say(name), Control{Action: PickZero, Match: match, Arg: zero}, games.ZeroRule(zero) == rule.Zero, fixed})
	}
	return [][]Choice{digits, zeros}
}

var zeroNames = []locale.Text{games.ZeroNotFirst: locale.ZeroNotFirst, games.ZeroAnywhere: locale.ZeroAnywhere, games.NoZero: locale.NoZero}

// Over tells someone that a channel's game has ended, and how.
func (s Screen) Over(v *baseball.View) *Message { return s.Ended(v, locale.GameOver) }

// Ended says something about a channel's game that is over, and gives its secret.
func (s Screen) Ended(v *baseball.View, news locale.Text) *Message {
	return message(lines{s.say(news), s.secretWas(v)})
}

func (s Screen) secretWas(v *baseball.View) string {
	return s.say(locale.SecretWas, baseball.Number(v.Setup.Secrets[games.First]))
}

// Tried answers a guess that was made before, in the given inning, with the call that it had.
func (s Screen) Tried(inning baseball.Inning, number int) *Message {
	return message(lines{s.called(inning), s.say(locale.TriedAlready, number)})
}

// scoreboard is the text of a game against one secret. It opens with the
// latest call, or with title until there is one.
func (s Screen) scoreboard(v *baseball.View, title string) lines {
	text := lines{title}
	if played := len(v.Innings); played > 0 {
		text = lines{s.called(v.Innings[played-1])}
	}
	if v.Over() {
		text = append(text, s.scoreboardEnding(v), s.secretWas(v))
	} else {
		var isNew string
		if len(v.Innings) == 1 && v.Game == games.Baseball {
			isNew = s.say(locale.NewGame)
		}
		text = append(text, dotted(isNew, s.nextInning(len(v.Innings))))
	}
	for i, inning := range v.Innings {
		line := s.inningLine(i, inning)
		if v.Game == games.Baseball {
			line += " " + s.Player(&v.Match, inning.By)
		}
		text = append(text, line)
	}
	if !v.Over() {
		text = append(text, small(s.say(locale.Stakes)))
	}
	return append(text, small(s.rule(baseball.RuleOf(v.Setup))))
}

func (s Screen) nextInning(played int) string {
	return s.say(locale.NextInning, played+1, s.count(locale.InningsLeft, baseball.LastInning-played))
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

// called gives a guess and its call in words.
func (s Screen) called(inning baseball.Inning) string {
	strikes, balls := s.count(locale.Strikes, inning.Call.Strikes), s.count(locale.Balls, inning.Call.Balls)
	call := s.say(locale.StrikesBalls, strikes, balls)
	switch {
	case inning.Call == baseball.Call{}:
		call = s.say(locale.Out)
	case inning.Call.Balls == 0:
		call = s.say(locale.OnlyStrikes, strikes)
	case inning.Call.Strikes == 0:
		call = s.say(locale.OnlyBalls, balls)
	}
	return dotted("**"+inning.Guess.String()+"**", call)
}

// scored gives a guess and its call as a scorebook would, always at one width.
func (s Screen) scored(inning baseball.Inning) string {
	call := s.say(locale.Scored, inning.Call.Strikes, inning.Call.Balls)
	if inning.Call == (baseball.Call{}) {
		call = padded(s.say(locale.ScoredOut), columnsOf(call))
	}
	return inning.Guess.String() + "  " + call
}

func (s Screen) inningLine(index int, inning baseball.Inning) string {
	return fmt.Sprintf("`%-2d %s`", index+1, s.scored(inning))
}

// rule says which numbers are legal.
func (s Screen) rule(rule baseball.Rule) string {
	smallest, largest := rule.Range()
	legal := s.say(locale.DigitsRule, rule.Digits, smallest, largest)
	if rule.Zero == games.ZeroNotFirst {
		return legal
	}
	return dotted(legal, s.say(zeroNames[rule.Zero]))
}

func (s Screen) giveUp(v *baseball.View) discordgo.Button {
	return button(grey, s.say(locale.GiveUpButton), Control{Action: AskGiveUp, Match: v.ID, Position: v.Position})
}
