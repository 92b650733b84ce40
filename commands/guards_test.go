package commands_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"recess/bot"
	"recess/commands"
	"recess/commands/play"
	"recess/games"
	"recess/internal/fakediscord"
	"recess/internal/locale"
	. "recess/internal/tabletest"
	"recess/render"
	adminscreens "recess/render/admin"
	baseballscreens "recess/render/baseball"
	tictactoescreens "recess/render/tictactoe"
)

// A control grants nothing, so these press ones that no message has, or that have outlived their message.

// forge clicks m with a control of the test's own making.
func forge(tb *Table, u User, m Message, action render.Action, match string, arg int) Response {
	tb.T.Helper()
	button := fakediscord.Component{Type: fakediscord.Button, CustomID: fmt.Sprintf("%s:%s:%d:0", action, match, arg)}
	return tb.Must(tb.Click(u, m, button))
}

func TestAControlReachesOnlyAMatchOfItsOwnServerAndGame(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Challenge()
		elsewhere := tb.In(tb.NewID()).Slash(tb.Ana, "help").Message
		tb.Whispered(forge(tb, tb.Ana, elsewhere, tictactoescreens.Cell, MatchID(m), 5), "does not know")
		tb.Whispered(forge(tb, tb.Ana, m, baseballscreens.Secret, MatchID(m), 3), "does not know")
		tb.Execute(`UPDATE matches SET game = 'chess'`)
		tb.Whispered(tb.Press(tb.Ana, m, "Cancel"), "does not know")
	})
}

func TestNobodyLooksBackAtAGameThatIsRunning(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		tb.Whispered(forge(tb, tb.Ana, m, tictactoescreens.Replay, MatchID(m), 0), locale.NotOver.In(locale.English))
	})
}

func TestAnAdminsControlDoesNothingWhereTheBotIsNot(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Cho.Manager, tb.Cho.Moderator = true, true
		for _, there := range []*Table{tb.Outside(tb.NewID()), tb.In("")} {
			help := there.Slash(tb.Cho, "help").Message
			tb.Whispered(forge(there, tb.Cho, help, adminscreens.SetTurn, "0", 1), locale.NotInstalled.In(locale.English))
		}
		Want(tb, "servers with settings", Query[int](tb, `SELECT count(*) FROM servers`), 0)
	})
}

func TestOnlyTodaysAndYesterdaysNumbersCanBeStarted(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		card := tb.Slash(tb.Ana, "baseball-daily").Message
		today := int(games.DayOf(tb.Now()))
		for _, day := range []int{today - 2, today + 1} {
			form := forge(tb, tb.Ana, card, baseballscreens.DailyGuess, "0", day).Modal
			tb.Whispered(tb.Must(tb.Submit(tb.Ana, card, form, "345")), locale.DayOver.In(locale.English))
		}
		Want(tb, "games", Query[int](tb, `SELECT count(*) FROM matches`), 0)
	})
}

func TestAFaultBehindAFormsButtonIsLogged(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Duel()
		tb.Execute(`UPDATE matches SET state = '{'`)
		Want(tb, "callback", tb.Press(tb.Ana, m, "Guess").Callback, fakediscord.OpenedModal)
		tb.Says(Message{Content: tb.Log.String()}, `level=WARN msg="opened a form without`, "damaged")
	})
}

// ponder is costly work that takes long enough for more to queue behind it.
const ponder render.Action = "ponder"

func init() {
	handle := func(r *play.Request) (bot.Reply, error) {
		err := r.RunCostly(func() { time.Sleep(2 * time.Second) })
		return bot.Reply{As: bot.Whisper, Message: r.Reader.Notice(locale.Dismissed)}, err
	}
	released := *commands.OtherRoutes
	*commands.OtherRoutes = func() []play.Routes {
		return append(released(), play.Routes{Controls: play.Controls{ponder: handle}, Repeatable: []render.Action{ponder}})
	}
}

func TestASearchWaitsItsTurnForTheCPU(t *testing.T) {
	At(t, func(tb *Table) {
		perfect := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, "Perfect")
		large := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "4×4"), 6, 1, 7, 2, 10, 3, 11)
		tb.Deal(918)
		solved := tb.Pitch(tb.Ana, "473", "918")
		tb.Pause(tb.Ana)
		for range 4 {
			help := tb.Slash(tb.Ana, "help").Message
			go func() { _, _ = tb.Slip(tb.Ana, help, fakediscord.Component{CustomID: "ponder:0:0:0"}) }() // only its wait matters
		}
		time.Sleep(time.Millisecond)
		hurried, _, _ := strings.Cut(locale.Hurried.In(locale.English), ".")
		tb.Whispered(tb.Tap(tb.Ana, perfect, 5), hurried)
		tb.Whispered(tb.Press(tb.Ana, large, "Replay"), hurried)
		tb.Whispered(tb.Press(tb.Ana, solved, "Review"), hurried)
		time.Sleep(8 * time.Second)
		Want(tb, "marks, once there is room", Marks(tb.Edited(tb.Tap(tb.Ana, perfect, 5))), 2)
	})
}
