package bot

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

// posts returns the locations of n messages that the bot has posted.
func (r *rig) posts(n int) []Location {
	locations := make(chan Location, n)
	echo := r.handler.Answer
	r.handler.Answer = func(context.Context, *Interaction) (Reply, error) {
		delivered := func(receipt Receipt) { locations <- receipt.At }
		return Reply{Message: &Message{Content: "old"}, Delivered: delivered}, nil
	}
	r.listenGateway()
	time.Sleep(time.Second)
	var all []Location
	for range n {
		_, err := r.send("")
		r.check(err)
		all = append(all, <-locations)
	}
	r.handler.Answer = echo
	return all
}

func TestLateEditsRunSideBySide(t *testing.T) {
	const latency = 100 * time.Millisecond
	onRig(t, fakediscord.Options{Latency: latency}, func(r *rig) {
		locations := r.posts(20)
		var edits sync.WaitGroup
		began := time.Now()
		for _, at := range locations {
			edits.Go(func() { want(r, "an edit", r.bot.Edit(r.t.Context(), &at, &Message{Content: "new"}), nil) })
		}
		edits.Wait()
		want(r, "fake time taken", time.Since(began), latency)
		want(r, "the last message", r.Message(formatID(locations[19].Message)).Content, "new")
	})
}

func TestNoErrorHoldsAToken(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		at := r.posts(1)[0]
		for name, fault := range map[string]func(){
			"a proxy's echo": func() { r.fail("", http.StatusBadGateway, `{"message":"no upstream for PATH"}`) },
			"a field's echo": func() {
				r.fail("", http.StatusBadGateway, `{"errors":{"_errors":[{"message":"PATH"}]}}`)
			},
			"a rate limit": func() { r.fail("", http.StatusTooManyRequests, `{"retry_after":0.01}`) },
			"garbage":      func() { r.fail("", http.StatusOK, `PATH`) },
			"null":         func() { r.fail("", http.StatusOK, `null`) },
			"a broken connection": func() {
				r.SetFault(func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) })
			},
		} {
			fault()
			err := r.bot.Edit(r.t.Context(), &at, &Message{Content: "new"})
			if err == nil || strings.Contains(err.Error(), fakediscord.TokenPrefix) {
				t.Errorf("%s: got %v", name, err)
			}
			_, _ = r.send("") // and the rig searches the log
		}
	})
}
