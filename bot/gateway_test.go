package bot

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/fakediscord"
)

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

func TestListeningEndsWithNilAtAStopAndWithTheReasonAtAFatalClose(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		r.stop()
		r.check(<-r.ended)
	})
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		r.CloseGateway(4004)
		want(r, "it ends with ErrTokenRefused", errors.Is(<-r.ended, ErrTokenRefused), true)
	})
}

// The stand-in notes two identifies in one slot within 5 s as a violation.
func TestShardsFollowDiscordsCountAndPaceAndFailApart(t *testing.T) {
	onRig(t, fakediscord.Options{Shards: 3, MaxConcurrency: 2}, func(r *rig) {
		r.listenGateway()
		time.Sleep(time.Second)
		want(r, "up with a shard to come", r.up(), false)
		want(r, "calm on the shard that had a slot to itself", r.bot.Calm(4<<22), time.Second)
		time.Sleep(5 * time.Second)
		for shard := 3; shard < 6; shard++ {
			r.here.Server = strconv.Itoa(shard << 22)
			r.echoes()
		}
		want(r, "identifies", r.Identifies(), 3)
	})
}
