package gateway

import (
	"testing"
	"time"
)

func TestAHostClockThatRunsFastAgesNoInteraction(t *testing.T) {
	var ages AgeEstimator
	start := time.Now()
	for since := time.Duration(0); since < 30*24*time.Hour; since += time.Minute {
		if age := ages.Estimate(since.Milliseconds()<<22, start.Add(since+since/10_000)); age != 0 {
			t.Fatalf("after %v, a prompt interaction seems %v old", since, age)
		}
	}
}
