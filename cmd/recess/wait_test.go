package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// A process runs on the real clock, so it may be slow at any moment. The helpers here wait for
// what a test needs, and set deadlines by SQL, so that no verdict rests on how long something took.

// longAgo is a time for a board's state, in SQL.
const longAgo = `'1960-01-01T00:00:00Z'`

// finalAnswer returns the response to what u does in act. If the bot defers, it waits for the
// answer that follows, and returns that as if it had come first. clicked is zero for a command.
func (tb *host) finalAnswer(u User, clicked Message, act func() Response) Response {
	tb.T.Helper()
	before := tb.Messages(tb.Here, u)
	r := act()
	if r.Callback != fakediscord.DeferredPost && r.Callback != fakediscord.DeferredUpdate {
		return r
	}
	tb.Eventually("the deferred answer comes", func() bool {
		for _, m := range tb.Messages(tb.Here, u) {
			old := slices.IndexFunc(before, func(old Message) bool { return old.ID == m.ID })
			if old < 0 && !m.Thinking {
				r.Message, r.Callback = m, fakediscord.Posted
				return true
			}
			if old >= 0 && m.ID == clicked.ID && !reflect.DeepEqual(m, before[old]) {
				r.Message, r.Callback = m, fakediscord.Updated
				return true
			}
		}
		return false
	})
	return r
}

// Slash, Tap, Press, Fill, Challenge, Play and Beat are the table's own, but wait for an answer that is deferred.

func (tb *host) Slash(u User, name string, arguments ...fakediscord.Argument) Response {
	tb.T.Helper()
	return tb.finalAnswer(u, Message{}, func() Response { return tb.Table.Slash(u, name, arguments...) })
}

func (tb *host) Tap(u User, m Message, cell int) Response {
	tb.T.Helper()
	return tb.finalAnswer(u, m, func() Response { return tb.Table.Tap(u, m, cell) })
}

func (tb *host) Press(u User, m Message, label string) Response {
	tb.T.Helper()
	return tb.finalAnswer(u, m, func() Response { return tb.Table.Press(u, m, label) })
}

func (tb *host) Fill(u User, m Message, label, value string) Response {
	tb.T.Helper()
	return tb.finalAnswer(u, m, func() Response { return tb.Table.Fill(u, m, label, value) })
}

func (tb *host) Challenge() Message {
	tb.T.Helper()
	return tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben)).Message
}

var playerToMove = regexp.MustCompile(`<@(\d+)> to move`)

func (tb *host) Play(m Message, cells ...int) Message {
	tb.T.Helper()
	for _, cell := range cells {
		tb.Says(m, "> to move")
		player := User{ID: playerToMove.FindStringSubmatch(m.Content)[1]}
		m = tb.Edited(tb.Tap(player, m, cell))
		Want(tb.Table, "the cell is still free", Cells(m)[cell-1].Label == strconv.Itoa(cell), false)
	}
	return m
}

func (tb *host) Beat(winner, loser User) Message {
	tb.T.Helper()
	return tb.Play(tb.Slash(winner, "tictactoe", Opponent(loser)).Message, 1, 4, 2, 5, 3)
}

func (tb *host) onPostgres() bool { return strings.HasPrefix(tb.Settings["DATABASE_URL"], "postgres") }

// awaitReceipts waits until the bot has stored that every board shows its match.
// The sweep then has nothing to write until a reminder or a deadline is due.
func (tb *host) awaitReceipts() {
	tb.T.Helper()
	behind := `board ->> '$.wanted' IS NOT board ->> '$.current.shows'`
	if tb.onPostgres() {
		behind = `board::jsonb -> 'wanted' IS DISTINCT FROM board::jsonb #> '{current,shows}'`
	}
	tb.Eventually("every board is known to show its match", func() bool {
		return Query[int](tb.Table, `SELECT count(*) FROM matches WHERE `+behind) == 0
	})
}

// setClock makes the match on m due, with the given turn length and deadline.
// The board counts as having shown the present turn for long enough. It is also marked as
// misread already, or the sweep would restart the turn on finding the old deadline there.
// Its last reply counts as having landed, or an edit made soon after it would be made twice.
func (tb *host) setClock(m Message, turn time.Duration, deadline time.Time) {
	tb.T.Helper()
	columns := `state = json_set(state, '$.turn_length', %d),
		board = json_set(json_remove(board, '$.current.inline_until'), '$.seen_at', %s, '$.misread', json('true'))`
	if tb.onPostgres() {
		columns = `state = state::jsonb || jsonb_build_object('turn_length', %d),
			board = (board::jsonb #- '{current,inline_until}') || jsonb_build_object('seen_at', %s, 'misread', true)`
	}
	db := tb.Database()
	defer db.Close()
	_, err := db.Exec(`UPDATE matches SET version = version + 1, due_at = 1, deadline = $1, `+
		fmt.Sprintf(columns, turn, longAgo)+` WHERE id = `+MatchID(m), deadline.UnixMilli())
	Want(tb.Table, "setting the clock", err, nil)
}

// expire makes the present turn on m run out. It also shortens
// the turn to a second, because after a start every game is owed a whole turn.
func (tb *host) expire(m Message) {
	tb.T.Helper()
	tb.setClock(m, time.Second, time.Now())
}

// watchEdits calls seen with the content of each edit that the bot sends from now on.
func (tb *host) watchEdits(seen func(content string)) {
	tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body) // the stand-in reports a broken request
		r.Body = io.NopCloser(bytes.NewReader(body))
		var edit struct{ Content string }
		if r.Method == http.MethodPatch && json.Unmarshal(body, &edit) == nil {
			seen(edit.Content)
		}
		return false
	})
}

// awaitHealth runs `recess health` until it exits with status, and checks that it printed each of words.
// One run is not enough: the bot gives its database a second to answer, and may repeat its last verdict.
func (tb *host) awaitHealth(status int, words ...string) {
	tb.T.Helper()
	tb.Eventually(fmt.Sprintf("recess health exits with %d and says %q", status, words), func() bool {
		from := len(tb.Log.String())
		p := tb.launch("health")
		_ = p.wait() // the status is checked below
		printed := tb.Log.String()[from:]
		isMissing := func(word string) bool { return !strings.Contains(printed, word) }
		return p.ProcessState.ExitCode() == status && !slices.ContainsFunc(words, isMissing)
	})
}
