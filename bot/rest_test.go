package bot

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/bwmarrin/discordgo"

	"recess/internal/fakediscord"
)

// posts returns the ways to n messages that the bot has posted.
func (r *rig) posts(n int) []Location {
	ways, echo := make(chan Location, n), r.handler.Answer
	r.handler.Answer = func(context.Context, *Interaction) (Reply, error) {
		return Reply{Message: &Message{Content: "old"}, Delivered: func(receipt Receipt) { ways <- receipt.At }}, nil
	}
	r.listenGateway()
	time.Sleep(time.Second)
	var all []Location
	for range n {
		_, err := r.send("")
		r.check(err)
		all = append(all, <-ways)
	}
	r.handler.Answer = echo
	return all
}

func TestACallLeavesNoBucketBehind(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		var buckets weak.Pointer[discordgo.RateLimiter]
		r.check(r.bot.rest.do(r.t.Context(), request{tries: 1}, func(s *discordgo.Session) error {
			buckets = weak.Make(s.Ratelimiter)
			_, err := s.Gateway()
			return err
		}))
		runtime.GC()
		want(r, "the buckets that are kept", buckets.Value(), nil)
	})
}

func TestLateEditsRunSideBySide(t *testing.T) {
	const latency = 100 * time.Millisecond
	onRig(t, fakediscord.Options{Latency: latency}, func(r *rig) {
		ways := r.posts(20)
		var edits sync.WaitGroup
		began := time.Now()
		for _, at := range ways {
			edits.Go(func() { want(r, "an edit", r.bot.Edit(r.t.Context(), &at, &Message{Content: "new"}), nil) })
		}
		edits.Wait()
		want(r, "fake time taken", time.Since(began), latency)
		want(r, "the last message", r.Message(formatID(ways[19].Message)).Content, "new")
	})
}

func TestNoErrorHoldsAToken(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		way := r.posts(1)[0]
		for name, fault := range map[string]func(){
			"a proxy's echo": func() { r.fail("", http.StatusBadGateway, `{"message":"no upstream for PATH"}`) },
			"a field's echo": func() { r.fail("", http.StatusBadGateway, `{"errors":{"_errors":[{"message":"PATH"}]}}`) },
			"a rate limit":   func() { r.fail("", http.StatusTooManyRequests, `{"retry_after":0.01}`) },
			"garbage":        func() { r.fail("", http.StatusOK, `PATH`) },
			"null":           func() { r.fail("", http.StatusOK, `null`) },
			"a broken connection": func() {
				r.SetFault(func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) })
			},
		} {
			fault()
			if err := r.bot.Edit(r.t.Context(), &way, &Message{Content: "new"}); err == nil || strings.Contains(err.Error(), fakediscord.TokenPrefix) {
				t.Errorf("%s: got %v", name, err)
			}
			_, _ = r.send("") // and the rig searches the log
		}
	})
}

func TestABanOfTheAddressHoldsEveryRequestBackForMinutes(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		ways := r.posts(40)
		r.fail("", http.StatusTooManyRequests, `{"code":0,"message":"You are being blocked from accessing our API temporarily"}`)
		requestsIn := func(span time.Duration) int64 {
			before := r.Calls.Load()
			for until := time.Now().Add(span); time.Now().Before(until); {
				for _, at := range ways {
					_ = r.bot.Edit(r.t.Context(), &at, &Message{Content: "new"})
				}
				_, _ = r.send("")
			}
			return r.Calls.Load() - before
		}
		// Each of those spans has over 12,000 tries. When a pause ends, a click, an edit and the probe may go together.
		first, next := requestsIn(15*time.Minute), requestsIn(15*time.Minute)
		want(r, fmt.Sprint(first, " requests in 15 minutes, and ", next, " in the next 15, are few"), first <= 60 && next <= 12, true)
		want(r, "lines that say that the API is failing", strings.Count(r.logged(), "API is failing"), 1)
		want(r, "it says why", strings.Contains(r.logged(), "blocked this address"), true)
		want(r, "up", r.up(), false)

		r.SetFault(nil)
		time.Sleep(maxBanWait + time.Second)
		want(r, "up afterwards", r.up(), true)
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
