package main

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"recess/internal/fakediscord"
	. "recess/internal/table"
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
	tb.exits(tb.launch("backup"), 2)
}

func TestCommandsForOneServer(t *testing.T) {
	tb := newHost(t, "DISCORD_GUILD_ID=42", "TURN_TIMEOUT=15m")
	Want(tb.Table, "server", tb.Commands()[0].Server, "42")
	Want(tb.Table, "contexts", len(tb.Commands()[0].Contexts), 0)
	tb.Says(Message{Content: tb.Log.String()}, "TURN_TIMEOUT is over 14m")
}

func TestSIGTERMFinishesTheAnswersInFlight(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string][]string{"gateway": nil, "HTTP": {"INTERACTIONS_ADDR=127.0.0.1:0"}} {
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t, settings...)
			bot := tb.spawn()
			m := tb.Challenge()
			unlock := tb.LockDatabase()
			Want(tb.Table, "callback", tb.Tap(tb.Ana, m, 5).Callback, fakediscord.DeferredUpdate)
			if err := bot.Process.Signal(syscall.SIGTERM); err != nil {
				t.Fatal(err)
			}
			LetSweep()
			unlock()
			tb.exits(bot, 0)
			Want(tb.Table, "board", Grid(tb.Message(m.ID)), "1234X6789")
		})
	}
}

func TestADatabaseThatTakesNoWriteStopsTheStart(t *testing.T) {
	t.Parallel()
	t.Run("locked SQLite", func(t *testing.T) {
		tb := bareHost(t)
		tb.spawn().kill()
		tb.LockDatabase()
		tb.exits(tb.launch(), 1, "recess: DATABASE_URL", "close the program")
		tb.Lacks(Message{Content: tb.Log.String()}, "backup")
	})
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

func TestAStartOutlastsDiscordsPassingTrouble(t *testing.T) {
	tb := bareHost(t)
	var registrations, lookups atomic.Int32
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case r.Method == http.MethodPut && registrations.Add(1) == 1:
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done() // nothing at all
		case strings.HasSuffix(r.URL.Path, "/gateway/bot") && lookups.Add(1) <= 7:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			return false
		}
		return true
	})
	tb.spawn()
	tb.Play(tb.Challenge(), 5)
}

func TestTheServerIDIsBlamedOnlyWhenDiscordRefusesIt(t *testing.T) {
	t.Parallel()
	for status, blamed := range map[int]string{http.StatusForbidden: "recess: DISCORD_GUILD_ID", http.StatusBadGateway: "Discord may be having trouble"} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			tb := bareHost(t, "DISCORD_GUILD_ID=42")
			tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
				if r.Method == http.MethodPut {
					w.WriteHeader(status)
				}
				return r.Method == http.MethodPut
			})
			tb.exits(tb.launch(), 1, blamed)
		})
	}
}
