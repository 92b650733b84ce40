package baseball

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// The parts that all four forms of baseball share: calls, innings, the legend and the rule.

const (
	// earlyInnings is how many are shown with the legend. By then a player has seen it explain their own calls.
	earlyInnings = 3
	// drawIsNear is how few guesses are left to win, or to play in a duel, when a screen speaks of the draw.
	drawIsNear = 3
)

// called gives a guess and its call in words.
func (s Screen) called(inning rules.Inning) string {
	strikes, balls := s.Count(locale.Strikes, inning.Call.Strikes), s.Count(locale.Balls, inning.Call.Balls)
	call := s.Say(locale.StrikesBalls, strikes, balls)
	switch {
	case inning.Call == rules.Call{}:
		call = s.Say(locale.Out)
	case inning.Call.Balls == 0:
		call = s.Say(locale.OnlyStrikes, strikes)
	case inning.Call.Strikes == 0:
		call = s.Say(locale.OnlyBalls, balls)
	}
	return render.Dotted("**"+inning.Guess.String()+"**", call)
}

// latestCall gives the last of innings in words, or title if there is none.
func (s Screen) latestCall(innings []rules.Inning, title string) string {
	if len(innings) == 0 {
		return title
	}
	return s.called(innings[len(innings)-1])
}

// pegs has one for each strike and then one for each ball. There is none for
// a digit that is neither, since a peg for every digit would seem to mark its place.
func pegs(call rules.Call) string {
	return strings.Repeat("🟩", call.Strikes) + strings.Repeat("🟡", call.Balls)
}

// fixedWidth measures text in a code span. The package's own functions would go by the host's locale.
var fixedWidth = new(runewidth.Condition)

// inningLine gives an inning as a scorebook would, always at one width, and then its pegs.
func (s Screen) inningLine(index int, inning rules.Inning) string {
	call := s.Say(locale.Scored, inning.Call.Strikes, inning.Call.Balls)
	if inning.Call == (rules.Call{}) {
		call = fixedWidth.FillRight(s.Say(locale.ScoredOut), fixedWidth.StringWidth(call))
	}
	return render.Spaced(fmt.Sprintf("`%-2d %s  %s`", index+1, inning.Guess, call), pegs(inning.Call))
}

// inningLines lists the innings thrown at one secret. It names the guessers only if there are several.
func (s Screen) inningLines(m *games.Match, innings []rules.Inning) (text render.Lines) {
	named := haveSeveralGuessers(innings)
	for i, inning := range innings {
		line := s.inningLine(i, inning)
		if named {
			line = render.Spaced(line, s.Player(m, inning.By))
		}
		text = append(text, line)
	}
	return text
}

func haveSeveralGuessers(innings []rules.Inning) bool {
	return slices.ContainsFunc(innings, func(inning rules.Inning) bool { return inning.By != innings[0].By })
}

// legend explains the calls to someone who has played so many innings. After the early ones it is empty.
func (s Screen) legend(played int) string {
	if played > earlyInnings {
		return ""
	}
	return render.Small(s.Say(locale.Legend, s.Say(locale.StrikePeg), s.Say(locale.BallPeg), s.Say(locale.Out)))
}

// stakes says which inning is next in a game that is won by inning 8, and what is left to play for.
func (s Screen) stakes(played int) string {
	toWin, toDraw := rules.LastWinningInning-played, rules.LastInning-max(played, rules.LastWinningInning)
	left := s.Count(locale.LeftToWin, toWin)
	switch {
	case toWin <= 0:
		left = s.Count(locale.LeftToDraw, toDraw)
	case toWin <= drawIsNear:
		left = render.Dotted(left, s.Count(locale.ThenToDraw, toDraw))
	}
	return s.Say(locale.NextInning, played+1, left)
}

// prompt is a text that tells the player to press Guess. It takes the label, so that the two agree in every language.
func (s Screen) prompt(text locale.Text) string { return s.Say(text, s.Say(locale.GuessButton)) }

var zeroNames = []locale.Text{
	games.ZeroNotFirst: locale.ZeroNotFirst,
	games.ZeroAnywhere: locale.ZeroAnywhere,
	games.NoZero:       locale.NoZero,
}

// RuleLine says which numbers are legal.
func (s Screen) RuleLine(rule rules.Rule) string {
	smallest, largest := rule.Range()
	legal := s.Say(locale.DigitsRule, rule.Digits, smallest, largest)
	if rule.Zero == games.ZeroNotFirst {
		return legal
	}
	return render.Dotted(legal, s.Say(zeroNames[rule.Zero]))
}

// example returns a number of rule's length that is legal under every rule for zero.
func example(rule rules.Rule) string { return "1729"[:max(rule.Digits, 3)] }

func (s Screen) secretWas(v *rules.View) string {
	return s.Say(locale.SecretWas, rules.Number(v.Setup.Secrets[games.First]))
}
