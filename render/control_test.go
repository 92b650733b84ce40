package render_test

import (
	"testing"

	. "recess/render"
	baseballscreens "recess/render/baseball"
	playerscreens "recess/render/player"
	tictactoescreens "recess/render/tictactoe"
)

// Buttons with these IDs are in people's channels, so they must keep their meaning.
var posted = map[string]Control{
	"cell:1585881584450404354:5:2": {tictactoescreens.Cell, 1585881584450404354, 5, 2, 0},

	"cancel:1:0:0": {Cancel, 1, 0, 0, 0}, "rematch:1:0:0": {Rematch, 1, 0, 0, 0},
	"computer:1:0:0": {Computer, 1, 0, 0, 0},
	"history:1:0:0":  {tictactoescreens.History, 1, 0, 0, 0}, "back:1:0:0": {Back, 1, 0, 0, 0}, "rollback:1:0:4": {tictactoescreens.RollBack, 1, 0, 4, 0},
	"allow:1:2:4": {tictactoescreens.Allow, 1, 2, 4, 0}, "decline:1:2:0": {tictactoescreens.Decline, 1, 2, 0, 0}, "replay:1:0:0": {tictactoescreens.Replay, 1, 0, 0, 0},
	"start:1:0:0": {tictactoescreens.Start, 1, 0, 0, 0}, "previous:1:1:0": {tictactoescreens.Previous, 1, 1, 0, 0}, "next:1:3:0": {tictactoescreens.Next, 1, 3, 0, 0},
	"end:1:5:0": {tictactoescreens.End, 1, 5, 0, 0}, "jump:1:0:0": {tictactoescreens.Jump, 1, 0, 0, 0}, "new:0:3:0": {baseballscreens.NewGame, 0, 3, 0, 0},
	"guess:1:3:2":  {baseballscreens.Guess, 1, 3, 2, 0},
	"review:1:0:0": {baseballscreens.Review, 1, 0, 0, 0}, "secret:1:3:0": {baseballscreens.Secret, 1, 3, 0, 0},
	"throw:1:3:0": {baseballscreens.Throw, 1, 3, 0, 0}, "own:1:0:0": {baseballscreens.OwnSecret, 1, 0, 0, 0}, "daily:0:20812:0": {baseballscreens.DailyGuess, 0, 20812, 0, 0},
	"day:0:20812:0": {baseballscreens.DailyShow, 0, 20812, 0, 0}, "share:1:0:0": {baseballscreens.Share, 1, 0, 0, 0}, "rank:0:0:0": {playerscreens.Rank, 0, 0, 0, 0},
	"forget:0:0:0": {playerscreens.Forget, 0, 0, 0, 0}, "keep:0:0:0": {playerscreens.Keep, 0, 0, 0, 0},
}

func TestPostedButtonsKeepTheirMeaning(t *testing.T) {
	for id, want := range posted {
		if got, err := ParseControl(id); err != nil || got != want || want.String() != id {
			t.Errorf("%s: got %+v, %v", id, got, err)
		}
	}
}

func FuzzParseControl(f *testing.F) {
	for id := range posted {
		f.Add(id)
	}
	f.Add("cell:1:2:3:4")
	f.Add(":-1:+2:99999999999999999999")
	f.Fuzz(func(t *testing.T, id string) {
		control, err := ParseControl(id)
		if again, _ := ParseControl(control.String()); err == nil && again != control {
			t.Errorf("%q is read as %+v, which is written as %q", id, control, control)
		}
	})
}
