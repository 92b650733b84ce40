package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"recess/internal/fakediscord"
)

func TestAPanicAnErrorOrAnEmptyReplyBecomesAPrivateApology(t *testing.T) {
	onBothTransports(t, func(r *rig) {
		echo := r.handler.Answer
		r.handler.Answer = func(ctx context.Context, in *Interaction) (Reply, error) {
			switch in.Value {
			case "panic":
				panic("oops")
			case "fail":
				return Reply{}, errors.New("oops")
			case "nothing":
				return Reply{As: Update}, nil
			}
			return echo(ctx, in)
		}
		for _, text := range []string{"panic", "fail", "nothing"} {
			answer, err := r.send(text)
			r.check(err)
			want(r, text, fmt.Sprint(answer.Content, " ", answer.Private), "sorry true")
		}
		r.echoes()
	})
}

func TestEvenAnApologyThatPanicsLeavesNoRequestHanging(t *testing.T) {
	onBothTransports(t, func(r *rig) {
		r.handler.Apology = nil
		r.handler.Answer = func(context.Context, *Interaction) (Reply, error) { return Reply{}, nil }
		answer, err := r.send("hello")
		r.check(err)
		want(r, "callback", answer.Callback, fakediscord.DeferredPost)
	})
}

func TestAReceiptSaysWhatBecameOfAReply(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		receipts := make(chan Receipt, 1)
		r.handler.Answer = func(context.Context, *Interaction) (Reply, error) {
			return Reply{
				Message: &Message{Content: "hello"}, Delivered: func(receipt Receipt) { receipts <- receipt },
			}, nil
		}
		r.listenGateway()
		answer, err := r.send("")
		r.check(err)
		shown := <-receipts
		want(r, "a post's fate and ID", fmt.Sprint(shown.Outcome, shown.At.Message), fmt.Sprint(Done, " ", answer.ID))
		byToken := Location{Token: shown.At.Token}
		_, err = r.bot.Read(r.t.Context(), &byToken)
		want(r, "what its token finds", fmt.Sprint(byToken.Message, err), fmt.Sprint(shown.At.Message, nil))

		r.Redeliver(answer)
		want(r, "a second delivery", <-receipts, Receipt{Outcome: Preempted})
		r.fail("/callback", http.StatusBadGateway, "")
		_, _ = r.send("")
		lostReply := <-receipts
		want(r, "a lost reply", lostReply.Outcome, Failed)
		want(r, "why it was lost", fmt.Sprint(CodesOf(lostReply.Err)), "502 0")
	})
}

func TestAnotherCopyThatKeepsAnsweringFirstIsPointedOutOnce(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.listenGateway()
		r.fail("/callback", http.StatusBadRequest, `{"code":40060}`)
		for _, warnings := range []int{0, 0, 1, 1, 1} {
			_, _ = r.send("hello")
			want(r, "warnings", strings.Count(r.logged(), "another copy of the bot"), warnings)
		}
	})
}
