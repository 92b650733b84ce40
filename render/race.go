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
	text := lines{s.raceTitle(m), s.say(locale.RaceRules)}
	for _, racer := range baseball.Entrants(m) {
		text = append(text, s.racer(m, racer, "⚾️"))
	}
	controls := append(row{button(blue, s.say(locale.GuessButton), Control{Action: RaceGuess, Match: m.ID, Arg: rule.Code()})}, s.plain(m, locale.FinishButton, AskFinish)...)
	if len(m.Log) == 0 {
		controls = append(controls, s.plain(m, locale.OptionsButton, ChannelOptions)...)
	} else {
		controls = append(controls, s.notesButton(m)...)
	}
	return message(append(text,
		s.legend(0),
		small(s.say(locale.RaceEnds, relative(m.Deadline)), s.say(locale.StartedBy, s.Player(m, m.Starter))),
		small(s.ruleInWords(rule))), controls)
}

// ruleInWords is [Screen.rule] without the smallest number and the largest, either of which could be the secret.
func (s Screen) ruleInWords(rule baseball.Rule) string {
	zero := zeroNames[rule.Zero]
	if rule.Zero == games.ZeroNotFirst {
		zero = locale.NoLeadingZero
	}
	return dotted(s.say(locale.DifferentDigits, rule.Digits), s.say(zero))
}

// racer is the line of one who is not placed yet. One who has innings left gets the mark going.
func (s Screen) racer(m *games.Match, racer games.Racer, going string) string {
	if racer.Withdrawn {
		return dotted("🚫 "+s.Player(m, racer.Seat), s.say(locale.Withdrawn))
	}
	mark := going
	if racer.Found {
		mark = "✅"
	} else if baseball.IsDone(racer) {
		mark = "❌"
	}
	return dotted(mark+" "+s.Player(m, racer.Seat), s.count(locale.Innings, racer.Innings))
}

func stopwatch(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d/time.Minute), int(d%time.Minute/time.Second))
}

// RacerCard is one user's private scoreboard in a race, with their own Guess button and a link to the board.
func (s Screen) RacerCard(v *baseball.View, user games.UserID, link string) *Message {
	return s.racerCard(lines{s.latestCall(v.Known(user), "")}, v, user, link)
}

// TriedInRace is the card under the call of a number that the racer has tried already, in the given inning.
func (s Screen) TriedInRace(v *baseball.View, user games.UserID, inning int, link string) *Message {
	return s.racerCard(lines{s.called(v.Known(user)[inning-1]), s.say(locale.TriedAlready, inning)}, v, user, link)
}

func (s Screen) racerCard(text lines, v *baseball.View, user games.UserID, link string) *Message {
	m, rule := &v.Match, baseball.RuleOf(v.Setup)
	racer, joined := baseball.RacerOf(m, user)
	seat, _ := m.SeatOf(user)
	var (
		controls row
		next     lines
	)
	switch {
	case m.Over():
		text = append(lines{s.say(locale.RaceIsOver, link), s.secretWas(v)}, s.ownPlace(m, user)...)
		if joined {
			controls = s.plain(m, locale.ReviewButton, Review)
		}
	case racer.Found:
		text = append(text, s.say(locale.FoundInRace, racer.Innings, stopwatch(racer.Took)))
	case m.IsWithdrawn(seat):
		text = append(text, s.say(locale.RacerDone))
	case baseball.IsDone(racer):
		text = append(text, s.say(locale.OutOfInnings))
	default:
		text = append(text, s.prompt(locale.YouGuess))
		next = lines{s.racerStakes(racer.Innings), s.legend(racer.Innings)}
		controls = row{button(blue, s.say(locale.GuessButton), Control{Action: CardGuess, Match: m.ID, Arg: rule.Code()})}
		controls = append(controls, s.notesButton(m)...)
	}
	text = slices.Concat(text, s.inningLines(m, v.Known(user)), next)
	if !m.Over() {
		text = append(text, small(link, s.say(locale.RaceEnds, relative(m.Deadline))))
		if baseball.IsDone(racer) && user == m.Players[m.Starter] {
			controls = s.plain(m, locale.FinishButton, AskFinish)
		}
	}
	return message(text, controls)
}

// racerStakes says which inning is next. In a race any of them can win.
func (s Screen) racerStakes(played int) string {
	return s.say(locale.NextInning, played+1, s.count(locale.InningsLeft, baseball.LastInning-played))
}

// FinishQuestion asks before a race is ended, in which so many racers are not done.
func (s Screen) FinishQuestion(race games.MatchID, stillRacing int) *Message {
	asks := lines{s.say(locale.AsksToFinish)}
	if stillRacing > 0 {
		asks = append(asks, s.say(locale.NotDoneYet, stillRacing))
	}
	return s.question(joinSome(asks, "\n"), locale.ConfirmFinishButton, locale.KeepPlayingButton, Control{Action: ConfirmFinish, Match: race})
}

// RaceFinished says that a race is over, and links to its placings.
func (s Screen) RaceFinished(link string) *Message {
	return message(lines{s.say(locale.RaceIsOver, link)})
}

// NextRoundPointer links to the round that is running already.
func (s Screen) NextRoundPointer(link string) *Message {
	return message(lines{s.say(locale.NextRoundAt, link)})
}
