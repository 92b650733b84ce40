package fifo

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheOrderHoldsPastACallerThatTimedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var locks Locks
		unlockFirst, _ := locks.Lock(1, 0)
		if _, ok := locks.Lock(1, time.Second); ok {
			t.Error("the second caller got the lock while the first held it")
		}
		unlockOther, ok := locks.Lock(2, 0)
		unlockOther()
		if !ok {
			t.Error("another ID had to wait")
		}

		began := time.Now()
		time.AfterFunc(time.Minute, unlockFirst)
		unlockThird, ok := locks.Lock(1, time.Hour)
		unlockThird()
		if !ok || time.Since(began) != time.Minute || len(locks.last) != 0 {
			t.Errorf("the third went after %v (ok: %v), leaving %d entries", time.Since(began), ok, len(locks.last))
		}
	})
}

func TestUnlockingTwiceDoesNotReleaseTheNextHolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var locks Locks
		unlockFirst, _ := locks.Lock(1, 0)
		unlockFirst()
		unlockSecond, _ := locks.Lock(1, 0)
		defer unlockSecond()
		unlockFirst()
		if _, ok := locks.Lock(1, time.Second); ok {
			t.Error("the third caller got the lock while the second held it")
		}
	})
}
