package board

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"
)

// Times in these tests are seconds from the start of the match.
func at(seconds float64) time.Time {
	return time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(seconds * float64(time.Second)))
}

// The IDs of interactions and messages, which rise with time.
const (
	start, first, repost, second, third = 10, 11, 20, 21, 31
)

var (
	twoSeats = Policy{Essential: true, MaxGrace: 10 * time.Minute}
	race     = Policy{Essential: true, Batched: true, MaxGrace: 10 * time.Second}
	channel  = Policy{MaxGrace: 10 * time.Minute}
	running  = Turn{Deadline: at(60), Length: time.Minute, Losable: true}
)

func write(id int64, revision Revision, began, ended float64, fate Outcome) Write {
	return Write{Ref: Ref{ID: id, Token: "token", TokenAt: at(began)}, Revision: revision, Began: at(began), Ended: at(ended), Outcome: fate}
}

func asks(interaction int64, when float64) Changed {
	return Changed{At: at(when), NewTurn: interaction == start, Post: Post{Interaction: interaction, Token: "token"}}
}

func moves(on int64, when float64) Changed { return Changed{At: at(when), NewTurn: true, Clicked: on} }

// A result stands in a list of events for the outcome of whichever step is next at its time.
type result struct {
	at            float64
	is            Outcome
	found         int64
	silencedUntil float64
}

func (result) apply(*State) { panic("play replaces it") }

var (
	opened       = []Event{asks(start, 0), Posted{Write: write(first, 1, 0, 0, Done), Interaction: start}}
	openedInline = []Event{asks(start, 0), Posted{Write: write(0, 1, 0, 0, Unconfirmed), Interaction: start}}
)

func then(before []Event, more ...Event) []Event { return slices.Concat(before, more) }

func with(change func(*Turn)) Turn {
	turn := running
	change(&turn)
	return turn
}

type example struct {
	events  []Event
	turn    Turn   // running if zero
	policy  Policy // twoSeats if zero
	steady  time.Duration
	silence time.Duration
	outages []Outage
	now     float64

	want     Action
	wantAt   float64
	message  int64   // that the step is about, if it matters
	deadline float64 // that it gives the match, if it matters
}

var (
	outside  = with(func(t *Turn) { t.Outside = true })
	unplayed = with(func(t *Turn) { t.Unplayed, t.Losable = true, false })
	over     = with(func(t *Turn) { t.Over = true })
	toRemind = with(func(t *Turn) { t.RemindAt = at(30) })
	reminded = with(func(t *Turn) { t.Reminded = true })
	inServer = with(func(t *Turn) { t.InServer, t.AtRisk = true, []int{0} })
	read     = then(opened, result{at: 60})
	written  = then(read, result{at: 60})
	posted   = Tried{Step: Step{Action: Remind, Board: first, Deadline: at(60)}, Found: 15}
)

