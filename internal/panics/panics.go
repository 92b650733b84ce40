// Package panics is the one place where Recess recovers from a panic. One bad
// match or one bad reply must not end the process that serves all the others.
package panics

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// ErrPanic is wrapped by every error that stands for a panic.
var ErrPanic = errors.New("panic")

// Catch runs job and returns its error. If job panics, the error wraps
// [ErrPanic] and holds the cause and the stack.
func Catch(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	return job()
}
