package bot

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestQueuesKeepTheirOrderPastOneWhoGaveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var line queues
		first, _ := line.wait(1, 0)
		if _, inOrder := line.wait(1, time.Second); inOrder {
			t.Error("the second went while the first held the turn")
		}
		other, inOrder := line.wait(2, 0)
		if other(); !inOrder {
			t.Error("another ID had to wait")
		}

		began := time.Now()
		time.AfterFunc(time.Minute, first)
		third, inOrder := line.wait(1, time.Hour)
		if third(); !inOrder || time.Since(began) != time.Minute || len(line.last) != 0 {
			t.Errorf("the third went after %v (in turn: %v), leaving %d entries", time.Since(began), inOrder, len(line.last))
		}
	})
}
