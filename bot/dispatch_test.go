package bot

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
)

func TestInACrowdMovesAreServedAndTheRestTurnedAway(t *testing.T) {
	onBothTransports(t, func(r *rig) {
		r.bot.workers.unstarted = 1
		r.handler.Answer = func(_ context.Context, in *Interaction) (Reply, error) {
			time.Sleep(time.Second)
			return Reply{As: Post, Message: &Message{Content: "served"}}, nil
		}
		time.Sleep(time.Minute)
		var crowd sync.WaitGroup
		arrives := func(what, answer string, after time.Duration) {
			crowd.Go(func() {
				got, err := r.send(what)
				r.check(err)
				want(r, "the answer to a "+what, got.Content, answer)
				want(r, "its wait", got.Took, after)
			})
			time.Sleep(100 * time.Millisecond)
		}
		arrives("challenge", "served", time.Second)
		arrives("challenge", "busy", otherPatience)
		arrives("move", "served", 1800*time.Millisecond)
		arrives("move", "busy", movePatience)
		time.Sleep(time.Second)
		want(r, "calm while no move has been turned away", r.bot.Calm(0) > time.Minute, true)
		crowd.Wait()
		want(r, "calm once one has", r.bot.Calm(0) < time.Second, true)
		want(r, "interactions counted as busy", testutil.ToFloat64(r.bot.metrics.byKind[Slash].outcomes[labelBusy]), 2)
	})
}
