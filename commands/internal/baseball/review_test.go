package baseball

import (
	"context"
	"errors"
	"testing"
	"time"

	"recess/commands/internal/play"
	"recess/games"
	rules "recess/games/baseball"
)

func TestAReviewIsCostlyWorkOnlyTheFirstTime(t *testing.T) {
	finished := func(guess string) *rules.View {
		m := rules.Start(1, 1, 9071, time.Time{})
		if err := errors.Join(rules.Guess(&m, 1, guess, time.Time{}), rules.GiveUp(&m, 1, false, time.Time{})); err != nil {
			t.Fatal(err)
		}
		return rules.ViewOf(&m)
	}
	r := &play.Request{Hall: new(play.Hall), Ctx: t.Context(), User: games.UserID(1)}
	if _, err := lessonsOf(r, finished("1234")); err != nil {
		t.Fatal(err)
	}
	// While the user's other work runs, a request that cannot wait gets only what is remembered.
	hurried := *r
	expired, cancel := context.WithCancel(t.Context())
	hurried.Ctx = expired
	cancel()
	err := r.Costly(func() {
		if again, err := lessonsOf(&hurried, finished("1234")); err != nil || len(again[0]) != 1 {
			t.Errorf("the same review again: %v, %v", again, err)
		}
		if _, err := lessonsOf(&hurried, finished("1235")); err == nil {
			t.Error("another review did not wait its turn")
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