var examples = map[string]example{
	"a board that shows its match waits for the deadline": {events: opened, want: Inspect, wantAt: 60},
	"and then it is written to":                           {events: read, now: 60, want: Redraw, wantAt: 60},
	"and then times out":                                  {events: written, now: 60, want: TimeOut, wantAt: 60},
	"in a server, once its player has been looked up":     {events: written, turn: inServer, now: 60, want: Ask, wantAt: 60},
	"and is free to move":                                 {events: then(written, result{at: 60}), turn: inServer, now: 60, want: TimeOut, wantAt: 60},
	"or has left":                                         {events: then(written, result{at: 60, is: Missing}), turn: inServer, now: 60, want: TimeOut, wantAt: 60},
	"a look-up that fails is tried again":                 {events: then(written, result{at: 60, is: Failed}), turn: inServer, now: 60, want: Ask, wantAt: 61},
	"for a day":                                           {events: then(written, result{at: 60, is: Failed}, result{at: 9e4, is: Failed}), turn: inServer, now: 9e4, want: TimeOut, wantAt: 60},
	"a time-out that has ended gives its time back":       {events: then(written, result{at: 60, silencedUntil: 40}), turn: inServer, now: 60, want: Extend, wantAt: 60, deadline: 100},
	"nobody loses once the bot is removed":                {events: then(written, result{at: 60, is: Removed}), turn: inServer, now: 60, want: ShutOut, wantAt: 60},
	"or in a locked thread":                               {events: then(read, result{at: 60, is: Locked}), now: 60, want: ShutOut, wantAt: 60},
	"or on a board that has got further":                  {events: then(opened, result{at: 60, is: Ahead}), now: 60, want: Discard, wantAt: 60},
	"or before Discord has been heard from":               {events: read, silence: 11 * time.Second, now: 70},
	"unread, if nobody loses by it":                       {events: opened, turn: unplayed, want: TimeOut, wantAt: 60},
	"a finished one needs nothing":                        {events: opened, turn: over},

	"a move is left to its reply":  {events: then(opened, moves(first, 1)), now: 1, want: Redraw, wantAt: 7},
	"a change from afar is not":    {events: then(opened, Changed{At: at(1)}), now: 1, want: Redraw, wantAt: 1},
	"a receipt settles a move":     {events: then(opened, moves(first, 1), Wrote(write(first, 2, 1, 2, Done))), want: Inspect, wantAt: 62},
	"but only of its own revision": {events: then(opened, moves(first, 1), moves(first, 3), Wrote(write(first, 2, 1, 2, Done))), want: Redraw, wantAt: 9},
	"a turn that was not shown starts at its redraw": {
		events: then(opened, moves(first, 1), Wrote(write(first, 2, 1, 2, Failed))), now: 40, want: Redraw, wantAt: 2, deadline: 100,
	},
	"an older write may have landed on top": {
		events: then(opened, moves(first, 1), moves(first, 2), Wrote(write(first, 3, 2, 2.1, Done)), Wrote(write(first, 2, 1, 2.5, Done))),
		want:   Redraw, wantAt: 2.5,
	},
	"an edit soon after an inline reply is made again": {
		events: then(opened, moves(first, 1), Wrote(write(first, 2, 1, 1, Unconfirmed)), Changed{At: at(2)}, result{at: 2}), want: Redraw, wantAt: 4,
	},
	"inline replies keep their order": {
		events: then(opened, moves(first, 1), Wrote(write(first, 2, 1, 1, Unconfirmed)), moves(first, 2), Wrote(write(first, 3, 2, 2, Unconfirmed))),
		want:   Inspect, wantAt: 62,
	},
	"an inline reply that saved nothing may be ignored": {
		events: then(opened, Changed{At: at(1)}, Wrote{Ref: Ref{ID: first}, Revision: 2, Began: at(1), Ended: at(1), Outcome: Unconfirmed, MayRepeat: true}),
		want:   Redraw, wantAt: 4,
	},
	"a batched board gathers its edits": {events: then(opened, Changed{At: at(1)}), policy: race, want: Redraw, wantAt: 2},
	"but not its ending":                {events: then(opened, Changed{At: at(1)}), policy: race, turn: over, want: Redraw, wantAt: 1},

	"a post by HTTP is identified later": {events: openedInline, want: Identify, wantAt: 5},
	"unless a click does it":             {events: then(openedInline, Wrote(write(first, 1, 4, 4, Unconfirmed))), want: Inspect, wantAt: 60},
	"or it shows the end":                {events: openedInline, turn: over},
	"a post may yet be on its way":       {events: []Event{asks(start, 0), result{at: 6, is: Missing}}, turn: unplayed, want: Identify, wantAt: 16},
	"a challenge that never appeared goes": {
		events: then(openedInline, result{at: 5, is: Missing}), turn: unplayed, now: 5, want: Withdraw, wantAt: 5,
	},
	"a game that needs no board stays": {events: then(openedInline, result{at: 5, is: Missing}), turn: unplayed, policy: channel, want: TimeOut, wantAt: 60},
	"the clicked message is not the post": {
		events: then(openedInline, result{at: 5, found: start - 1}), turn: unplayed, now: 5, want: Withdraw, wantAt: 5,
	},
	"a failed reply may fill its placeholder after a redraw": {
		events: []Event{asks(start, 0), Posted{Write: write(0, 1, 2, 7, Failed), Interaction: start},
			result{at: 7, found: first}, Changed{At: at(8)}, result{at: 8}},
		now: 8, want: Redraw, wantAt: 10,
	},
	"also if the placeholder was found before the reply failed": {
		events: []Event{asks(start, 0), result{at: 6, found: first}, result{at: 6}, result{at: 9}, Changed{At: at(10)}, result{at: 10},
			Posted{Write: write(0, 1, 6, 11, Failed), Interaction: start}},
		now: 11, want: Redraw, wantAt: 10,
	},
	"a hidden one is told so first": {events: then(openedInline, result{at: 5, is: Private}), turn: unplayed, now: 5, want: Retire, wantAt: 5},

	"a new board retires the old": {
		events: then(opened, asks(repost, 10), Posted{Write: write(second, 2, 10, 10, Done), Interaction: repost}), want: Retire, wantAt: 10, message: first,
	},
	"only once it is known to be there": {
		events: then(opened, asks(repost, 10), Posted{Write: write(0, 2, 10, 10, Unconfirmed), Interaction: repost}, result{at: 13, is: Missing}),
		want:   Redraw, wantAt: 13, message: first,
	},
	"a move on the old board does not count for the new": {
		events: then(opened, asks(repost, 1), moves(first, 1.1), Wrote(write(first, 3, 1.1, 1.2, Done)),
			Posted{Write: write(second, 2, 1, 1.3, Done), Interaction: repost}),
		want: Redraw, wantAt: 1.3, message: second,
	},
	"a deleted board restarts the turn when it is replaced": {
		events: then(opened, asks(repost, 50), Posted{Write: write(second, 2, 50, 50, Done), Interaction: repost}, result{at: 50, is: Missing}),
		now:    50, want: Redraw, wantAt: 50, deadline: 110,
	},
	"and nobody loses until that is known": {
		events: then(opened, asks(repost, 59), Posted{Write: write(second, 2, 59, 59, Done), Interaction: repost},
			result{at: 59.5, is: Failed}, result{at: 60}),
		now: 60, want: Retire, wantAt: 60.5, message: first,
	},
	"a race is not restarted by it": {
		events: then(opened, asks(repost, 50), Posted{Write: write(second, 2, 50, 50, Done), Interaction: repost}, result{at: 50, is: Missing}),
		policy: race, now: 52, want: Redraw, wantAt: 52, deadline: 60,
	},

	"a lost click gives time to try again":  {events: then(opened, ClickLost{at(50)}), now: 50, want: Extend, wantAt: 50, deadline: 113},
	"as much as the policy allows":          {events: then(opened, ClickLost{at(55)}), policy: race, now: 55, want: Extend, wantAt: 55, deadline: 68},
	"an outage is paid for at the deadline": {events: opened, turn: unplayed, steady: 5 * time.Second, now: 50, want: Extend, wantAt: 60, deadline: 105},
	"once the board has been read":          {events: opened, steady: 5 * time.Second, now: 50, want: Inspect, wantAt: 60},
	"long ones give back what they took": {
		events: read, outages: []Outage{{at(-9), at(-1)}, {at(10), at(500)}, {at(520), at(900)}, {at(931), at(940)}}, now: 950, want: Extend, wantAt: 60, deadline: 930,
	},
	"nobody loses on a deleted board": {events: then(opened, result{at: 60, is: Missing}), now: 60, want: Abandon, wantAt: 60},
	"nor on a turn that cannot be shown": {
		events: then(opened, moves(first, 0), result{at: 6, is: TokenRefused}, result{at: 6, is: Refused}), want: Abandon, wantAt: 60,
	},
	"a board that cannot be read is edited": {events: then(opened, result{at: 60, is: Refused}), now: 60, want: Redraw, wantAt: 60},
	"out of reach but seen, the time-out stands": {
		events: then(opened, result{at: 60, is: TokenRefused}, result{at: 60, is: Refused}, result{at: 60, is: Refused}), now: 60, want: TimeOut, wantAt: 60,
	},
	"another text restarts the turn": {events: then(opened, result{at: 60, is: Differs}), now: 60, want: Redraw, wantAt: 60, deadline: 120},
	"so does an inline reply that never landed": {
		events: then(opened, moves(first, 0), Wrote(write(first, 2, 0, 0, Unconfirmed)), result{at: 60, is: TokenUnknown}), now: 60, want: Redraw, wantAt: 60, deadline: 120,
	},
	"a failure is tried again":                 {events: then(opened, result{at: 60, is: Failed}), now: 60, want: Inspect, wantAt: 61},
	"outside, the board is read in mid-turn":   {events: opened, turn: outside, want: Inspect, wantAt: 30},
	"a player is reminded":                     {events: opened, turn: toRemind, want: Remind, wantAt: 30},
	"but not of a turn that they cannot see":   {events: then(opened, moves(first, 29)), turn: toRemind, want: Redraw, wantAt: 35},
	"a reminder goes when its turn is played":  {events: then(opened, posted), now: 31, want: DeleteReminder, wantAt: 31},
	"it stays until then":                      {events: then(opened, posted), turn: reminded, now: 31, want: Inspect, wantAt: 60},
	"it is closed when the time has run out":   {events: then(opened, posted), turn: with(func(t *Turn) { t.Reminded, t.Over, t.OverTime = true, true, true }), want: CloseReminder},
	"and revised when the deadline is put off": {events: then(opened, posted), turn: with(func(t *Turn) { t.Reminded, t.Deadline = true, at(90) }), want: ReviseReminder},

	"a restored board is left alone": {events: then(opened, posted, moves(first, 1), Restored{}), turn: over},
	"an erased one too":              {events: then(opened, moves(first, 1), Erased{}), turn: over},
}

