package render

import (
	"recess/games"
	"recess/internal/locale"
)

// Moderation is a moderator's private card on a player, who is in so many running matches.
func (s Screen) Moderation(player games.UserID, blocked bool, running int) *Message {
	state, block := locale.IsNotBlocked, button(grey, s.say(locale.BlockButton), Control{Action: SetBlocked, Arg: 1, Subject: player})
	if blocked {
		state, block = locale.IsBlocked, button(grey, s.say(locale.UnblockButton), Control{Action: SetBlocked, Subject: player})
	}
	closeGames := button(red, s.say(locale.CloseGamesButton), Control{Action: AskClose, Subject: player})
	closeGames.Disabled = running == 0
	return message(
		lines{s.say(locale.ModerationTitle, s.mention(player)), s.say(state), s.say(locale.RunningHere, running), small(s.say(locale.BlockNote))},
		row{block}, row{closeGames, button(red, s.say(locale.EraseButton), Control{Action: AskErase, Subject: player})})
}

// CloseQuestion asks before a player's running matches are closed.
func (s Screen) CloseQuestion(player games.UserID) *Message {
	return s.question(s.say(locale.AsksToClose, s.mention(player)), locale.ConfirmCloseButton, locale.NoButton, Control{Action: ConfirmClose, Subject: player})
}

// GamesClosed says how many of a player's matches were closed, and how many go on for the others in them.
func (s Screen) GamesClosed(closed, others int) *Message {
	return message(lines{s.say(locale.GamesClosed, closed, others)})
}

// EraseQuestion asks before a player's record in a server is erased.
func (s Screen) EraseQuestion(player games.UserID) *Message {
	asks := s.say(locale.AsksToErase, s.mention(player)) + "\n" + small(s.say(locale.CountsStay))
	return s.question(asks, locale.ConfirmEraseButton, locale.NoButton, Control{Action: ConfirmErase, Subject: player})
}
