package main

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"recess/internal/fakediscord"
	. "recess/internal/table"
)

// A limit on the size of the process's files makes the kernel refuse its
// writes: all of them as on a read-only disk, or those that grow a file as on a
// full one. Unlike file modes, that works on root too.
func TestAnUnwritableDatabaseEndsInAnApologyAndRecovers(t *testing.T) {
	t.Parallel()
	for name, limit := range map[string]uint64{"read-only": 0, "full": 5000} {
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t, "METRICS_ADDR=127.0.0.1:0")
			bot := tb.spawn()
			m := tb.Play(tb.Challenge(), 1, 4, 2, 5)
			LetSweep()
			tb.Execute(`PRAGMA wal_checkpoint(TRUNCATE)`) // so that the log has no room left over from earlier
			setLimit := func(size uint64) {
				if err := unix.Prlimit(bot.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
					t.Fatal(err)
				}
			}

			setLimit(limit)
			tb.Whispered(tb.Tap(tb.Ana, m, 3), "Sorry")
			tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("172")), "Sorry")
			tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
			tb.Eventually("the bot reports it", func() bool { return !tb.healthy() })

			setLimit(unix.RLIM_INFINITY)
			tb.Says(tb.Play(tb.Message(m.ID), 3), "🏆")
			Want(tb.Table, "healthy", tb.healthy(), true)
			tb.Recount()
		})
	}
}

func TestAPausedProcessPutsTheDeadlineOffAndShowsIt(t *testing.T) {
	tb := bareHost(t, "TURN_TIMEOUT=3s")
	bot := tb.spawn()
	m := tb.Play(tb.Challenge(), 1, 2)
	tb.Eventually("the moves are known to be shown", func() bool {
		return Query[bool](tb.Table, `SELECT board ->> '$.wanted' = board ->> '$.current.shows' FROM matches`)
	})
	Want(tb.Table, "pausing", bot.Process.Signal(unix.SIGSTOP), nil)
	time.Sleep(4 * time.Second)
	woken := time.Now()
	Want(tb.Table, "waking", bot.Process.Signal(unix.SIGCONT), nil)
	tb.Eventually("the board changes", func() bool { return tb.Message(m.ID).Content != m.Content })
	Want(tb.Table, "the new deadline is a turn away", tb.Deadline(tb.Message(m.ID)).After(woken.Add(2*time.Second)), true)
}

// Discord is behind TLS, where the socket under discordgo sees only ciphertext.
// Go reads SSL_CERT_FILE on Linux alone.
func TestUnderTLSTheBotPlaysResumesAndPacesItsIdentifies(t *testing.T) {
	tb := bareHost(t)
	api, err := url.Parse(strings.TrimSuffix(tb.URL, "/api/v10"))
	Want(tb.Table, "the stand-in's address", err, nil)
	front := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(api))
	t.Cleanup(front.Close)
	tb.Fail("/gateway", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"url":"wss://%s/socket","session_start_limit":{"remaining":1000}}`, front.Listener.Addr())
	})
	tb.write("front.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))
	tb.Settings["SSL_CERT_FILE"], tb.Settings["DISCORD_API_URL"] = "front.pem", front.URL+"/api/v10"
	tb.spawn()

	m := tb.Play(tb.Challenge(), 1)
	tb.SendOp(fakediscord.OpReconnect, false)
	m = tb.Play(m, 2)
	Want(tb.Table, "identifies after a resume", tb.Identifies(), 1)
	tb.SendOp(fakediscord.OpInvalidSession, false) // the stand-in notes an identify that comes too soon
	tb.Eventually("the bot is back", tb.Connected)
	tb.Play(m, 3)
}
