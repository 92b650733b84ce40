package seats_test

import (
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestAChallengeFromTheAppsMenuIsThatOfTheSlashCommand(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		for _, tb := range []*Table{tb, tb.Outside(""), tb.Outside(tb.NewID())} {
			friend := tb.NewUser("friend")
			board := tb.Posted(tb.Slash(tb.Ana, "Challenge to tic-tac-toe", Opponent(friend)))
			Want(tb, "who is pinged", board.Pinged[0], friend.ID)
			tb.Says(tb.Play(board, 1, 4, 2, 5, 3), "🏆 "+tb.Ana.Mention())
		}
		const duel = "Challenge to a baseball duel"
		tb.Says(tb.Posted(tb.Slash(tb.Ben, duel, Opponent(tb.Cho))), "Baseball duel", tb.Cho.Mention())
		tb.Says(tb.Posted(tb.In("").Slash(tb.Ben, duel, Opponent(fakediscord.Bot))), "Level: Normal")
		tb.Whispered(tb.Slash(tb.Ben, duel, Opponent(tb.Ben)), "cannot challenge yourself")
		tb.Whispered(tb.Slash(tb.Ben, duel, Opponent(User{ID: tb.NewID(), Bot: true})), "Other bots")
	})
}