func (e example) play() (State, Step) {
	turn, policy, health := e.turn, e.policy, Healthy
	if turn.Length == 0 {
		turn = running
	}
	if policy == (Policy{}) {
		policy = twoSeats
	}
	health.Silence, health.Outages = e.silence, e.outages
	if e.steady != 0 {
		health.Steady = e.steady
	}
	var s State
	for _, event := range e.events {
		if r, isResult := event.(result); isResult {
			event = Tried{Step: s.Next(turn, policy, health, at(r.at)), Outcome: r.is, Found: r.found,
				SilencedUntil: at(r.silencedUntil), Began: at(r.at), Ended: at(r.at)}
		}
		s = s.After(event)
	}
	return s, s.Next(turn, policy, health, at(e.now))
}

func TestTheNextStep(t *testing.T) {
	for name, e := range examples {
		_, step := e.play()
		switch {
		case step.Action != e.want || e.want != Nothing && !step.At.Equal(at(e.wantAt)):
			t.Errorf("%s: got %q at %v, want %q at %vs", name, step.Action, step.At.Sub(at(0)), e.want, e.wantAt)
		case e.message != 0 && step.Message.ID != e.message:
			t.Errorf("%s: it is about message %d, not %d", name, step.Message.ID, e.message)
		case e.deadline != 0 && !step.Deadline.Equal(at(e.deadline)):
			t.Errorf("%s: the deadline is %v, not %vs", name, step.Deadline.Sub(at(0)), e.deadline)
		}
	}
}

