package bot

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/fakediscord"
)

func TestTheGatewayComesBackByItself(t *testing.T) {
	for name, test := range map[string]struct {
		fault      func(*rig)
		identifies int
	}{
		"a dropped connection":   {func(r *rig) { r.CloseGateway(0) }, 1},
		"an unknown error":       {func(r *rig) { r.CloseGateway(4000) }, 1},
		"a request to reconnect": {func(r *rig) { r.SendOp(fakediscord.OpReconnect, false) }, 1},
		// discordgo does not say whether an invalid session may be resumed.
		"a resumable session": {func(r *rig) { r.SendOp(fakediscord.OpInvalidSession, true) }, 2},
		"an invalid session":  {func(r *rig) { r.SendOp(fakediscord.OpInvalidSession, false) }, 2},
		"a session timed out": {func(r *rig) { r.CloseGateway(4009) }, 2},
		"op 9 in place of RESUMED, and then of READY": {func(r *rig) {
			r.InterruptHandshakes(fakediscord.OpInvalidSession, fakediscord.OpInvalidSession)
			r.CloseGateway(0)
		}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, fakediscord.Options{}, func(r *rig) {
				r.listenGateway()
				r.echoes()
				test.fault(r)
				time.Sleep(15 * time.Second)
				r.echoes()
				want(r, "identifies", r.Identifies(), test.identifies)
			})
		})
	}
}

func TestAQuietConnectionIsKeptAndASilentOneIsLeft(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		time.Sleep(time.Hour)
		want(r, "calm", r.bot.Calm(0), time.Hour)
		r.IgnoreHeartbeats(true)
		time.Sleep(52 * time.Second) // the next heartbeat, and its answer's limit
		r.IgnoreHeartbeats(false)
		want(r, "reconnections", strings.Count(r.logged(), "reconnecting to the gateway") > 0, true)
		time.Sleep(15 * time.Second)
		r.echoes()
		want(r, "calm since", r.bot.Calm(0) < time.Minute, true)
		want(r, "identifies", r.Identifies(), 1)
	})
}

func TestAGatewayThatNeverSaysHelloIsTriedAgain(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.SetFault(func(_ http.ResponseWriter, req *http.Request) bool {
			silent := strings.HasPrefix(req.URL.Path, "/socket")
			if silent {
				<-req.Context().Done()
			}
			return silent
		})
		r.listenGateway()
		r.SetFault(nil)
		time.Sleep(11 * time.Second)
		r.echoes()
	})
}

func TestREADYMayTakeAMinute(t *testing.T) {
	for wait, identifies := range map[time.Duration]int{12 * time.Second: 1, 55 * time.Second: 1, time.Hour: 2} {
		onRig(t, fakediscord.Options{ReadyAfter: wait}, func(r *rig) {
			r.listenGateway()
			time.Sleep(70 * time.Second)
			want(r, "up", r.up(), identifies == 1)
			want(r, "identifies", r.Identifies(), identifies)
		})
	}
}

func TestOnlyAGapInWhichAClickCouldBeLostIsAnOutage(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		time.Sleep(20 * time.Second)
		r.SendOp(fakediscord.OpReconnect, false)
		r.echoes() // replayed, in time
		time.Sleep(20 * time.Second)
		want(r, "calm after a prompt resume", r.bot.Calm(0) > 40*time.Second, true)

		r.CloseGateway(0) // with no word since the resume
		time.Sleep(2 * time.Second)
		want(r, "up", r.up(), true)
		want(r, "calm after a silence", r.bot.Calm(0) < 2*time.Second, true)
	})
}

func TestAReplayedInteractionIsPlayedOnlyIfItsPlayerIsStillWaiting(t *testing.T) {
	for _, clockError := range []time.Duration{0, time.Hour, -time.Hour} {
		for _, earlier := range []string{"", "hello "} {
			onRig(t, fakediscord.Options{ClockAhead: clockError}, func(r *rig) {
				r.listenGateway()
				if earlier != "" {
					r.echoes()
				}
				opened := make(chan struct{})
				r.SetFault(func(_ http.ResponseWriter, req *http.Request) bool {
					if strings.HasPrefix(req.URL.Path, "/socket") {
						<-opened
					}
					return false
				})
				r.CloseGateway(0)
				_, err := r.send("stale")
				want(r, "its fate", err, fakediscord.ErrNoResponse)
				time.Sleep(4 * time.Second)
				time.AfterFunc(time.Second, func() { close(opened) })
				live, err := r.send("live")
				r.check(err)
				synctest.Wait()
				want(r, "the live one's answer", r.Message(live.ID).Content, "live")
				r.echoes()
				want(r, "what was played", r.seen(), earlier+"live hello")
			})
		}
	}
}

func TestAFatalCloseCodeEndsTheListening(t *testing.T) {
	onRig(t, fakediscord.Options{Shards: 2}, func(r *rig) {
		r.fail("/gateway/bot", http.StatusOK, `{"url":"ws`+strings.TrimSuffix(r.URL[4:], "/api/v10")+`/socket","shards":1,"session_start_limit":{"remaining":1000}}`)
		r.listenGateway()
		want(r, "the ending", fmt.Sprint(<-r.ended), "the gateway closed with code 4011: "+fatalCloses[4011].Error())
		want(r, "identifies", r.Identifies(), 1)
	})
}

func TestAStopEndsTheSessionAtOnce(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		began := time.Now()
		r.stop()
		r.check(<-r.ended)
		synctest.Wait()
		want(r, "time taken", time.Since(began), 0)
		want(r, "sessions left open", r.Sessions(), 0)
	})
}

func TestTheLastIdentifiesAreNotSpent(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.LeaveSessions(3)
		r.listenGateway()
		time.Sleep(10 * time.Minute)
		want(r, "it says why it waits", strings.Contains(r.logged(), "few gateway sessions are left"), true)
		want(r, "identifies", r.Identifies(), 0)
	})
}

func TestADayOfInvalidSessionsSpendsHalfTheDaysIdentifies(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.InterruptHandshakes(slices.Repeat([]int{fakediscord.OpInvalidSession}, 2000)...)
		r.listenGateway()
		time.Sleep(24 * time.Hour)
		want(r, fmt.Sprint(r.Identifies(), " identifies are about 500"), r.Identifies() > 450 && r.Identifies() <= 501, true)
	})
}

// The stand-in notes two identifies in one lane within 5 s as a violation.
func TestShardsFollowDiscordsCountAndPaceAndFailApart(t *testing.T) {
	onRig(t, fakediscord.Options{Shards: 3, MaxConcurrency: 2}, func(r *rig) {
		r.listenGateway()
		time.Sleep(time.Second)
		want(r, "up with a shard to come", r.up(), false)
		want(r, "calm on the shard that had a lane to itself", r.bot.Calm(4<<22), time.Second)
		time.Sleep(5 * time.Second)
		for shard := 3; shard < 6; shard++ {
			r.here.Server = strconv.Itoa(shard << 22)
			r.echoes()
		}
		want(r, "identifies", r.Identifies(), 3)
	})
}
