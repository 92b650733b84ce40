package baseball

import (
	"errors"
	"testing"
	"time"

	rules "recess/games/baseball"
)

func TestAReviewIsCostlyWorkOnlyTheFirstTime(t *testing.T) {
	finished := func(guess string) *rules.View {
		m := rules.Rule{Digits: 4}.Start(1, 1, 9071, time.Time{})
		if err := errors.Join(rules.Guess(&m, 1, guess, time.Time{}), rules.GiveUp(&m, 1, false, time.Time{})); err != nil {
			t.Fatal(err)
		}
		return rules.ViewOf(&m)
	}
	reviews.Purge()
	var costly int
	count := func(work func()) error {
		costly++
		work()
		return nil
	}
	for _, guess := range []string{"1234", "1234", "1235"} {
		if lessons, err := lessonsOf(finished(guess), count); err != nil || len(lessons[0]) != 1 {
			t.Errorf("the review of %s: %v, %v", guess, lessons, err)
		}
	}
	if costly != 2 {
		t.Errorf("two different reviews took %d pieces of costly work", costly)
	}
}
