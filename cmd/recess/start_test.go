package main

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// bareHost has no bot yet.
func bareHost(t *testing.T, settings ...string) *host {
	t.Helper()
	t.Parallel()
	return emptyHost(t, fakediscord.Options{}, settings...)
}

func (tb *host) write(name string, content []byte) {
	tb.T.Helper()
	if err := os.WriteFile(filepath.Join(tb.Dir, name), content, 0o600); err != nil {
		tb.T.Fatal(err)
	}
}

// CI runs this one against each package too.
func TestOneTokenIsEnoughToPlay(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=", "DATABASE_URL=", "DAILY_TIMEZONE=Asia/Seoul")
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		"# my bot\r\nexport DISCORD_TOKEN=\"Bot " + fakediscord.Token + "\"\r\n")
	if err != nil {
		t.Fatal(err)
	}
	tb.write(".env", []byte(notepad))
	bot := tb.spawn()
	Want(tb.Table, "board", Grid(tb.Play(tb.Challenge(), 5)), "1234X6789")
	if err := bot.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	tb.exits(bot, 0, filepath.Join(tb.Dir, "recess.db")+" new=true", "scope=bot+applications.commands&permissions=1024")

	tb.ForgetGateway()
	tb.spawn()
	tb.Says(Message{Content: tb.Log.String()}, "new=false")
}

func TestABadStartNamesTheSettingAndTheCure(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = taken.Close() })
	for setting, cure := range map[string]string{
		"DISCORD_TOKEN=":                                      "Reset Token",
		"DISCORD_TOKEN=wrong":                                 "Reset Token",
		"DISCORD_GUILD_ID=42":                                 "invite the bot to that server",
		"TURN_TIMEOUT=10":                                     "with its unit",
		"DISCORD_GUILD_ID=" + fakediscord.Token:               "Developer Mode",
		"DATABASE_URL=no/such/folder.db":                      "a folder that exists",
		"DATABASE_URL=notes.txt":                              "name another file",
		"DATABASE_URL=mysql://u:hunter2@127.0.0.1/db":         "postgres://",
		"DATABASE_URL=postgres://u:hunter2@127.0.0.1:port/db": "percent-encode",
		"DATABASE_URL=postgres://u:1/hunter2@127.0.0.1/db":    "percent-encode",
		"DATABASE_URL=postgres://u:p@hunter2@127.0.0.1/db":    "percent-encode",
		"METRICS_ADDR=" + taken.Addr().String():               "in use",
		"INTERACTIONS_ADDR=" + taken.Addr().String():          "in use",
	} {
		name, _, _ := strings.Cut(setting, "=")
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t, setting)
			tb.write("notes.txt", bytes.Repeat([]byte("not a database\n"), 100))
			tb.exits(tb.launch(), 1, "recess: "+name, cure)
			tb.Lacks(Message{Content: tb.Log.String()}, "hunter2")
		})
	}
}

func TestAnEndpointURLStopsAStartOnTheGateway(t *testing.T) {
	t.Parallel()
	tb := emptyHost(t, fakediscord.Options{EndpointURL: "https://bot.example/interactions"})
	tb.exits(tb.launch(), 1, "Interactions Endpoint URL", "INTERACTIONS_ADDR")
}

func TestABrokenDotenvIsNotQuoted(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=")
	tb.write(".env", []byte("# my bot\n"+fakediscord.Token))
	tb.exits(tb.launch(), 1, ".env: line 2")
}

func TestHelpAndVersion(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=")
	tb.exits(tb.launch("--version"), 0, "recess ")
	tb.exits(tb.launch("--help"), 0, "recess try", "DISCORD_TOKEN")
	tb.exits(tb.launch(fakediscord.Token), 2, "recess --help")
	tb.exits(tb.launch("backup"), 2, "recess backup FILE")
	tb.exits(tb.launch("copy"), 2, "recess copy FILE URL")
}

// isListening reports whether Discord could deliver an interaction to p.
func (tb *host) isListening(p *process) bool {
	if p.endpoint == "" {
		return tb.Connected()
	}
	resp, err := http.Get(p.endpoint)
	if err != nil {
		return false
	}
	_ = resp.Body.Close()
	return true
}

func TestSIGTERMFinishesTheAnswersInFlight(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string][]string{"gateway": nil, "HTTP": {"INTERACTIONS_ADDR=127.0.0.1:0"}} {
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t, settings...)
			bot := tb.spawn()
			m := tb.Challenge()
			unlock := tb.LockDatabase()
			Want(tb.Table, "callback", tb.Table.Tap(tb.Ana, m, 5).Callback, fakediscord.DeferredUpdate)
			if err := bot.Process.Signal(syscall.SIGTERM); err != nil {
				t.Fatal(err)
			}
			tb.Eventually("the bot takes no new interactions", func() bool { return !tb.isListening(bot) })
			unlock()
			tb.exits(bot, 0)
			Want(tb.Table, "board", Grid(tb.Message(m.ID)), "1234X6789")
		})
	}
}

