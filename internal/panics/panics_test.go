package panics

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestAPanicBecomesAnErrorWithItsCauseAndPlace(t *testing.T) {
	err := Catch(func() error { panic("oops") })
	if !errors.Is(err, ErrPanic) || !strings.Contains(err.Error(), "oops") || !strings.Contains(err.Error(), "panics_test.go") {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorPassesThrough(t *testing.T) {
	if err := Catch(func() error { return io.EOF }); !errors.Is(err, io.EOF) || errors.Is(err, ErrPanic) {
		t.Errorf("got %v", err)
	}
}
