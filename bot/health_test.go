package bot

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestAQuietGatewayIsCalmAndASilentOneIsNot(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		time.Sleep(time.Hour)
		want(r, "calm", r.bot.Calm(0), time.Hour)
		r.IgnoreHeartbeats(true)
		time.Sleep(52 * time.Second) // until the next heartbeat has gone unanswered
		r.IgnoreHeartbeats(false)
		time.Sleep(15 * time.Second)
		r.echoes()
		want(r, "calm for under a minute", r.bot.Calm(0) < time.Minute, true)
	})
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

func TestOneFailedRequestIsNoOutageButManyRoutesFailingIs(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		r.fail("/callback", http.StatusServiceUnavailable, "")
		_, _ = r.send("")
		want(r, "calm after one failure", r.bot.Calm(0), ResponseWindow)

		r.fail("", http.StatusServiceUnavailable, "")
		_, _ = r.send("")
		want(r, "up, calm and able to edit", fmt.Sprint(r.up(), r.bot.Calm(0), r.bot.CanEdit()), "false 0s false")
		r.SetFault(nil)
		time.Sleep(2 * time.Second)
		want(r, "up and able to edit", r.up() && r.bot.CanEdit(), true)
	})
}

func TestABanOfTheAddressHoldsEveryRequestBackForMinutes(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		locations := r.posts(40)
		const ban = `{"code":0,"message":"You are being blocked from accessing our API temporarily"}`
		r.fail("", http.StatusTooManyRequests, ban)
		requestsIn := func(span time.Duration) int64 {
			before := r.Calls.Load()
			for until := time.Now().Add(span); time.Now().Before(until); {
				for _, at := range locations {
					_ = r.bot.Edit(r.t.Context(), &at, &Message{Content: "new"})
				}
				_, _ = r.send("")
			}
			return r.Calls.Load() - before
		}
		// Each span has over 12,000 tries. When a pause ends, a click, an edit and the probe may go together.
		first := requestsIn(15 * time.Minute)
		next := requestsIn(15 * time.Minute)
		if first > 60 || next > 12 {
			r.t.Errorf("%d requests in 15 minutes, and %d in the next 15", first, next)
		}
		want(r, "lines that say that the API is failing", strings.Count(r.logged(), "API is failing"), 1)
		want(r, "it says why", strings.Contains(r.logged(), "blocked this address"), true)
		want(r, "up", r.up(), false)

		r.SetFault(nil)
		time.Sleep(5*time.Minute + time.Second) // the longest pause during a ban
		want(r, "up afterwards", r.up(), true)
	})
}
