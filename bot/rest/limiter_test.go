package rest

import (
	"net/http"
	"testing"
	"time"
)

var (
	inChannel      = Request{Action: "editing in the channel", AsBot: true, Bucket: 1}
	inOtherChannel = Request{Action: "editing in another channel", AsBot: true, Bucket: 2}
	byToken        = Request{Action: "editing by token", Background: true}
	firstResponse  = Request{Action: "responding"}
)

func TestALimitHoldsBackTheRequestsThatItCoversAndNoOthers(t *testing.T) {
	const limited = http.StatusTooManyRequests
	channelOnly := map[Request]bool{inChannel: true}
	global := map[Request]bool{inChannel: true, inOtherChannel: true, byToken: true}
	all := map[Request]bool{inChannel: true, inOtherChannel: true, byToken: true, firstResponse: true}
	exhausted := map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "30"}
	for name, test := range map[string]struct {
		limit    response // lasts 30 s
		heldBack map[Request]bool
	}{
		"a channel's limit":     {response{limited, `{"retry_after":30}`, nil}, channelOnly},
		"a channel's last call": {response{http.StatusOK, `{}`, exhausted}, channelOnly},
		"too many old edits":    {response{http.StatusBadRequest, `{"code":30046,"retry_after":30}`, nil}, channelOnly},
		"global, in the body":   {response{limited, `{"retry_after":30,"global":true}`, nil}, global},
		"a ban of the address":  {response{limited, `{"code":0}`, map[string]string{"Retry-After": "30"}}, all},
		"global, in the headers": {
			response{limited, `{"retry_after":30}`, map[string]string{"X-RateLimit-Global": "true"}}, global,
		},
	} {
		onRig(t, name, func(r *rig) {
			r.script <- test.limit
			_, _ = r.do(inChannel)
			time.Sleep(10 * time.Second)
			for request := range all {
				sent, err := r.do(request)
				if test.heldBack[request] && (sent != 0 || RetryAfter(err) != 20*time.Second) {
					r.Errorf("%s was not held back: %d sent, retry after %v", request.Action, sent, RetryAfter(err))
				}
				if !test.heldBack[request] && err != nil {
					r.Errorf("outside the limit: %v", err)
				}
			}

			time.Sleep(20 * time.Second)
			for request := range all {
				if _, err := r.do(request); err != nil {
					r.Errorf("after the limit: %v", err)
				}
			}
		})
	}
}

func TestAShortLimitIsWaitedOut(t *testing.T) {
	onRig(t, "half a second", func(r *rig) {
		r.script <- response{status: http.StatusTooManyRequests, body: `{"retry_after":0.5}`}
		_, _ = r.do(inChannel)
		began := time.Now()
		_, err := r.do(inChannel)
		if err != nil || time.Since(began) != 500*time.Millisecond {
			r.Errorf("after %v: %v", time.Since(began), err)
		}
	})
}

func TestALimitOnOneTokenHoldsBackNoOther(t *testing.T) {
	onRig(t, "no bucket", func(r *rig) {
		r.script <- response{status: http.StatusTooManyRequests, body: `{"retry_after":30}`}
		_, _ = r.do(byToken)
		if _, err := r.do(byToken); err != nil {
			r.Error(err)
		}
	})
}
