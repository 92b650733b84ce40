package baseball

import (
	"slices"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// maxShownRacing is how many racers the board names while the race runs.
const maxShownRacing = 5

// Race is the board of a race. It has no guess, no call and no secret: those are on each racer's own card.
func (s Screen) Race(v *rules.View) *render.Message {
	m, rule := &v.Match, rules.RuleOf(v.Setup)
	if m.Over() {
		return s.raceResult(v)
	}
	text := render.Lines{s.raceTitle(m), s.prompt(locale.YouGuess)}
	if m.Round.Number == 1 {
		text[1] = s.prompt(locale.RaceRules)
	}
	if field := standing(m); len(field) > 0 {
		text = append(text, s.Say(locale.RacersDone, len(field)-rules.StillRacing(m), len(field)))
		text = append(text, s.FirstOf(len(field), maxShownRacing, func(i int) string { return s.racer(m, field[i], "⚾️") })...)
	}
	guess := render.Button(render.Blue, s.Say(locale.GuessButton), render.Control{Action: RaceGuess, Match: m.ID, Arg: rule.Code()})
	controls := append(render.Row{guess}, s.PlainButton(m, locale.FinishButton, AskFinish)...)
	if len(m.Log) == 0 { // afterwards the legend is on the cards
		text = append(text, s.legend(0))
		controls = append(controls, s.PlainButton(m, locale.OptionsButton, ChannelOptions)...)
	} else {
		controls = append(controls, s.notesButton(m)...)
	}
	return render.Compose(append(text,
		render.Small(s.ruleInWords(rule)),
		render.Small(s.Say(locale.RaceEnds, render.Relative(m.Deadline)), s.Say(locale.StartedBy, s.Player(m, m.Starter)))), controls)
}

// standing lists a race's entrants: those who have found their secret in order, then those who still can, and then the rest.
func standing(m *games.Match) []games.Racer {
	var racing, out []games.Racer
	for _, racer := range rules.Entrants(m) {
		switch {
		case !rules.IsDone(racer):
			racing = append(racing, racer)
		case !racer.Found:
			out = append(out, racer)
		}
	}
	return slices.Concat(m.Placings(), racing, out)
}

// ruleInWords is [Screen.RuleLine] with no number in it that a racer could take for someone's guess.
func (s Screen) ruleInWords(rule rules.Rule) string {
	zero := zeroNames[rule.Zero]
	if rule.Zero == games.ZeroNotFirst {
		zero = locale.NoLeadingZero
	}
	return render.Dotted(s.Say(locale.DifferentDigits, rule.Digits), s.Say(zero))
}

// racer is the line of one who is not placed, or not yet. One who has innings left gets the mark going.
func (s Screen) racer(m *games.Match, racer games.Racer, going string) string {
	if racer.Withdrawn {
		return render.Dotted("🚫 "+s.Player(m, racer.Seat), s.Say(locale.Withdrawn))
	}
	mark := going
	if racer.Found {
		mark = "✅"
	} else if rules.IsDone(racer) {
		mark = "❌"
	}
	return render.Dotted(mark+" "+s.Player(m, racer.Seat), s.Count(locale.Innings, racer.Innings))
}

// RacerCard is one user's private scoreboard in a race, with their own Guess button and a link to the board.
func (s Screen) RacerCard(v *rules.View, user games.UserID, link string) *render.Message {
	return s.racerCard(render.Lines{s.latestCall(v.Known(user), ""), s.raceTitle(&v.Match)}, v, user, link)
}

// TriedInRace is the card under the call of a number that the racer has tried already, in the given inning.
func (s Screen) TriedInRace(v *rules.View, user games.UserID, inning int, link string) *render.Message {
	return s.racerCard(render.Lines{s.called(v.Known(user)[inning-1]), s.Say(locale.TriedAlready, inning)}, v, user, link)
}

func (s Screen) racerCard(text render.Lines, v *rules.View, user games.UserID, link string) *render.Message {
	m, rule := &v.Match, rules.RuleOf(v.Setup)
	racer, joined := rules.RacerOf(m, user)
	seat, _ := m.SeatOf(user)
	var (
		controls render.Row
		next     render.Lines
	)
	switch {
	case m.Over():
		text = render.Lines{s.Say(locale.RaceIsOver, link), s.ownPlace(m, user), s.ownPoints(m, seat)}
		if joined {
			text = append(text, s.Say(locale.SecretWas, rules.Number(m.SecretFor(seat))))
			controls = s.PlainButton(m, locale.ReviewButton, Review)
		}
	case racer.Found:
		text = append(text, s.Say(locale.FoundInRace, racer.Innings, stopwatch(racer.Took)), s.ownPlace(m, user))
		controls = s.PlainButton(m, locale.OwnPlaceButton, OwnPlace)
	case m.IsWithdrawn(seat):
		text = append(text, s.Say(locale.RacerDone))
	case rules.IsDone(racer):
		text = append(text, s.Say(locale.OutOfInnings, s.Say(locale.OwnPlaceButton)))
		controls = s.PlainButton(m, locale.OwnPlaceButton, OwnPlace)
	default:
		if racer.Innings <= 1 {
			text = append(text, s.prompt(locale.YouGuess))
		}
		next = render.Lines{s.racerStakes(racer.Innings), s.legend(racer.Innings)}
		controls = render.Row{render.Button(render.Blue, s.Say(locale.GuessButton), render.Control{Action: CardGuess, Match: m.ID, Arg: rule.Code()})}
		controls = append(controls, s.notesButton(m)...)
	}
	text = slices.Concat(text, s.inningLines(m, v.Known(user)), next)
	if !m.Over() {
		text = append(text, render.Small(link, s.Say(locale.RaceEnds, render.Relative(m.Deadline))))
		if rules.IsDone(racer) && user == m.Players[m.Starter] {
			controls = append(controls, s.PlainButton(m, locale.FinishButton, AskFinish)...)
		}
	}
	return render.Compose(text, controls)
}

// racerStakes says which inning is next. In a race any of them can win.
func (s Screen) racerStakes(played int) string {
	return s.Say(locale.NextInning, played+1, s.Count(locale.InningsLeft, rules.LastInning-played))
}

// FinishQuestion asks before a race is ended, in which so many racers are not done.
func (s Screen) FinishQuestion(race games.MatchID, stillRacing int) *render.Message {
	asks := render.Lines{s.Say(locale.AsksToFinish)}
	if stillRacing > 0 {
		asks = append(asks, s.Say(locale.NotDoneYet, stillRacing))
	}
	return s.YesOrNo(render.JoinSome(asks, "\n"), locale.ConfirmFinishButton, locale.KeepPlayingButton, render.Control{Action: ConfirmFinish, Match: race})
}

// RaceFinished says that a race is over, and links to its placings.
func (s Screen) RaceFinished(link string) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.RaceIsOver, link)})
}

// NextRoundPointer links to the round that is running already.
func (s Screen) NextRoundPointer(link string) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.NextRoundAt, link)})
}
