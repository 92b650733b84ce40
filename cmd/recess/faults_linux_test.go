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
	. "recess/internal/tabletest"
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
			tb.awaitReceipts()
			setLimit := func(size uint64) {
				if err := unix.Prlimit(bot.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
					t.Fatal(err)
				}
			}

			setLimit(limit)
			// Empty the log, so that it has no room left over from earlier. A flush by the bot can block that.
			db := tb.Database()
			tb.Eventually("the log is empty", func() bool {
				var blocked, logged, copied int
				err := db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &logged, &copied)
				return err == nil && blocked == 0
			})
			tb.Whispered(tb.Tap(tb.Ana, m, 3), "Sorry")
			tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("172")), "Sorry")
			tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
			tb.Eventually("the bot reports it", func() bool { return !tb.healthy() })

			setLimit(unix.RLIM_INFINITY)
			tb.Says(tb.Play(tb.Message(m.ID), 3), "🏆")
			tb.Eventually("the bot is healthy again", tb.healthy)
			tb.Recount()
		})
	}
}

func TestAPausedProcessPutsTheDeadlineOffAndShowsIt(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	m := tb.Play(tb.Challenge(), 1, 2)
	tb.awaitReceipts()
	const turn = 4 * time.Second
	time.Sleep(turn) // use up the turn that every game is owed after a start, so that only the pause is left to count

	// Hold the write lock while the signal lands, so that the bot does not keep that lock while it is paused.
	unlock := tb.LockDatabase()
	Want(tb.Table, "pausing", bot.Process.Signal(unix.SIGSTOP), nil)
	_, err := unix.Wait4(bot.Process.Pid, nil, unix.WUNTRACED, nil)
	Want(tb.Table, "waiting for the pause", err, nil)
	unlock()
	tb.setClock(m, turn, time.Now())
	time.Sleep(turn) // the pause itself; a longer one does no harm

	// Keep the first edit, because the board may have timed out before the test reads it again.
	edits := make(chan string, 1)
	tb.watchEdits(func(content string) {
		select {
		case edits <- content:
		default:
		}
	})
	woken := time.Now()
	Want(tb.Table, "waking", bot.Process.Signal(unix.SIGCONT), nil)
	tb.Eventually("the board is edited", func() bool { return len(edits) > 0 })
	deadline := tb.Deadline(Message{Content: <-edits})
	Want(tb.Table, "the new deadline is a turn away", deadline.After(woken.Add(turn-time.Second)), true)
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
