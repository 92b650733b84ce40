package bot

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"recess/bot/gateway"
	"recess/internal/fakediscord"
)

func TestInACrowdMovesAreServedAndTheRestTurnedAway(t *testing.T) {
	onBothTransports(t, func(r *rig) {
		r.bot.workers.unstarted = 1
		r.handler.Answer = func(context.Context, *Interaction) (Reply, error) {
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
		want(r, "the backlog, of moves that no worker has taken", r.bot.Backlog(), 200*time.Millisecond)
		time.Sleep(time.Second)
		want(r, "calm while no move has been turned away", r.bot.Calm(0) > time.Minute, true)
		crowd.Wait()
		synctest.Wait()
		want(r, "the backlog at the end", r.bot.Backlog(), 0)
		want(r, "calm once one has", r.bot.Calm(0) < time.Second, true)
		want(r, "interactions counted as busy", testutil.ToFloat64(r.bot.metrics.byKind[Slash].outcomes[labelBusy]), 2)
	})
}

func TestLatenessIsBlamedOnTheNetworkUntilItComesInACrowd(t *testing.T) {
	for _, by := range []struct {
		transport              string
		inTime, late, veryLate time.Duration
		toVeryLate             string
	}{
		{"gateway", 500 * time.Millisecond, 700 * time.Millisecond, 1800 * time.Millisecond, "dropped"},
		{"http", 1500 * time.Millisecond, 1700 * time.Millisecond, 2800 * time.Millisecond, "busy"},
	} {
		t.Run(by.transport, func(t *testing.T) {
			onRig(t, fakediscord.Options{}, func(r *rig) {
				var ages gateway.AgeEstimator
				// answerTo returns the answer to a command that has taken so long to arrive.
				answerTo := func(what string, age time.Duration) string {
					id := parseID(r.NewID()) - age.Milliseconds()<<22
					in := &Interaction{Kind: Slash, ID: id, Value: what, received: time.Now(), inline: by.transport == "http"}
					answered := make(chan string, 1)
					if !r.bot.dispatch(r.handler, in, &ages, func(_ *Interaction, first response) (ack, error) {
						answered <- first.Data.Content
						return ack{}, nil
					}) {
						return "dropped"
					}
					return <-answered
				}
				r.handler.Answer = func(context.Context, *Interaction) (Reply, error) {
					return Reply{As: Post, Message: &Message{Content: "served"}}, nil
				}
				defer r.bot.drain()
				answerTo("challenge", 0)
				want(r, "one that is late alone", answerTo("challenge", by.late), "served")
				for range crowdSize {
					answerTo("move", by.late)
				}
				want(r, "one in a crowd", answerTo("challenge", by.late), "busy")
				want(r, "one with time in hand", answerTo("challenge", by.inTime), "served")
				want(r, "a very late one", answerTo("challenge", by.veryLate), by.toVeryLate)
				want(r, "a move as late", answerTo("move", by.veryLate), "served")
				time.Sleep(time.Second)
				want(r, "one after the crowd", answerTo("challenge", by.late), "served")
			})
		})
	}
}

func TestAMoveThatComesTooLateToAnswerIsABreakInService(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		time.Sleep(time.Minute)
		var ages gateway.AgeEstimator
		ages.Estimate(parseID(r.NewID()), time.Now())
		for _, what := range []string{"challenge", "move"} {
			in := &Interaction{Kind: Slash, ID: parseID(r.NewID()) - 6000<<22, Token: "void", Value: what, received: time.Now()}
			r.bot.dispatch(r.handler, in, &ages, func(*Interaction, response) (ack, error) { return ack{}, errors.New("too late") })
			time.Sleep(time.Second)
			want(r, "calm after a late "+what, r.bot.Calm(0) > time.Minute, what != "move")
		}
		want(r, "what was played", r.seen(), "")
	})
}

func TestAChallengeThatArrivesOldIsToldBusyBeforeItsDeferralIsDue(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.bot.workers.unstarted = 1
		r.handler.Answer = func(context.Context, *Interaction) (Reply, error) {
			time.Sleep(time.Second)
			return Reply{As: Ignore}, nil
		}
		defer r.bot.drain()
		var ages gateway.AgeEstimator
		answered := make(chan string, 2)
		for _, age := range []time.Duration{0, 1400 * time.Millisecond} {
			in := &Interaction{Kind: Slash, ID: parseID(r.NewID()) - age.Milliseconds()<<22, Value: "challenge", received: time.Now()}
			r.bot.dispatch(r.handler, in, &ages, func(_ *Interaction, first response) (ack, error) {
				answered <- fmt.Sprint("deferred: ", first.isDeferral())
				return ack{}, nil
			})
		}
		want(r, "its first response", <-answered, "deferred: false")
	})
}

func TestABurstIsToldBusyInTurnAndWhatCannotBeInTimeIsDropped(t *testing.T) {
	for transport, toThird := range map[string]string{"gateway": "", "http": "busy"} {
		t.Run(transport, func(t *testing.T) {
			onRig(t, fakediscord.Options{}, func(r *rig) {
				r.bot.workers.unstarted, r.bot.excusers.unstarted = 0, 1
				var (
					ages    gateway.AgeEstimator
					answers [3]string
				)
				for i := range answers {
					in := &Interaction{Kind: Slash, ID: parseID(r.NewID()), Value: "move", received: time.Now(), inline: transport == "http"}
					r.bot.dispatch(r.handler, in, &ages, func(_ *Interaction, first response) (ack, error) {
						time.Sleep(200 * time.Millisecond)
						answers[i] = first.Data.Content
						return ack{}, nil
					})
					time.Sleep(time.Millisecond)
				}
				r.bot.drain()
				want(r, "the backlog", r.bot.Backlog(), 0)
				time.Sleep(ResponseWindow)
				want(r, "the answers", answers, [3]string{"busy", "busy", toThird})
			})
		})
	}
}

func TestADeferredInteractionIsToldBusyHoweverLongTheQueue(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.bot.workers.unstarted, r.bot.excusers.unstarted = 0, 0
		var ages gateway.AgeEstimator
		ages.Estimate(parseID(r.NewID()), time.Now())
		in := &Interaction{Kind: Slash, ID: parseID(r.NewID()) - 1000<<22, Token: "old", Value: "move", received: time.Now()}
		r.bot.dispatch(r.handler, in, &ages, func(*Interaction, response) (ack, error) { return ack{}, nil })
		r.bot.drain()
		want(r, "interactions counted as busy", testutil.ToFloat64(r.bot.metrics.byKind[Slash].outcomes[labelBusy]), 1)
	})
}
