package simulationtest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"recess/games"
	. "recess/internal/tabletest"
	"recess/render"
)

// A history is all that Discord has shown, and a trace of how it came about.
type history struct {
	world *world
	began time.Time

	mu       sync.Mutex
	messages map[string]*timeline // by ID
	trace    []traceLine
}

// A timeline is every version of one message.
type timeline struct {
	moderated bool          // a moderator has deleted it
	name      string        // in the trace
	match     games.MatchID // that its controls have named, if any
	versions  []version

	// What the bot cannot know or cannot do, by the limits that docs/rules.md states.
	lostInline []time.Time // when a response that was to update it went astray after the bot had sent it
	followUp   bool
	orphan     bool // it is a follow-up, and the bot never got the answer that has its ID
	tokenDied  bool
	shutUntil  time.Time // the end of the last time in which the channel was closed to the bot
}

type version struct {
	Message
	at      time.Time
	deleted bool
}

type traceLine struct {
	match games.MatchID // or 0 if it concerns them all
	text  string
}

func newHistory(w *world) *history { return &history{world: w, messages: map[string]*timeline{}} }

func (t *timeline) first() version  { return t.versions[0] }
func (t *timeline) latest() version { return t.versions[len(t.versions)-1] }

func (h *history) observe(m Message, deleted bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	t := h.messages[m.ID]
	if t == nil {
		t = &timeline{name: fmt.Sprint("#", len(h.messages)+1)}
		h.messages[m.ID] = t
	}
	if !m.Private && t.match == 0 {
		t.match = matchOf(m)
	}
	t.versions = append(t.versions, version{m, h.world.Now(), deleted})
	switch {
	case t.match == 0:
	case deleted:
		h.add(t.match, "    %s is deleted", t.name)
	default:
		h.add(t.match, "    %s shows %s", t.name, h.summary(m))
	}
}

// matchOf returns the match that m's controls name, or 0.
func matchOf(m Message) games.MatchID {
	for _, c := range m.Controls() {
		if control, err := render.ParseControl(c.CustomID); err == nil && control.Match != 0 {
			return control.Match
		}
	}
	return 0
}

// timelines returns a copy of those that keep accepts, in the order that they stand in the channel.
func (h *history) timelines(keep func(*timeline) bool) (kept []*timeline) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(h.messages)) {
		if t := h.messages[id]; keep(t) {
			kept = append(kept, new(*t))
		}
	}
	return kept
}

// boardsOf returns the public messages that have shown a match.
func (h *history) boardsOf(match games.MatchID) []*timeline {
	return h.timelines(func(t *timeline) bool { return t.match == match })
}

// matches lists those that have had a public message.
func (h *history) matches() (ids []games.MatchID) {
	for _, t := range h.timelines(func(t *timeline) bool { return t.match != 0 }) {
		ids = append(ids, t.match)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// with calls use with the timeline of a message, if Discord has ever had it.
func (h *history) with(message string, use func(*timeline)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t := h.messages[message]; t != nil {
		use(t)
	}
}

func (h *history) each(change func(*timeline)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range h.messages {
		change(t)
	}
}

func (h *history) tokensDied() { h.each(func(t *timeline) { t.tokenDied = true }) }

func (h *history) note(match games.MatchID, format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.add(match, format, args...)
}

func (h *history) add(match games.MatchID, format string, args ...any) {
	h.trace = append(h.trace, traceLine{match, h.clock(h.world.Now()) + "  " + fmt.Sprintf(format, args...)})
}

func (h *history) clock(at time.Time) string { return fmt.Sprintf("%9.3f", at.Sub(h.began).Seconds()) }

var timestamp = regexp.MustCompile(`<t:(\d+):\w>`)

// summary gives a message in one line, with its times on the trace's clock.
func (h *history) summary(m Message) string {
	text := timestamp.ReplaceAllStringFunc(m.Content, func(stamp string) string {
		var seconds int64
		_, _ = fmt.Sscanf(stamp, "<t:%d", &seconds) // it has matched the pattern
		return "at " + strings.TrimSpace(h.clock(time.Unix(seconds, 0)))
	})
	return fmt.Sprintf("%.300s %s [%s]", strings.ReplaceAll(text, "\n", " | "), Grid(m), Labels(m))
}

// fail ends the run with the trace of one match, or of all if that is 0.
func (w *world) fail(match games.MatchID, format string, args ...any) {
	w.T.Helper()
	h := w.history
	h.mu.Lock()
	var lines []string
	for _, line := range h.trace {
		if match == 0 || line.match == 0 || line.match == match {
			lines = append(lines, line.text)
		}
	}
	h.mu.Unlock()
	report := fmt.Sprintf("seed %d, match %d, at %s: %s\n%s", w.seed, match, strings.TrimSpace(h.clock(w.Now())),
		fmt.Sprintf(format, args...), strings.Join(lines, "\n"))
	w.T.Fatal(w.crowd.withNames(report))
}
