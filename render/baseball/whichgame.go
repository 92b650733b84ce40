package baseball

import (
	"slices"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// A Destination is a match, other than the channel's game, that a number typed with /baseball could be meant for.
type Destination struct {
	Match  *games.Match
	Action render.Action // GuessInDuel, HideInDuel or GuessInRace
}

var destinationLabels = map[render.Action]locale.Text{
	GuessInDuel: locale.InDuelButton,
	HideInDuel:  locale.AsSecretButton,
	GuessInRace: locale.InRaceButton,
}

// AskWhichGame asks in private where a typed number should go. No two destinations may have one action.
func (s Screen) AskWhichGame(number rules.Number, destinations []Destination) *render.Message {
	var rows []render.Row
	for _, to := range destinations {
		control := render.Control{Action: to.Action, Match: to.Match.ID, Arg: int(number)}.At(to.Match)
		rows = append(rows, render.Row{render.Button(render.Blue, s.Say(destinationLabels[to.Action]), control)})
	}
	channel := render.Button(render.Grey, s.Say(locale.InChannelButton), render.Control{Action: GuessInChannel, Arg: int(number)})
	return render.Compose(render.Lines{s.Say(locale.WhichGame, number)}, slices.Concat(rows, []render.Row{{channel}})...)
}

// PlayedInDuel gives the call of a guess that was sent to a duel from elsewhere, and a link to its board.
func (s Screen) PlayedInDuel(inning rules.Inning, link string) *render.Message {
	return render.Compose(render.Lines{s.called(inning), s.Say(locale.PlayedInDuel, link)})
}

// HiddenInDuel confirms a secret that was sent to a duel from elsewhere, with a link to its board.
func (s Screen) HiddenInDuel(secret rules.Number, link string) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.YourSecret, secret), s.Say(locale.HiddenInDuel, link)})
}
