package admin

import (
	"errors"
	"fmt"
	"strings"

	"recess/bot"
	"recess/internal/locale"
	screens "recess/render/admin"
)

// A step is one thing that Test tries. Its value is its name in the log.
type step string

const (
	stepPost          step = "post"
	stepRead          step = "read"
	stepEditByToken   step = "edit by token"
	stepEditByChannel step = "edit through the channel"
	stepPing          step = "ping"
	stepDelete        step = "delete"
	stepName          step = "look up a name"
)

// reportLines has each step in the report's order, with what players notice where it fails.
var reportLines = []struct {
	step           step
	label, noticed locale.Text
}{
	{stepPost, locale.TestStepPost, locale.WithoutPost},
	{stepRead, locale.TestStepRead, locale.WithoutRead},
	{stepEditByToken, locale.TestStepToken, locale.WithoutToken},
	{stepEditByChannel, locale.TestStepChannel, locale.WithoutChannel},
	{stepPing, locale.TestStepPing, locale.WithoutPing},
	{stepDelete, locale.TestStepDelete, locale.WithoutDelete},
	{stepName, locale.TestStepName, locale.WithoutName},
}

var cures = map[bot.Outcome]locale.Text{
	bot.Failed:       locale.CureWait,
	bot.Gone:         locale.CureAbsent,
	bot.Untaken:      locale.CureAbsent,
	bot.Private:      locale.CureFilter,
	bot.NoAccess:     locale.CureAccess,
	bot.ClosedThread: locale.CureThread,
	bot.LockedThread: locale.CureThread,
	bot.Filtered:     locale.CureFilter,
	bot.BadToken:     locale.CureHost,
	bot.Unexpected:   locale.CureHost,
}

func (t *channelTest) lines() []screens.TestLine {
	var lines []screens.TestLine
	for _, about := range reportLines {
		err := t.outcomes[about.step]
		line := screens.TestLine{Step: about.label, Failed: err != nil}
		switch {
		case errors.Is(err, errNotTried):
			line.Cure = locale.TestNotTried
		case errors.Is(err, errAltered):
			line.Noticed, line.Cure = locale.TestAltered, locale.CureHost
		case err != nil:
			line.Status, line.Code = bot.CodesOf(err)
			line.Noticed, line.Cure = about.noticed, cureFor(about.step, bot.OutcomeOf(err))
		}
		lines = append(lines, line)
	}
	return lines
}

func cureFor(s step, outcome bot.Outcome) locale.Text {
	if s == stepName && (outcome == bot.NoAccess || outcome == bot.Gone) {
		return locale.CureInvite // no permission is needed for that, only that the bot is a member
	}
	if s == stepPost && outcome == bot.Gone {
		return locale.CureHost // no message was deleted: the click itself had expired
	}
	return cures[outcome]
}

// log tells the host the outcome, since the admin may be a stranger to them.
func (t *channelTest) log() {
	var failed []string
	for _, about := range reportLines {
		if err := t.outcomes[about.step]; err != nil {
			failed = append(failed, fmt.Sprintf("%s: %v", about.step, err))
		}
	}
	log := t.r.Log.With("server", t.r.Server, "channel", t.r.In.Channel)
	if len(failed) == 0 {
		log.Info("an admin's Test has passed")
		return
	}
	log.Warn("an admin's Test has failed", "steps", strings.Join(failed, "; "))
}