func TestADatabaseThatTakesNoWriteStopsTheStart(t *testing.T) {
	t.Parallel()
	for options, cure := range map[string]string{
		"default_transaction_read_only=on": "not read-only",
		"role=pg_read_all_data":            "the owner of the database",
	} {
		t.Run(options, func(t *testing.T) {
			tb := bareHost(t, "DATABASE_URL="+EmptyPostgres(t).String())
			tb.spawn().kill()
			tb.Settings["DATABASE_URL"] += "&" + options
			tb.exits(tb.launch(), 1, "recess: DATABASE_URL", cure)
		})
	}
}

func (tb *host) logs(words string) {
	tb.T.Helper()
	tb.Eventually("the log says "+words, func() bool { return strings.Contains(tb.Log.String(), words) })
}

func TestAStartWaitsForWhatMayPassAndSaysWhatFor(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		trouble func(*testing.T, *host) (mend func())
		says    string
	}{
		"Discord fails": {func(_ *testing.T, tb *host) func() {
			tb.Fail("", Unavailable)
			return tb.Mend
		}, "waiting for Discord"},
		"the network drops every connection": {func(_ *testing.T, tb *host) func() {
			tb.Fail("", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
			return tb.Mend
		}, "check the network"},
		"the gateway cannot be found": {func(_ *testing.T, tb *host) func() {
			tb.Fail("/gateway/bot", Unavailable)
			return tb.Mend
		}, "cannot find the gateway"},
		"the commands are not taken": {func(_ *testing.T, tb *host) func() {
			tb.Fail("PUT", Status(http.StatusBadGateway, ""))
			return tb.Mend
		}, "waiting for Discord to take the commands"},
		"SQLite is locked": {func(_ *testing.T, tb *host) func() {
			tb.spawn().kill()
			tb.ForgetGateway()
			return tb.LockDatabase()
		}, "close the program"},
		"PostgreSQL comes late": {func(t *testing.T, tb *host) func() {
			address := EmptyPostgres(t)
			wire := NewWire(t, address)
			tb.Settings["DATABASE_URL"] = address.String()
			wire.SetCut(true)
			return func() { wire.SetCut(false) }
		}, "waiting for the database"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t)
			mend := test.trouble(t, tb)
			from := len(tb.Log.String())
			tb.launch()
			tb.logs(test.says)
			mend()
			tb.awaitReady(from)
			tb.Play(tb.Challenge(), 5)
			tb.Lacks(Message{Content: tb.Log.String()}, "restore", "DISCORD_GUILD_ID")
		})
	}
}

func TestALongWaitIsAnnouncedAndSIGTERMEndsIt(t *testing.T) {
	tb := bareHost(t)
	tb.Fail("", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		http.Error(w, "<html>error code: 1015", http.StatusTooManyRequests)
	})
	bot := tb.launch()
	tb.logs("next_try_in=1h0m0s")
	Want(tb.Table, "signalling", bot.Process.Signal(syscall.SIGTERM), nil)
	tb.exits(bot, 0, "blocked this address")
	tb.Lacks(Message{Content: tb.Log.String()}, "check the network")
	Want(tb.Table, "requests", tb.Calls.Load(), 1)
}

func TestAWrongAPIURLStopsTheStart(t *testing.T) {
	tb := bareHost(t)
	tb.Fail("", http.NotFound)
	tb.exits(tb.launch(), 1, "recess: DISCORD_API_URL")
}

func TestUserInstallsAndTheAppsMenuAreOfferedAsFarAsDiscordAgrees(t *testing.T) {
	const installs, menu = `"integration_types":[0,1]`, `"type":2`
	for name, test := range map[string]struct {
		on      bool
		refused []string
		want    string
	}{
		"installs off":     {false, nil, "[0] [0 1], menu true"},
		"installs on":      {true, nil, "[0 1] [0 1 2], menu true"},
		"installs refused": {true, []string{installs}, "[0] [0 1], menu true"},
		"the menu refused": {true, []string{menu}, "[0 1] [0 1 2], menu false"},
		"both refused":     {true, []string{installs, menu}, "[0] [0 1], menu false"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := emptyHost(t, fakediscord.Options{UserInstall: test.on})
			tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
				refuse := r.Method == http.MethodPut &&
					slices.ContainsFunc(test.refused, func(part string) bool { return strings.Contains(PeekBody(r), part) })
				if refuse {
					Status(http.StatusBadRequest, `{"code":50035}`)(w, r)
				}
				return refuse
			})
			tb.spawn()
			first := tb.Commands()[0]
			got := fmt.Sprint(first.IntegrationTypes, first.Contexts, ", menu ", first.Type == fakediscord.UserCommand)
			Want(tb.Table, "what is registered", got, test.want)
			Want(tb.Table, "the link is logged", strings.Contains(tb.Log.String(), "integration_type=1"), test.on)
		})
	}
}