func TestAStateComesBackFromItsJSON(t *testing.T) {
	for name, e := range examples {
		s, _ := e.play()
		stored, err := json.Marshal(s)
		var loaded State
		if err != nil || json.Unmarshal(stored, &loaded) != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if len(s.Posts) == 0 {
			s.Posts = nil
		}
		if len(s.Retiring) == 0 {
			s.Retiring = nil
		}
		if !reflect.DeepEqual(loaded, s) {
			t.Errorf("%s: stored as %s", name, stored)
		}
	}
}

// Three posts and two moves cross. In whatever order their receipts come, the same message
// is the board, the others are to be retired, and the board is not taken to show what it may lack.
func TestTheOrderOfReceiptsDecidesNothing(t *testing.T) {
	saved := State{}.After(then(opened, asks(repost, 1), moves(first, 1.1), asks(repost+1, 1.2), moves(second+1, 2))...)
	receipts := []Event{
		Posted{Write: write(third, 2, 1, 2.5, Done), Interaction: repost},
		Wrote(write(first, 3, 1.1, 1.4, Done)),
		Posted{Write: write(second+1, 4, 1.2, 1.3, Done), Interaction: repost + 1},
		Wrote(write(second+1, 5, 2, 2.1, Done)),
		Wrote(write(third, 2, 2.6, 2.7, Failed)),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		random.Shuffle(len(receipts), func(i, j int) { receipts[i], receipts[j] = receipts[j], receipts[i] })
		s := saved.After(receipts...)
		if s.Current.ID != third || !s.isBehind() || !s.SeenAt.IsZero() || len(s.Posts) != 0 || len(s.Retiring) != 2 {
			t.Fatalf("after %+v:\n%+v", receipts, s)
		}
	}
	if len(saved.Posts) != 2 {
		t.Error("After has changed the state that it was called on")
	}
}
