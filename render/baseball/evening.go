package baseball

import (
	"fmt"
	"slices"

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

	placings := s.placings(m)
	var own render.Row
	if len(placings) > maxPlacings || m.Round.Number > 1 && len(m.Leaders()) > maxLeaders {
		own = s.PlainButton(m, locale.OwnPlaceButton, OwnPlace)
	}
	if more := len(placings) - maxPlacings; more > 0 {
		placings = append(placings[:maxPlacings], s.Count(locale.AndMore, more))
	}
	return render.Compose(slices.Concat(render.Lines{s.raceTitle(m), ending, s.secretWas(v)}, placings, s.evening(m)), controls, own)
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

// placings has a line for every racer: first those who found the secret, in order.
func (s Screen) placings(m *games.Match) (text render.Lines) {
	for i, racer := range m.Placings() {
		who := render.Spaced(s.Ordinal(i+1), s.Player(m, racer.Seat))
		text = append(text, render.Dotted(who, s.Count(locale.Innings, racer.Innings), stopwatch(racer.Took)))
	}
	for _, racer := range rules.Entrants(m) {
		if !racer.Found {
			text = append(text, s.racer(m, racer, "❌"))
		}
	}
	return text
}

// evening is the table of points. After the first round that would only repeat the placings, so it gives the rule.
func (s Screen) evening(m *games.Match) render.Lines {
	points, leaders := m.Points(), m.Leaders()
	if m.Round.Number == 1 || len(leaders) == 0 {
		return render.Lines{render.Small(s.Say(locale.PointsByInnings))}
	}
	text := render.Lines{s.Say(locale.EveningTitle)}
	if m.EndsEvening() {
		text = render.Lines{s.Say(locale.FinalPoints)}
	}
	for i, seat := range leaders[:min(len(leaders), maxLeaders)] {
		text = append(text, render.Spaced(fmt.Sprintf("`%2d`", points[seat]), s.Player(m, seat), render.Medal(i+1)))
	}
	return text
}

// ownPlace says where user came in a race that is over, and where they stand in the evening.
func (s Screen) ownPlace(m *games.Match, user games.UserID) (text render.Lines) {
	seat, _ := m.SeatOf(user)
	if i := slices.IndexFunc(m.Placings(), func(racer games.Racer) bool { return racer.Seat == seat }); i >= 0 {
		text = append(text, s.Say(locale.PlaceInRound, s.Ordinal(i+1), len(m.Contenders())))
	} else if _, raced := rules.RacerOf(m, user); raced {
		text = append(text, s.Say(locale.NoPlaceInRound))
	}
	if i := slices.Index(m.Leaders(), seat); i >= 0 {
		text = append(text, s.Say(locale.PlaceInEvening, s.Ordinal(i+1), s.Count(locale.Points, m.Points()[seat])))
	}
	return text
}
