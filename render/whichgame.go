package render

import (
	"slices"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// A Destination is a match, other than the channel's game, that a number typed with /baseball could be meant for.
type Destination struct {
	Match  *games.Match
	Action Action // GuessInDuel, HideInDuel or GuessInRace
}

var destinationLabels = map[Action]locale.Text{
	GuessInDuel: locale.InDuelButton,
	HideInDuel:  locale.AsSecretButton,
	GuessInRace: locale.InRaceButton,
}

// AskWhichGame asks in private where a typed number should go. No two destinations may have one action.
func (s Screen) AskWhichGame(number baseball.Number, destinations []Destination) *Message {
	var rows []Row
	for _, to := range destinations {
		control := Control{Action: to.Action, Match: to.Match.ID, Arg: int(number)}.At(to.Match)
		rows = append(rows, Row{Button(Blue, s.Say(destinationLabels[to.Action]), control)})
	}
	channel := Button(Grey, s.Say(locale.InChannelButton), Control{Action: GuessInChannel, Arg: int(number)})
	return Compose(Lines{s.Say(locale.WhichGame, number)}, slices.Concat(rows, []Row{{channel}})...)
}

// PlayedInDuel gives the call of a guess that was sent to a duel from elsewhere, and a link to its board.
func (s Screen) PlayedInDuel(inning baseball.Inning, link string) *Message {
	return Compose(Lines{s.called(inning), s.Say(locale.PlayedInDuel, link)})
}

// HiddenInDuel confirms a secret that was sent to a duel from elsewhere, with a link to its board.
func (s Screen) HiddenInDuel(secret baseball.Number, link string) *Message {
	return Compose(Lines{s.Say(locale.YourSecret, secret), s.Say(locale.HiddenInDuel, link)})
}
