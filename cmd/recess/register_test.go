package main

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// restart kills the bot and starts it with some settings changed.
func (tb *host) restart(bot *process, settings map[string]string) *process {
	tb.T.Helper()
	bot.kill()
	tb.ForgetGateway()
	maps.Copy(tb.Settings, settings)
	return tb.spawn()
}

func (tb *host) listsOf(name string) (servers []string) {
	for _, command := range tb.Commands() {
		if command.Name == name {
			servers = append(servers, command.Server)
		}
	}
	return servers
}

func TestCommandsAreSentOnlyWhenTheyDifferAndAnActivityIsKept(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{Activities: true})
	tb.restart(tb.spawn(), nil)
	tb.Play(tb.Challenge(), 5)
	Want(tb.Table, "lists sent in two starts", tb.Registrations.Load(), 1)
	Want(tb.Table, "the activity's command", len(tb.listsOf("launch")), 1)
}

func TestNoServerListsTheCommandsTwiceUnawares(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{Servers: []string{"41", "42"}}, "DISCORD_GUILD_ID=42")
	bot := tb.spawn()
	Want(tb.Table, "lists", fmt.Sprintf("%q", tb.listsOf("help")), `["42"]`)
	Want(tb.Table, "contexts", len(tb.Commands()[0].Contexts), 0)

	bot = tb.restart(bot, map[string]string{"DISCORD_GUILD_ID": ""})
	tb.logs("removed the commands")
	Want(tb.Table, "lists", fmt.Sprintf("%q", tb.listsOf("help")), `[""]`)

	tb.restart(bot, map[string]string{"DISCORD_GUILD_ID": "42"})
	tb.logs("lists each twice; unset DISCORD_GUILD_ID")
	Want(tb.Table, "lists", fmt.Sprintf("%q", tb.listsOf("help")), `["" "42"]`)
}

const invalidBody = `{"code":50035,"message":"Invalid Form Body","errors":{"3":{"name_localizations":{"_errors":[{"message":"too long"}]}}}}`

func TestARefusedListStopsOnlyABotThatHasNone(t *testing.T) {
	t.Parallel()
	t.Run("none", func(t *testing.T) {
		t.Parallel()
		tb := emptyHost(t, fakediscord.Options{Servers: []string{"42"}}, "DISCORD_GUILD_ID=42")
		tb.Fail("PUT", Status(http.StatusBadRequest, invalidBody))
		tb.exits(tb.launch(), 1, "3.name_localizations: too long")
		tb.Lacks(Message{Content: tb.Log.String()}, "not in that server")
	})
	for body, says := range map[string]string{invalidBody: "3.name_localizations", `{"code":30034}`: "next_try_in=1h0m0s"} {
		t.Run(says, func(t *testing.T) {
			tb := bareHost(t)
			bot := tb.spawn()
			tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
				switch {
				case r.Method == http.MethodPut:
					http.Error(w, body, http.StatusBadRequest)
				case strings.HasSuffix(r.URL.Path, "/commands"):
					_, _ = io.WriteString(w, `[{"type":1,"name":"tictactoe","description":"from an earlier version"}]`)
				default:
					return false
				}
				return true
			})
			tb.restart(bot, nil)
			tb.logs(says)
			tb.Play(tb.Challenge(), 5)
		})
	}
}
