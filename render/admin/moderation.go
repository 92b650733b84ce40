package admin

import (
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Moderation is a moderator's private card on a player, who is in so many running matches. card names it.
func (s Screen) Moderation(player games.UserID, blocked bool, running int, card int64) *render.Message {
	state, block := locale.IsNotBlocked, render.Button(render.Grey, s.Say(locale.BlockButton), render.Control{Action: SetBlocked, Arg: 1, Subject: player})
	if blocked {
		state, block = locale.IsBlocked, render.Button(render.Grey, s.Say(locale.UnblockButton), render.Control{Action: SetBlocked, Subject: player})
	}
	closeGames := render.Button(render.Red, s.Say(locale.CloseGamesButton), render.Control{Action: AskClose, Arg2: card, Subject: player})
	closeGames.Disabled = running == 0
	return render.Compose(
		render.Lines{s.Say(locale.ModerationTitle, s.Mention(player)), s.Say(state), s.Say(locale.RunningHere, running), render.Small(s.Say(locale.BlockNote))},
		render.Row{block}, render.Row{closeGames, render.Button(render.Red, s.Say(locale.EraseButton), render.Control{Action: AskErase, Subject: player})})
}

// CloseQuestion asks before a player's running matches are closed.
func (s Screen) CloseQuestion(player games.UserID, card int64) *render.Message {
	yes := render.Control{Action: ConfirmClose, Arg2: card, Subject: player}
	return s.YesOrNo(s.Say(locale.AsksToClose, s.Mention(player)), locale.ConfirmCloseButton, locale.NoButton, yes)
}

// GamesClosed says how many of a player's matches were closed, and how many go on for the others in them.
func (s Screen) GamesClosed(closed, others int) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.GamesClosed, closed, others)})
}

// EraseQuestion asks before a player's record in a server is erased.
func (s Screen) EraseQuestion(player games.UserID) *render.Message {
	asks := s.Say(locale.AsksToErase, s.Mention(player)) + "\n" + render.Small(s.Say(locale.CountsStay))
	return s.YesOrNo(asks, locale.ConfirmEraseButton, locale.NoButton, render.Control{Action: ConfirmErase, Subject: player})
}
