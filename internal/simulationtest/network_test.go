package simulationtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"time"

	"recess/internal/fakediscord"
)

// maxDelay is the longest that Discord takes before it applies a request, and again before it answers.
const maxDelay = 3 * time.Second

// A network stands between the bot and Discord, and makes Discord slow and unreliable.
type network struct {
	world *world

	mu         sync.Mutex
	faults     faults
	drawn      map[string]int           // how many requests of each name there have been
	lastInline map[string]chan struct{} // by clicked message; closed when its latest response has landed
}

// faults says how badly Discord behaves in one round. The zero value is not at all.
type faults struct {
	latency  time.Duration // of every request
	slow     float64       // the share of requests that take up to maxDelay
	broken   float64       // the share that are refused, limited or lost
	outage   bool          // every request is refused
	readOnly bool          // every write is, so the bot sees no outage
}

func newNetwork(w *world) *network {
	return &network{world: w, drawn: map[string]int{}, lastInline: map[string]chan struct{}{}}
}

func (n *network) startFaults() {
	random := n.world.random
	f := faults{
		latency: pick(random, 0, 20*time.Millisecond, 100*time.Millisecond, 300*time.Millisecond),
		slow:    pick(random, 0, 0, 0.1, 0.4),
		broken:  pick(random, 0, 0, 0, 0.05, 0.25),
	}
	n.world.history.note(0, "people play; Discord takes %v, is slow for %v of requests and fails %v", f.latency, f.slow, f.broken)
	n.change(func(present *faults) { *present = f })
}

func (n *network) stopFaults() { n.change(func(present *faults) { *present = faults{} }) }

func (n *network) change(apply func(*faults)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	apply(&n.faults)
}

// draw returns the faults of the moment, and a source for one request of the given kind.
func (n *network) draw(kind string) (faults, *rand.Rand) {
	n.mu.Lock()
	defer n.mu.Unlock()
	name := fmt.Sprint(kind, time.Now().UnixNano())
	n.drawn[name]++
	return n.faults, stream(n.world.seed, fmt.Sprint(name, n.drawn[name]))
}

func (f faults) delay(random *rand.Rand) time.Duration {
	if chance(random, f.slow) {
		return between(random, 0, maxDelay)
	}
	return between(random, f.latency/2, f.latency)
}

// A mishap is what goes wrong with one request.
type mishap string

const (
	none        mishap = ""
	refused     mishap = "is refused"
	limited     mishap = "meets a rate limit"
	requestLost mishap = "is lost"
	answerLost  mishap = "is applied, and its answer lost"
)

func (f faults) mishap(random *rand.Rand) mishap {
	switch {
	case f.outage:
		return refused
	case chance(random, f.broken):
		return pick(random, refused, limited, requestLost, answerLost)
	}
	return none
}

var idOrToken = regexp.MustCompile(`/[^/]{18,}`)

func (n *network) intercept(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := r.Method + " " + idOrToken.ReplaceAllString(strings.TrimPrefix(r.URL.Path, "/api/v10"), "/…")
		if strings.Contains(route, "/applications/") { // the start is tested with the real process
			next.ServeHTTP(w, r)
			return
		}
		// With the body in hand, the request takes effect even if the bot has stopped waiting.
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		faults, random := n.draw(route)
		before, after, mishap := faults.delay(random), faults.delay(random), faults.mishap(random)
		if faults.readOnly && r.Method != http.MethodGet {
			mishap = refused
		}
		if mishap != none && !faults.outage {
			n.world.history.note(0, "%s %s", route, mishap)
		}

		answer := httptest.NewRecorder()
		isFollowUp := route == "POST /webhooks/…/…"
		reminder := n.world.reminderIn(isFollowUp, body)
		time.Sleep(before)
		switch mishap {
		case refused:
			http.Error(answer, "", http.StatusServiceUnavailable)
		case limited:
			http.Error(answer, `{"retry_after":1.2}`, http.StatusTooManyRequests)
		case requestLost:
			hangUp(r, random)
		default:
			next.ServeHTTP(answer, r)
		}
		posted := isFollowUp && answer.Code == http.StatusOK
		if posted {
			n.world.crowd.reminded(reminder)
		}
		time.Sleep(after)
		if posted {
			n.noteFollowUp(answer.Body.Bytes(), mishap == answerLost || r.Context().Err() != nil)
		}
		if mishap == answerLost {
			hangUp(r, random)
		}
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Bytes()) // the bot may have gone
	})
}

// hangUp ends a request with no answer: at once, or when the bot gives up on it. It does not return.
func hangUp(r *http.Request, random *rand.Rand) {
	if chance(random, 0.5) {
		<-r.Context().Done()
	}
	panic(http.ErrAbortHandler)
}

func (n *network) noteFollowUp(answer []byte, lost bool) {
	var posted struct{ ID string }
	_ = json.Unmarshal(answer, &posted) // the stand-in wrote it
	n.world.history.with(posted.ID, func(t *timeline) { t.followUp, t.orphan = true, lost })
}

// inline delays or loses a response that came back by HTTP. Those for one message keep
// their order: the bot can no more see one overtake another than it can see one lost.
func (n *network) inline(response fakediscord.InlineResponse) {
	faults, random := n.draw("inline")
	sent := n.world.Now()
	updates := response.Callback == fakediscord.Updated

	var ahead chan struct{}
	if updates {
		landed := make(chan struct{})
		defer close(landed)
		n.mu.Lock()
		ahead = n.lastInline[response.Clicked]
		n.lastInline[response.Clicked] = landed
		n.mu.Unlock()
	}
	time.Sleep(faults.delay(random))
	if ahead != nil {
		<-ahead
	}
	if !chance(random, faults.broken/4) && response.Apply() {
		return
	}
	n.world.history.note(0, "an inline response of type %d goes astray", response.Callback)
	if updates {
		n.world.history.with(response.Clicked, func(t *timeline) { t.lostInline = append(t.lostInline, sent) })
	}
}
