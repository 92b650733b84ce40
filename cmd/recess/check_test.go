package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// files describes everything in the host's folder, to tell whether it has changed.
func (tb *host) files() (listing string) {
	paths, _ := filepath.Glob(filepath.Join(tb.Dir, "*"))
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		listing += fmt.Sprintf("%s %x\n", filepath.Base(path), sha256.Sum256(content))
	}
	return listing
}

func TestCheckBeforeDuringAndAfterARunChangesNothing(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{Servers: []string{"42"}, PrivacyURL: "https://example.com/privacy"}, "DISCORD_TOKEN=")
	tb.write(".env", []byte("DISCORD_TOKEN="+fakediscord.Token))
	before := tb.files()
	tb.exits(tb.launch("check"), 0, "from .env: DISCORD_TOKEN;", "from the environment: DISCORD_API_URL", "not set: DISCORD_GUILD_ID",
		"which the first start sets up", "Global commands: none yet", "Servers: the bot is in 1", "User install: off",
		"https://example.com/privacy", "1000 gateway sessions", "Clock: the host's is", "Invite links: for a server, https://")
	Want(tb.Table, "files", tb.files(), before)
	Want(tb.Table, "lists sent and sessions started", fmt.Sprint(tb.Registrations.Load(), tb.Identifies()), "0 0")

	bot := tb.spawn()
	m := tb.Challenge()
	tb.exits(tb.launch("check"), 0, ", at schema ", "are up to date")
	tb.Play(m, 5)
	tb.Whispered(tb.Slash(tb.Ana, "help"), "Privacy policy: <https://example.com/privacy>")
	Want(tb.Table, "signalling", bot.Process.Signal(os.Interrupt), nil)
	tb.exits(bot, 0)

	before = tb.files()
	tb.exits(tb.launch("check"), 0)
	Want(tb.Table, "files", tb.files(), before)
}

func TestCheckNamesEachProblemWithItsCure(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		discord fakediscord.Options
		setting string
		says    []string
	}{
		"no token":          {setting: "DISCORD_TOKEN=", says: []string{"PROBLEM Settings", "Reset Token", "ok      Database", "skipped Application"}},
		"a wrong token":     {setting: "DISCORD_TOKEN=hunter2", says: []string{"PROBLEM Application", "Reset Token"}},
		"a wrong setting":   {setting: "TURN_TIMEOUT=hunter2", says: []string{"PROBLEM Settings", "with its unit"}},
		"no folder":         {setting: "DATABASE_URL=no/such.db", says: []string{"PROBLEM Settings", "a folder that exists"}},
		"no server":         {setting: "DISCORD_GUILD_ID=42", says: []string{"PROBLEM Server commands", "PROBLEM Servers", "invite the bot"}},
		"no endpoint":       {setting: ByHTTP, says: []string{"PROBLEM Transport", "save this bot's public"}},
		"an endpoint":       {discord: fakediscord.Options{EndpointURL: "https://bot.example"}, says: []string{"PROBLEM Transport", "clear it"}},
		"a clock that lags": {discord: fakediscord.Options{ClockAhead: time.Hour}, says: []string{"PROBLEM Clock", "behind Discord's", "set-ntp"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tb := emptyHost(t, test.discord, cmp.Or(test.setting, "LOG_LEVEL=info"))
			tb.exits(tb.launch("check"), 1, test.says...)
			tb.Lacks(Message{Content: tb.Log.String()}, "hunter2")
		})
	}
}

func TestCheckFindsFewIdentifiesAndTwoLists(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{Servers: []string{"42"}})
	tb.restart(tb.spawn(), map[string]string{"DISCORD_GUILD_ID": "42"})
	tb.logs("lists each twice")
	tb.LeaveSessions(3)
	tb.exits(tb.launch("check"), 1, "PROBLEM Global commands", "PROBLEM Identifies: 3 gateway sessions")
	tb.Settings["DISCORD_GUILD_ID"] = ""
	tb.exits(tb.launch("check"), 1, "PROBLEM Server commands: the servers [42]")
}

func TestCheckOnPostgresSetsNothingUpAndHidesThePassword(t *testing.T) {
	address := EmptyPostgres(t)
	if _, set := address.User.Password(); !set {
		address.User = url.UserPassword(address.User.Username(), "hunter2")
	}
	tb := bareHost(t, "DATABASE_URL="+address.String())
	tb.exits(tb.launch("check"), 0, "PostgreSQL, ", "which the first start sets up")
	Want(tb.Table, "tables", Query[int](tb.Table, `SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()`), 0)
	tb.Settings["DATABASE_URL"] += "&default_transaction_read_only=on"
	tb.exits(tb.launch("check"), 1, "PROBLEM Database", "not read-only")
	tb.Lacks(Message{Content: tb.Log.String()}, "hunter2")
}

func TestCheckReachesTheGatewayUnlessInteractionsComeByHTTP(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{})
	tb.Fail("/socket", Status(http.StatusForbidden, ""))
	tb.exits(tb.launch("check"), 1, "PROBLEM Gateway", "403 Forbidden", "let WebSockets through")

	tb = emptyHost(t, fakediscord.Options{EndpointURL: "https://bot.example"}, ByHTTP)
	tb.Fail("/socket", Status(http.StatusForbidden, ""))
	tb.exits(tb.launch("check"), 0, "Gateway: not used")
}

func TestCheckWarnsOfADefaultInstallWithoutTheBot(t *testing.T) {
	t.Parallel()
	for line, scopes := range map[string][]string{
		"WARNING Default install": {"applications.commands"},
		"ok      Default install": {"applications.commands", "bot"},
	} {
		tb := emptyHost(t, fakediscord.Options{InstallScopes: scopes})
		tb.exits(tb.launch("check"), 0, line)
	}
}
