package commands_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"recess/bot"
	"recess/commands"
	"recess/internal/fakediscord"
	"recess/internal/locale"
	. "recess/internal/tabletest"
)

func TestLanguages(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Ana.Locale, tb.Ben.Locale = "ko", "xx"
		m := tb.Edited(tb.Tap(tb.Ana, tb.Challenge(), 1))
		tb.Whispered(tb.Tap(tb.Ana, m, 2), "내 차례가 아니에요")
		tb.Whispered(tb.Tap(tb.Ben, m, 1), "taken")
		m = tb.Edited(tb.Tap(tb.Ben, m, 2))
		tb.Says(m, "차례")
		Want(tb, "buttons", Labels(m), "무르기, 기권")
		tb.Whispered(tb.Slash(tb.Ana, "help"), "틱택토", "숫자야구", "</forget-me:")
		tb.Whispered(tb.Slash(tb.Ben, "help"), "Tic-tac-toe", "Number baseball", "/forget-me", "30 days")

		var names []string
		for _, command := range tb.Commands() {
			names = append(names, command.Name+" "+command.Names["ko"])
			scope := cmp.Or(map[string]string{"settings": "[0] [0] 32", "moderate": "[0] [0] 8192"}[command.Name], "[0 1] [0 1 2] 0")
			Want(tb, "scope", fmt.Sprint(command.IntegrationTypes, command.Contexts, command.Permissions), scope)
			if command.Type == fakediscord.UserCommand {
				Want(tb, command.Name+"'s other names", len(command.Names), len(locale.Languages())-2)
				continue
			}
			for _, c := range append(command.Options, command) {
				Want(tb, c.Name+"'s descriptions", len(c.Descriptions), len(locale.Languages())-2) // Discord drops the two in English, which equal the default
				Want(tb, c.Name+"'s other names", len(c.Names), 1)
			}
		}
		Want(tb, "commands", strings.Join(names, ", "), "Challenge to a baseball duel 숫자야구 대결 신청, Challenge to tic-tac-toe 틱택토 대결 신청, "+
			"baseball 숫자야구, baseball-daily 숫자야구-오늘, baseball-duel 숫자야구-대결, baseball-race 숫자야구-경주, "+
			"forget-me 기록삭제, games 내게임, help 도움말, leaderboard 순위, moderate 관리, settings 설정, stats 전적, stones 돌, tictactoe 틱택토")
	})
}

func TestMovesArePrunedAfterThirtyDaysAndRecordsStay(t *testing.T) {
	At(t, func(tb *Table) {
		old := tb.Beat(tb.Ana, tb.Ben)
		tb.Pass(2 * 24 * time.Hour)
		recent := tb.Beat(tb.Ana, tb.Ben)
		tb.Pass(29 * 24 * time.Hour)
		tb.Restart()
		tb.Eventually("the old game is pruned", func() bool { return Query[int](tb, `SELECT count(*) FROM matches`) == 1 })
		Want(tb, "rows left over", Query[int](tb, `SELECT (SELECT count(*) FROM participants) + (SELECT count(*) FROM interactions) + (SELECT count(*) FROM pings) + (SELECT count(*) FROM posts WHERE at < `+fmt.Sprint(tb.Now().Add(-time.Hour).UnixMilli())+`)`), 2)
		tb.Whispered(tb.Press(tb.Ana, old, "Replay"), "no longer kept", "30 days")
		tb.Whispered(tb.Press(tb.Ana, recent, "Replay"), "**Replay**")
		tb.Says(tb.Slash(tb.Ben, "stats", Player(tb.Ana)).Message, "2 wins", "Against "+tb.Ben.Mention()+": 2 wins")
	})
}

func TestAGameSpeaksItsStartersLanguageWithTheLocalCalls(t *testing.T) {
	for language, want := range map[string][]string{"ru": {"1 бык", "2 коровы", "1Б 2К"}, "zh-CN": {"1A2B"}, "zh-TW": {"1A2B"}, "ja": {"1ヒット", "2ブロー", "1H 2B"}} {
		t.Run(language, func(t *testing.T) {
			At(t, func(tb *Table) {
				tb.Ana.Locale = language
				card := tb.Slash(tb.Ana, "baseball").Message
				options := tb.Must(tb.Click(tb.Ana, card, card.Controls()[1])).Message
				tb.Must(tb.Click(tb.Ana, options, options.Controls()[1])) // four digits
				tb.Hide(1729)
				tb.Restart()
				m := tb.Pitch(tb.Ben, "1275")
				tb.Says(m, want...)
				tb.Lacks(m, "strike", "1S")
			})
		})
	}
}

func TestWhatCarriesAGameOnComesFirstInACrowd(t *testing.T) {
	At(t, func(tb *Table) {
		isMove := (&commands.Commands{Bot: new(bot.Bot)}).Handler().IsMove
		tb.AtNoon(172)
		finished := tb.Beat(tb.Ana, tb.Ben)
		for _, test := range []struct {
			m     Message
			label string
			want  bool
		}{
			{tb.Duel(), "Guess", true},
			{tb.Slash(tb.Ana, "baseball-daily").Message, "Guess", true},
			{tb.Race(), "Guess", true},
			{finished, "Rematch", false},
			{tb.ServerSettings(), "More", false},
		} {
			control, found := Control(test.m, test.label)
			Want(tb, "a button called "+test.label, found, true)
			Want(tb, control.CustomID+" is a move", isMove(&bot.Interaction{Kind: bot.Click, Name: control.CustomID}), test.want)
		}
	})
}
