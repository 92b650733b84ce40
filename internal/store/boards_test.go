package store

import (
	"errors"
	"slices"
	"testing"
	"time"
)

// claim counts how many of four instances get a match that is due at the given time.
func (b bench) claim(t *testing.T, at time.Time) int {
	return race(t, 4, ErrNotFound, func(int) error {
		if claimed, err := b.ClaimDue(t.Context(), at, at.Add(time.Second), 10); err != nil || len(claimed) > 0 {
			return err
		}
		return ErrNotFound
	})
}

func (b bench) report(reports ...Report) { check(b.t, b.Report(b.t.Context(), reports, noon)) }

func TestWhatIsDueIsClaimedOnceUntilItsLeaseEnds(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		m, deadline := b.put(begun(ana, ben)), noon.Add(time.Minute)
		if got := []int{b.claim(t, noon), b.claim(t, deadline), b.claim(t, deadline)}; !slices.Equal(got, []int{0, 1, 0}) {
			t.Errorf("claims for the deadline: %v", got)
		}
		check(t, b.SetDue(t.Context(), m.ID, noon))
		if got := []int{b.claim(t, noon), b.claim(t, noon), b.claim(t, noon.Add(time.Second))}; !slices.Equal(got, []int{1, 0, 1}) {
			t.Errorf("claims for an edit: %v", got)
		}
	})
}

func TestOnlyTheLatestVersionBeingShownSettlesABoard(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		m, way := b.put(begun(ana, ben)), Way{Message: 1<<62 + 1, Token: "newer", TokenAt: noon.Add(time.Second)}
		older := m.Version()
		m.TimeOut()
		m.Board.Lag, m.Board.Due = Stale, noon
		b.put(m)
		b.report(Report{Match: m.ID, Way: way, Shown: older})
		b.report(Report{Match: m.ID, Way: Way{Token: way.Token, TokenAt: way.TokenAt}, Shown: older})
		if got := b.get(m.ID).Board; got != (Board{way, Stale, noon}) {
			t.Errorf("after an older version was shown: %+v", got)
		}
		b.report(Report{Match: m.ID, Way: way, Shown: m.Version()})
		if got := b.get(m.ID).Board; got.Lag != Current || got.Token != "" || b.claim(t, noon.Add(time.Hour)) != 0 {
			t.Errorf("the edit is still due, or its token still kept: %+v", got)
		}
	})
}

func TestAMissedReplyOverrulesAReportAndATimeOutUnderWay(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		m, other := b.put(begun(ana, ben)), b.put(begun(ana, cho))
		b.report(Report{Match: m.ID, Missed: Hindered}, Report{Match: other.ID, Way: other.Board.Way, Shown: other.Version()})
		b.report(Report{Match: m.ID, Way: m.Board.Way, Shown: m.Version(), Missed: Stale})
		if got := b.get(m.ID).Board; got.Lag != Hindered || !got.Due.Equal(noon) || b.get(other.ID).Board.Lag != Current {
			t.Errorf("got %+v", got)
		}
		if m.TimeOut(); !errors.Is(b.try(m), ErrConflict) {
			t.Error("the match timed out")
		}
	})
}
