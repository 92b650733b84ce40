package baseball

import (
	"fmt"
	"slices"
	"time"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// The result of a race shows so many of its racers, and of the evening's leaders, so that it fits a phone.
const (
	maxPlacings = 10
	maxLeaders  = 8
)

func (s Screen) raceTitle(m *games.Match) string {
	var round string
	switch {
	case m.Round.Of > 0:
		round = s.Say(locale.RoundOf, m.Round.Number, m.Round.Of)
	case m.Round.Number > 1:
		round = s.Say(locale.RoundNumber, m.Round.Number)
	}
	return render.Dotted(s.Say(locale.RaceTitle), round)
}

// RoundChoices has the numbers of rounds that a race can have.
func (s Screen) RoundChoices(m *games.Match) (choices []render.Choice) {
	for _, rounds := range games.EveningLengths() {
		label := s.Say(locale.OpenEndedButton)
		if rounds > 0 {
			label = s.Count(locale.RoundsButton, rounds)
		}
		pick := render.Control{Action: PickRounds, Match: m.ID, Arg: rounds}
		choices = append(choices, render.Choice{Label: label, Control: pick, Chosen: rounds == m.Round.Of, Fixed: !m.RoundsOpen()})
	}
	return choices
}

// raceResult is the board of a race that is over.
func (s Screen) raceResult(v *rules.View) *render.Message {
	m := &v.Match
	ending, next := render.Headline(m.Result, s.raceEnding(m)), locale.NextRoundButton
	if m.EndsEvening() {
		next = locale.NewGameButton
	}
	if leaders := m.Leaders(); m.EndsEvening() && len(leaders) > 0 {
		champion := s.Say(locale.Champion, s.Player(m, leaders[0]), s.Count(locale.Points, m.Points()[leaders[0]]))
		ending = "## " + champion + "\n" + s.raceEnding(m)
	}
	controls := append(
		render.Row{render.Button(render.Blue, s.Say(next), render.Control{Action: NextRound, Match: m.ID})},
		s.LookBack(m, locale.ReviewButton, Review)...)

	text := slices.Concat(render.Lines{s.raceTitle(m), ending}, s.placings(m), s.evening(m))
	return render.Compose(text, controls, s.LookBack(m, locale.OwnPlaceButton, OwnPlace))
}

func (s Screen) raceEnding(m *games.Match) string {
	switch result := m.Result; {
	case result.Ending == games.Won && len(m.Contenders()) == 1:
		won := s.Say(locale.WonInInning, s.Player(m, result.Winner), result.Innings(result.Winner))
		return won + "\n" + render.Small(s.Say(locale.RacedAlone))
	case result.Ending == games.Won:
		return s.Say(locale.WonInInning, s.Player(m, result.Winner), result.Innings(result.Winner))
	case result.Ending != games.Expired || len(result.Solves) > 0:
		return s.Ending(m)
	case len(m.Contenders()) < len(m.Racers()):
		return s.Say(locale.NobodyLeftFoundIt)
	}
	return s.Say(locale.NobodyFoundIt)
}

// placings lists the racers, first those who found their secret. One who never came is left out.
func (s Screen) placings(m *games.Match) render.Lines {
	placed := m.Placings()
	field := slices.DeleteFunc(standing(m), func(racer games.Racer) bool { return racer.Innings == 0 && !racer.Withdrawn })
	var tieBreak string
	text := s.FirstOf(len(field), maxPlacings, func(i int) string {
		racer := field[i]
		if !racer.Found {
			return s.racer(m, racer, "❌")
		}
		took := stopwatch(racer.Took)
		if isTied(placed, i, func(r games.Racer) int { return r.Innings }) {
			took, tieBreak = s.photoFinish(racer.Took), s.Say(locale.TimeBrokeTie)
		}
		return render.Dotted(render.Spaced(s.Ordinal(i+1), s.Player(m, racer.Seat)), s.Count(locale.Innings, racer.Innings), took)
	})
	return append(text, render.Small(tieBreak))
}

// evening is the table of points. After the first round that would only repeat the placings, so it gives the rule.
func (s Screen) evening(m *games.Match) render.Lines {
	points, times, leaders := m.Points(), m.Times(), m.Leaders()
	if len(leaders) == 0 {
		return nil
	}
	if m.Round.Number == 1 {
		return render.Lines{render.Small(s.Say(locale.PointsByInnings))}
	}
	title := locale.EveningTitle
	if m.EndsEvening() {
		title = locale.FinalPoints
	}
	var tieBreak string
	table := s.FirstOf(len(leaders), maxLeaders, func(i int) string {
		seat := leaders[i]
		var took string
		if isTied(leaders, i, func(seat games.Seat) int { return points[seat] }) {
			took, tieBreak = s.photoFinish(times[seat]), s.Say(locale.TotalTimeBrokeTie)
		}
		return render.Dotted(render.Spaced(fmt.Sprintf("`%2d`", points[seat]), s.Player(m, seat), render.Medal(i+1)), took)
	})
	return slices.Concat(render.Lines{s.Say(title)}, table, render.Lines{render.Small(tieBreak)})
}

// isTied reports whether entry i of a ranking has the same score as one beside it.
func isTied[T any](ranking []T, i int, score func(T) int) bool {
	own := score(ranking[i])
	return i > 0 && score(ranking[i-1]) == own || i+1 < len(ranking) && score(ranking[i+1]) == own
}

func stopwatch(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d/time.Minute), int(d%time.Minute/time.Second))
}

// photoFinish gives a time that has broken a tie, as exactly as it was kept.
func (s Screen) photoFinish(d time.Duration) string {
	return fmt.Sprintf("%d:%s", int(d/time.Minute), s.Language.Seconds(d%time.Minute))
}

// ownPlace says where user stands in a race, if they have guessed in it.
func (s Screen) ownPlace(m *games.Match, user games.UserID) string {
	racer, raced := rules.RacerOf(m, user)
	if !raced {
		return ""
	}
	i := slices.IndexFunc(m.Placings(), func(placed games.Racer) bool { return placed.Seat == racer.Seat })
	if i < 0 {
		return s.Say(locale.NoPlaceInRound)
	}
	return s.Say(locale.PlaceInRound, s.placeInWords(i+1), len(m.Contenders()))
}

// ownPoints says where seat stands in the evening, if it has scored.
func (s Screen) ownPoints(m *games.Match, seat games.Seat) string {
	i := slices.Index(m.Leaders(), seat)
	if i < 0 {
		return ""
	}
	return s.Say(locale.PlaceInEvening, s.placeInWords(i+1), s.Count(locale.Points, m.Points()[seat]))
}

// placeInWords gives a place, from 1, inside a sentence. A medal alone would not read as a number there.
func (s Screen) placeInWords(place int) string {
	return render.Spaced(render.Medal(place), s.Say(locale.Rank, place))
}
