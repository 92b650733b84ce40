package bot

import (
	"strings"
	"testing"
)

func TestAHandlerGetsBackTheIDThatItGaveAForm(t *testing.T) {
	for _, id := range []string{"guess:1:2:3", "a~b", "a~7", strings.Repeat("x", maxCustomID)} {
		opened := withOpeningID(&Message{CustomID: id}, 1<<62).CustomID
		if got := withoutOpeningID(opened); got != id || len(opened) > maxCustomID {
			t.Errorf("%q was opened as %q, and came back as %q", id, opened, got)
		}
	}
}
