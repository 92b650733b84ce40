package admin

import (
	"strconv"
	"time"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// TestPost is the public message of Test in /settings, after some edits. It has each kind of
// text that a board has, so that reading it back shows whether Discord would alter a board.
func (s Screen) TestPost(admin games.UserID, edits int, now time.Time) *render.Message {
	return render.Compose(render.Lines{
		"### 🧪 " + s.Say(locale.TestButton),
		s.Say(locale.TestPost, s.Mention(admin)),
		render.Small("`"+strconv.Itoa(1+edits)+"/3`", render.Relative(now)),
	})
}

// TestPing is the follow-up of Test, which stands for a reminder.
func (s Screen) TestPing(admin games.UserID) *render.Message {
	return render.Ping(render.Compose(render.Lines{s.Say(locale.TestPing, s.Mention(admin))}), admin)
}

// A TestLine is the outcome of one step of Test.
type TestLine struct {
	Step   locale.Text
	Failed bool

	// The rest is for a step that has failed.
	Code    int         // Discord's own, or 0
	Status  int         // of HTTP, or 0
	Noticed locale.Text // what players would notice; none if the step was not tried
	Cure    locale.Text
}

// TestReport has one line for each step.
func (s Screen) TestReport(steps []TestLine) *render.Message {
	var text render.Lines
	for _, step := range steps {
		text = append(text, s.testLine(step))
	}
	return render.Compose(text)
}

func (s Screen) testLine(line TestLine) string {
	if !line.Failed {
		return "✅ " + s.Say(line.Step)
	}
	var code, noticed string
	switch {
	case line.Code != 0:
		code = "`" + strconv.Itoa(line.Code) + "`"
	case line.Status != 0:
		code = "`HTTP " + strconv.Itoa(line.Status) + "`"
	}
	if line.Noticed != (locale.Text{}) {
		noticed = s.Say(line.Noticed)
	}
	return render.Dotted("❌ **"+s.Say(line.Step)+"**", code, render.Spaced(noticed, s.Say(line.Cure)))
}
