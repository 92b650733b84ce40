package main

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"recess/internal/fakediscord"
)

// holdBack runs cause, and has Discord sit on the first request by method that
// comes of it. That request takes effect when land is called.
func (tb *table) holdBack(method string, cause func()) (land func()) {
	tb.t.Helper()
	var arrived atomic.Bool
	landing := make(chan struct{})
	tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == method && !arrived.Swap(true) {
			<-landing
		}
		return false
	})
	land = sync.OnceFunc(func() {
		letSweep() // an edit that does not wait its turn goes first
		close(landing)
		letSweep()
	})
	tb.t.Cleanup(land)
	cause()
	tb.eventually("the request is on its way", arrived.Load)
	return land
}

func TestASlowEditDoesNotCoverALaterOne(t *testing.T) {
	deferredMove := func(tb *table, m message) func() {
		return tb.holdBack(http.MethodPatch, func() {
			defer tb.lockDatabase()()
			want(tb, "callback", tb.tap(tb.ana, m, 3).Callback, fakediscord.DeferredUpdate)
		})
	}
	openedMenu := func(tb *table, m message) func() {
		history, _ := control(m, "History")
		return tb.holdBack(http.MethodPost, func() {
			go func() { _, _ = tb.Click(tb.ben, m, history) }() // it may be too late to land, which does no harm
		})
	}
	for name, c := range map[string]struct {
		slow  func(*table, message) (land func())
		later func(*table, message)
		shows string
	}{
		"a move, then a resignation": {deferredMove, func(tb *table, m message) { tb.press(tb.ben, m, "Resign") }, "resigned"},
		"a menu, then a move":        {openedMenu, func(tb *table, m message) { tb.tap(tb.ana, m, 3) }, "to move as **O**"},
		"a move, then a closing that nobody clicked for": {deferredMove, func(tb *table, _ message) {
			tb.press(tb.ben, tb.slash(tb.ben, "forget-me").Message, "Yes")
			letSweep()
		}, "a player left"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t)
			m := tb.play(tb.challenge(), 1, 2)
			land := c.slow(tb, m)
			c.later(tb, m)
			land()
			tb.eventually("the board says "+c.shows, func() bool { return strings.Contains(tb.Message(m.ID).Content, c.shows) })
		})
	}
}
