package render

import (
	"fmt"
	"slices"
	"time"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// Race is the board of a race. Until the end it has no guess and no call, nor any number that could be taken for one.
func (s Screen) Race(v *baseball.View) *Message {
	m, rule := &v.Match, baseball.RuleOf(v.Setup)
	if m.Over() {
		return s.raceResult(v)
	}
	text := Lines{s.raceTitle(m), s.Say(locale.RaceRules)}
	for _, racer := range baseball.Entrants(m) {
		text = append(text, s.racer(m, racer, "⚾️"))
	}
	controls := append(Row{Button(Blue, s.Say(locale.GuessButton), Control{Action: RaceGuess, Match: m.ID, Arg: rule.Code()})}, s.PlainButton(m, locale.FinishButton, AskFinish)...)
	if len(m.Log) == 0 {
		controls = append(controls, s.PlainButton(m, locale.OptionsButton, ChannelOptions)...)
	} else {
		controls = append(controls, s.notesButton(m)...)
	}
	return Compose(append(text,
		s.legend(0),
		Small(s.Say(locale.RaceEnds, Relative(m.Deadline)), s.Say(locale.StartedBy, s.Player(m, m.Starter))),
		Small(s.ruleInWords(rule))), controls)
}

// ruleInWords is [Screen.RuleLine] without the smallest number and the largest, either of which could be the secret.
func (s Screen) ruleInWords(rule baseball.Rule) string {
	zero := zeroNames[rule.Zero]
	if rule.Zero == games.ZeroNotFirst {
		zero = locale.NoLeadingZero
	}
	return Dotted(s.Say(locale.DifferentDigits, rule.Digits), s.Say(zero))
}

// racer is the line of one who is not placed yet. One who has innings left gets the mark going.
func (s Screen) racer(m *games.Match, racer games.Racer, going string) string {
	if racer.Withdrawn {
		return Dotted("🚫 "+s.Player(m, racer.Seat), s.Say(locale.Withdrawn))
	}
	mark := going
	if racer.Found {
		mark = "✅"
	} else if baseball.IsDone(racer) {
		mark = "❌"
	}
	return Dotted(mark+" "+s.Player(m, racer.Seat), s.Count(locale.Innings, racer.Innings))
}

func stopwatch(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d/time.Minute), int(d%time.Minute/time.Second))
}

// RacerCard is one user's private scoreboard in a race, with their own Guess button and a link to the board.
func (s Screen) RacerCard(v *baseball.View, user games.UserID, link string) *Message {
	return s.racerCard(Lines{s.latestCall(v.Known(user), "")}, v, user, link)
}

// TriedInRace is the card under the call of a number that the racer has tried already, in the given inning.
func (s Screen) TriedInRace(v *baseball.View, user games.UserID, inning int, link string) *Message {
	return s.racerCard(Lines{s.called(v.Known(user)[inning-1]), s.Say(locale.TriedAlready, inning)}, v, user, link)
}

func (s Screen) racerCard(text Lines, v *baseball.View, user games.UserID, link string) *Message {
	m, rule := &v.Match, baseball.RuleOf(v.Setup)
	racer, joined := baseball.RacerOf(m, user)
	seat, _ := m.SeatOf(user)
	var (
		controls Row
		next     Lines
	)
	switch {
	case m.Over():
		text = append(Lines{s.Say(locale.RaceIsOver, link), s.secretWas(v)}, s.ownPlace(m, user)...)
		if joined {
			controls = s.PlainButton(m, locale.ReviewButton, Review)
		}
	case racer.Found:
		text = append(text, s.Say(locale.FoundInRace, racer.Innings, stopwatch(racer.Took)))
	case m.IsWithdrawn(seat):
		text = append(text, s.Say(locale.RacerDone))
	case baseball.IsDone(racer):
		text = append(text, s.Say(locale.OutOfInnings))
	default:
		text = append(text, s.prompt(locale.YouGuess))
		next = Lines{s.racerStakes(racer.Innings), s.legend(racer.Innings)}
		controls = Row{Button(Blue, s.Say(locale.GuessButton), Control{Action: CardGuess, Match: m.ID, Arg: rule.Code()})}
		controls = append(controls, s.notesButton(m)...)
	}
	text = slices.Concat(text, s.inningLines(m, v.Known(user)), next)
	if !m.Over() {
		text = append(text, Small(link, s.Say(locale.RaceEnds, Relative(m.Deadline))))
		if baseball.IsDone(racer) && user == m.Players[m.Starter] {
			controls = s.PlainButton(m, locale.FinishButton, AskFinish)
		}
	}
	return Compose(text, controls)
}

// racerStakes says which inning is next. In a race any of them can win.
func (s Screen) racerStakes(played int) string {
	return s.Say(locale.NextInning, played+1, s.Count(locale.InningsLeft, baseball.LastInning-played))
}

// FinishQuestion asks before a race is ended, in which so many racers are not done.
func (s Screen) FinishQuestion(race games.MatchID, stillRacing int) *Message {
	asks := Lines{s.Say(locale.AsksToFinish)}
	if stillRacing > 0 {
		asks = append(asks, s.Say(locale.NotDoneYet, stillRacing))
	}
	return s.YesOrNo(JoinSome(asks, "\n"), locale.ConfirmFinishButton, locale.KeepPlayingButton, Control{Action: ConfirmFinish, Match: race})
}

// RaceFinished says that a race is over, and links to its placings.
func (s Screen) RaceFinished(link string) *Message {
	return Compose(Lines{s.Say(locale.RaceIsOver, link)})
}

// NextRoundPointer links to the round that is running already.
func (s Screen) NextRoundPointer(link string) *Message {
	return Compose(Lines{s.Say(locale.NextRoundAt, link)})
}
