package play

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"recess/games"
)

// ask has each of users in turn ask for a second of costly work. It returns whose was done, in order, how many were refused, and the most that ran at once.
func ask(t *testing.T, users ...games.UserID) (done []games.UserID, refused, atOnce int) {
	synctest.Test(t, func(t *testing.T) {
		var (
			limiter cpuLimiter
			mu      sync.Mutex
			running atomic.Int64
			asking  sync.WaitGroup
		)
		for _, user := range users {
			asking.Go(func() {
				err := limiter.run(t.Context(), user, func() {
					mu.Lock()
					done, atOnce = append(done, user), max(atOnce, int(running.Add(1)))
					mu.Unlock()
					time.Sleep(time.Second)
					running.Add(-1)
				})
				if errors.Is(err, errHurried) {
					refused++
				}
			})
			synctest.Wait()
		}
		asking.Wait()
		if len(limiter.queues) > 0 {
			t.Error("a user's queue is kept after their work")
		}
	})
	return done, refused, atOnce
}

func TestOneUsersCostlyWorkIsBoundedAndKeepsNobodyWaitingLong(t *testing.T) {
	done, refused, _ := ask(t, append(slices.Repeat([]games.UserID{1}, 10), 2)...)
	if !slices.Equal(done, []games.UserID{1, 2, 1, 1, 1}) || refused != 6 {
		t.Errorf("done: %v; refused: %d", done, refused)
	}
}

func TestEveryonesCostlyWorkLeavesHalfTheCoresFree(t *testing.T) {
	crowd := make([]games.UserID, 200)
	for i := range crowd {
		crowd[i] = games.UserID(i + 1)
	}
	if done, refused, atOnce := ask(t, crowd...); len(done) != maxCostly || refused != 200-maxCostly || atOnce != max(runtime.GOMAXPROCS(0)/2, 1) {
		t.Errorf("%d done, %d refused, %d at once", len(done), refused, atOnce)
	}
}
