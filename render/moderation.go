package render

import (
	"recess/games"
	"recess/internal/locale"
)

// Moderation is a moderator's private card on a player, who is in so many running matches.
func (s Screen) Moderation(player games.UserID, blocked bool, running int) *Message {
	state, block := locale.IsNotBlocked, Button(Grey, s.Say(locale.BlockButton), Control{Action: SetBlocked, Arg: 1, Subject: player})
	if blocked {
		state, block = locale.IsBlocked, Button(Grey, s.Say(locale.UnblockButton), Control{Action: SetBlocked, Subject: player})
	}
	closeGames := Button(Red, s.Say(locale.CloseGamesButton), Control{Action: AskClose, Subject: player})
	closeGames.Disabled = running == 0
	return Compose(
		Lines{s.Say(locale.ModerationTitle, s.Mention(player)), s.Say(state), s.Say(locale.RunningHere, running), Small(s.Say(locale.BlockNote))},
		Row{block}, Row{closeGames, Button(Red, s.Say(locale.EraseButton), Control{Action: AskErase, Subject: player})})
}

// CloseQuestion asks before a player's running matches are closed.
func (s Screen) CloseQuestion(player games.UserID) *Message {
	return s.YesOrNo(s.Say(locale.AsksToClose, s.Mention(player)), locale.ConfirmCloseButton, locale.NoButton, Control{Action: ConfirmClose, Subject: player})
}

// GamesClosed says how many of a player's matches were closed, and how many go on for the others in them.
func (s Screen) GamesClosed(closed, others int) *Message {
	return Compose(Lines{s.Say(locale.GamesClosed, closed, others)})
}

// EraseQuestion asks before a player's record in a server is erased.
func (s Screen) EraseQuestion(player games.UserID) *Message {
	asks := s.Say(locale.AsksToErase, s.Mention(player)) + "\n" + Small(s.Say(locale.CountsStay))
	return s.YesOrNo(asks, locale.ConfirmEraseButton, locale.NoButton, Control{Action: ConfirmErase, Subject: player})
}
