package retry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestPausesDoubleUntilTheContextEndsAndTheLastErrorIsReturned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 11*time.Second)
		defer cancel()
		var pauses []time.Duration
		policy := Policy{
			While: func(error) bool { return true }, First: time.Second, Longest: 3 * time.Second,
			Waiting: func(_ error, pause time.Duration) { pauses = append(pauses, pause) },
		}
		err := policy.Do(ctx, func() error { return io.EOF })
		if !errors.Is(err, io.EOF) || fmt.Sprint(pauses) != "[1s 2s 3s 3s 3s]" {
			t.Errorf("got %v after %v", err, pauses)
		}
	})
}

func TestAnErrorCanAskForALongerPauseOrEndTheTries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := Policy{
			While: func(err error) bool { return errors.Is(err, io.EOF) }, First: time.Second,
			AtLeast: func(error) time.Duration { return time.Minute },
		}
		began, failures := time.Now(), []error{io.EOF, io.ErrClosedPipe}
		err := policy.Do(t.Context(), func() (err error) {
			err, failures = failures[0], failures[1:]
			return err
		})
		if !errors.Is(err, io.ErrClosedPipe) || time.Since(began) != time.Minute {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}
