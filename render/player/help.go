package player

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"recess/internal/locale"
	"recess/render"
)

// A Host is what /help needs to know about the running bot.
type Host struct {
	Turn       time.Duration
	Quiet      bool                    // the server has reminders off
	PrivacyURL string                  // or empty
	CommandID  func(name string) int64 // 0 if it is not known
}

// maxAddress is the longest privacy link that every page has room for.
const maxAddress = 408

var (
	helpPages = []struct {
		label, text    locale.Text
		clock, privacy bool
	}{
		{label: locale.OverviewButton, text: locale.HelpOverview, privacy: true},
		{label: locale.TicTacToe, text: locale.HelpTicTacToe, clock: true},
		{label: locale.BaseballButton, text: locale.HelpBaseball},
		{label: locale.DuelButton, text: locale.HelpDuel, clock: true},
		{label: locale.DailyButton, text: locale.HelpDaily},
		{label: locale.RecordsButton, text: locale.HelpRecords, privacy: true},
		{label: locale.RaceButton, text: locale.HelpRace},
	}
	// helpRows lays out the buttons. A page keeps its number, since that stands in posted ones.
	helpRows = [][]int{{0, 1}, {2, 3, 6}, {4, 5}}

	commandInHelp = regexp.MustCompile(`\{[a-z-]+\}`)
	// webAddress matches one that can stand in a message as a link and as nothing else.
	webAddress = regexp.MustCompile(`^https?://[^\s<>]+$`)
)

// Help is one page of the manual, from 0, with buttons for the others.
func (s Screen) Help(number int, host Host) *render.Message {
	number = min(max(number, 0), len(helpPages)-1)
	page := helpPages[number]
	text := render.Lines{commandInHelp.ReplaceAllStringFunc(s.Say(page.text), func(braced string) string {
		name := strings.Trim(braced, "{}")
		if id := host.CommandID(name); id != 0 {
			return fmt.Sprintf("</%s:%d>", name, id)
		}
		return "`/" + name + "`"
	})}
	if page.clock {
		clock := locale.HelpClock
		if host.Quiet {
			clock = locale.HelpQuietClock
		}
		text = append(text, s.Say(clock, s.Duration(host.Turn)))
	}
	if page.privacy && len(host.PrivacyURL) <= maxAddress && webAddress.MatchString(host.PrivacyURL) {
		text = append(text, s.Say(locale.PrivacyPolicy, host.PrivacyURL))
	}
	rows := make([]render.Row, len(helpRows))
	for i, pages := range helpRows {
		for _, other := range pages {
			b := render.Button(render.Grey, s.Say(helpPages[other].label), render.Control{Action: HelpPage, Arg: other})
			b.Disabled = other == number
			rows[i] = append(rows[i], b)
		}
	}
	return render.Compose(text, rows...)
}
