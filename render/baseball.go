package render

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// Rules is the card for a channel where no baseball game is running.
func (s Screen) Rules() *Message {
	return message(
		lines{s.say(locale.BaseballTitle), s.say(locale.BaseballRules), small(s.digitsRule(3))},
		row{button(blue, s.say(locale.GuessButton), Control{Action: NewGame, Arg: 3}), s.otherLength(Length, 0, 3)})
}

// Scoreboard is the message of a channel's baseball game.
func (s Screen) Scoreboard(v *baseball.View) *Message {
	digits := v.Setup.Digits
	controls := row{button(blue, s.say(locale.GuessButton), Control{Action: Guess, Match: v.ID, Arg: digits, Position: v.Position})}
	if len(v.Innings) == 0 {
		controls = append(controls, s.otherLength(Length, v.ID, digits))
	}
	controls = append(controls, s.giveUp(v))
	if v.Over() {
		controls = append(row{button(blue, s.say(locale.NewGameButton), Control{Action: NewGame, Match: v.ID, Arg: digits})},
			s.lookBack(&v.Match, locale.ReviewButton, Review)...)
	}
	return message(s.scoreboard(v, s.say(locale.BaseballTitle)), controls)
}

// Over tells someone that a channel's game has ended, and how.
func (s Screen) Over(v *baseball.View) *Message {
	return message(lines{s.say(locale.GameOver), s.say(locale.SecretWas, v.Setup.Secrets[games.First])})
}

// scoreboard is the text of a game against one secret. It opens with the
// latest call, or with title until there is one.
func (s Screen) scoreboard(v *baseball.View, title string) lines {
	text := lines{title}
	if played := len(v.Innings); played > 0 {
		text = lines{s.called(v.Innings[played-1])}
	}
	if v.Over() {
		text = append(text, s.scoreboardEnding(v), s.say(locale.SecretWas, v.Setup.Secrets[games.First]))
	} else {
		text = append(text, s.say(locale.NextInning, len(v.Innings)+1, baseball.LastInning-len(v.Innings)))
	}
	for i, inning := range v.Innings {
		line := inningLine(i, inning)
		if v.Game == games.Baseball {
			line += " " + s.Player(&v.Match, inning.By)
		}
		text = append(text, line)
	}
	if !v.Over() {
		text = append(text, small(s.say(locale.Stakes)))
	}
	return append(text, small(s.digitsRule(v.Setup.Digits)))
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
		call = strikes
	case inning.Call.Strikes == 0:
		call = balls
	}
	return dotted("**"+inning.Guess.String()+"**", call)
}

// scored gives a guess and its call as a scorebook would, always at one width.
func scored(inning baseball.Inning) string {
	if inning.Call == (baseball.Call{}) {
		return inning.Guess.String() + "  OUT  "
	}
	return fmt.Sprintf("%d  %dS %dB", inning.Guess, inning.Call.Strikes, inning.Call.Balls)
}

func inningLine(index int, inning baseball.Inning) string {
	return fmt.Sprintf("`%-2d %s`", index+1, scored(inning))
}

func (s Screen) digitsRule(digits int) string {
	if digits == 4 {
		return s.say(locale.DigitsRule, 4, "1023", "9876")
	}
	return s.say(locale.DigitsRule, 3, "102", "987")
}

// otherLength is the button that changes three digits to four, or back.
func (s Screen) otherLength(action Action, match games.MatchID, digits int) discordgo.Button {
	other := 3 + 4 - digits
	return button(grey, s.say(locale.DigitsButton, other), Control{Action: action, Match: match, Arg: other})
}

func (s Screen) giveUp(v *baseball.View) discordgo.Button {
	return button(grey, s.say(locale.GiveUpButton), Control{Action: GiveUp, Match: v.ID, Position: v.Position})
}

// NumberModal asks for the number that control needs: a guess, or a secret.
func (s Screen) NumberModal(control Control, digits int) *Message {
	title, example := locale.GuessTitle, "172"
	if control.Action == Secret {
		title = locale.SecretTitle
	}
	if digits == 4 {
		example = "1729"
	}
	return &Message{CustomID: control.String(), Title: s.say(title), Components: row{discordgo.ActionsRow{Components: row{
		discordgo.TextInput{
			CustomID: "number", Label: s.digitsRule(digits), Placeholder: s.say(locale.ForExample, example),
			Style: discordgo.TextInputShort, Required: true, MaxLength: baseball.MaxTyped,
		},
	}}}}
}

// Review shows what hindsight says of a finished game.
func (s Screen) Review(v *baseball.View, review [2][]baseball.Lesson) *Message {
	text := lines{s.say(locale.ReviewTitle)}
	// Backwards by holder is forwards by guesser.
	for holder, lessons := range slices.Backward(review[:]) {
		if v.Game == games.Duel && len(lessons) > 0 {
			text = append(text, s.say(locale.ReviewAgainst, s.Player(&v.Match, lessons[0].By), v.Setup.Secrets[holder]))
		}
		for i, lesson := range lessons {
			var warning string
			if lesson.Contradicts > 0 {
				warning = s.say(locale.Contradicts, lesson.Contradicts)
			}
			narrowed := fmt.Sprintf("%s %d → %d", inningLine(i, lesson.Inning), lesson.Before, lesson.After)
			text = append(text, dotted(narrowed, s.say(locale.ExpertThrows, lesson.Expert)), small(warning))
		}
	}
	return message(text)
}
