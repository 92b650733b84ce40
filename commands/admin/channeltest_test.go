package admin_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func morePage(tb *Table) Message { return tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "More")) }

// awaitReport waits for the report of a Test that Cho has just started, and returns its lines.
func awaitReport(tb *Table, since time.Time) []string {
	tb.T.Helper()
	var report Message
	tb.Within(10*time.Second-time.Since(since), "the report comes", func() bool {
		for _, m := range tb.Messages(tb.Here, tb.Cho) {
			if strings.HasPrefix(m.Content, "✅") || strings.HasPrefix(m.Content, "❌") {
				report = m
			}
		}
		return report.ID != ""
	})
	Want(tb, "the report is private", report.Private, true)
	return strings.Split(report.Content, "\n")
}

// marks gives the first character of each line, as in ✅❌✅.
func marks(lines []string) (all string) {
	for _, line := range lines {
		all += string([]rune(line)[0])
	}
	return all
}

// trouble gives trouble to the requests whose method and path match a pattern.
func trouble(tb *Table, pattern string, with Trouble) {
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		hit := regexp.MustCompile(pattern).MatchString(r.Method + " " + r.URL.Path)
		if hit {
			with(w, r)
		}
		return hit
	})
}

func TestTestTakesEveryStepAndLeavesNothingBehind(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		page := morePage(tb)
		pressed := tb.Press(tb.Cho, page, "Test")
		tb.Says(tb.Posted(pressed), tb.Cho.Mention()+" is testing")
		Want(tb, "pings by the post", len(pressed.Pinged), 0)
		Want(tb, "the report", marks(awaitReport(tb, time.Now())), "✅✅✅✅✅✅✅")
		Want(tb, "messages that others see", len(tb.Messages(tb.Here, tb.Ana)), 0)
		Want(tb, "the card", tb.Message(page.ID).Content, page.Content)

		tb.Redeliver(pressed)
		time.Sleep(10 * time.Second)
		Want(tb, "outcomes in the log", strings.Count(tb.Log.String(), "an admin's Test has"), 1)
		tb.Says(Message{Content: tb.Log.String()}, "Test has passed")
	})
}

func TestTestEditsTwiceAndPingsTheAdminAlone(t *testing.T) {
	t.Parallel()
	var seen []string
	observe := func(m Message, deleted bool) {
		if !m.Private && !deleted {
			seen = append(seen, regexp.MustCompile(`\d/3`).FindString(m.Content)+strings.Join(m.Pinged, " "))
		}
	}
	InFakeTime(t, fakediscord.Options{Observe: observe}, func(tb *Table) {
		tb.Start()
		tb.Press(tb.Cho, morePage(tb), "Test")
		awaitReport(tb, time.Now())
		Want(tb, "what the channel saw", strings.Join(seen, ", "), "1/3, 2/3, 3/3, "+tb.Cho.ID)
	})
}

func TestEachLineOfTestCanFail(t *testing.T) {
	t.Parallel()
	refuse := func(status int, code string) Trouble { return Status(status, `{"code":`+code+`}`) }
	altered := Status(http.StatusOK, `{"id":"1","content":"something else"}`)
	for name, test := range map[string]struct {
		requests string
		trouble  Trouble
		marks    string
		says     []string
		left     int // messages that could not be deleted
	}{
		"post":     {"/callback", refuse(400, "200000"), "❌❌❌❌❌❌✅", []string{"200000", "would not appear", "AutoMod", "Not tried"}, 0},
		"too late": {"/callback", refuse(404, "10062"), "❌❌❌❌❌❌✅", []string{"10062", "Send this line"}, 0},
		"read":     {"GET .*/webhooks/", refuse(403, "50013"), "✅❌✅✅✅✅✅", []string{"50013", "go unnoticed"}, 0},
		"token":    {"PATCH .*/webhooks/", refuse(401, "50027"), "✅✅❌✅✅✅✅", []string{"50027", "fall behind", "whoever hosts"}, 0},
		"channel":  {"PATCH .*/channels/", NoAccess, "✅✅✅❌✅✅✅", []string{"50001", "would not close", "View Channel"}, 0},
		"thread":   {"PATCH .*/channels/", refuse(403, "160005"), "✅✅✅❌✅✅✅", []string{"160005", "unlock"}, 0},
		"unknown":  {"PATCH .*/channels/", refuse(404, "10008"), "✅✅✅❌✅✅✅", []string{"10008", "another bot"}, 0},
		"ping":     {"POST .*/webhooks/", refuse(403, "50013"), "✅✅✅✅❌✅✅", []string{"50013", "turn reminder"}, 0},
		"delete":   {"DELETE .*/webhooks/", refuse(403, "50013"), "✅✅✅✅✅❌✅", []string{"50013", "would stay"}, 0},
		"any way":  {"DELETE ", refuse(403, "50013"), "✅✅✅✅✅❌✅", []string{"50013"}, 2},
		"stuck":    {`DELETE .*/webhooks/.*/\d+$`, Silence, "✅✅✅✅✅❌✅", []string{"would stay"}, 1},
		"name":     {"/members/", refuse(404, "10004"), "✅✅✅✅✅✅❌", []string{"10004", "lack names", "invite link"}, 0},
		"outage":   {"PATCH ", Unavailable, "✅✅❌❌✅✅✅", []string{"HTTP 503", "test again"}, 0},
		"silence":  {"PATCH .*/channels/|POST .*/webhooks/|/members/", Silence, "✅✅✅❌❌✅❌", []string{"not answering"}, 0},
		"new text": {"GET .*/webhooks/", altered, "", []string{"changed its text"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				page := morePage(tb)
				trouble(tb, test.requests, test.trouble)
				button, _ := Control(page, "Test")
				pressed := time.Now()
				_, _ = tb.Click(tb.Cho, page, button) // it fails where the post does
				report := awaitReport(tb, pressed)
				if test.marks != "" {
					Want(tb, "the report", marks(report), test.marks)
				}
				tb.Says(Message{Content: strings.Join(report, "\n")}, test.says...)
				Want(tb, "messages left", len(tb.Messages(tb.Here, tb.Ana)), test.left)
				tb.Says(Message{Content: tb.Log.String()}, "an admin's Test has failed", "channel="+tb.Here.ID)
			})
		})
	}
}

func TestTestNoticesThatItsPostWasHidden(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Here.Hushed = true
		tb.Press(tb.Cho, morePage(tb), "Test")
		report := awaitReport(tb, time.Now())
		Want(tb, "the report", marks(report), "❌❌❌❌❌✅✅")
		tb.Says(Message{Content: report[0]}, "AutoMod")
	})
}

func TestTestWaitsForAReplyThatDiscordIsSlowToTake(t *testing.T) {
	t.Parallel()
	slowly := func(r fakediscord.InlineResponse) {
		time.Sleep(1200 * time.Millisecond)
		r.Apply()
	}
	InFakeTime(t, fakediscord.Options{Inline: slowly}, func(tb *Table) {
		tb.Start()
		tb.Press(tb.Cho, morePage(tb), "Test")
		Want(tb, "the report", marks(awaitReport(tb, time.Now())), "✅✅✅✅✅✅✅")
	}, ByHTTP)
}

func TestASlowDiscordIsLeftWithNoPing(t *testing.T) {
	t.Parallel()
	InFakeTime(t, fakediscord.Options{Latency: 1150 * time.Millisecond}, func(tb *Table) {
		tb.Start()
		page := morePage(tb)
		time.Sleep(2 * time.Second) // until the bot has heard that Discord took the page
		pressed := time.Now()
		tb.Press(tb.Cho, page, "Test")
		tb.Says(Message{Content: awaitReport(tb, pressed)[4]}, "❌", "test again")
		Want(tb, "messages left", len(tb.Messages(tb.Here, tb.Ana)), 0)
	})
}

func TestTestIsForManagersAndCountsAsAPost(t *testing.T) {
	At(t, func(tb *Table) {
		page := morePage(tb)
		demoted := tb.Cho
		demoted.Manager = false
		tb.Whispered(tb.Press(demoted, page, "Test"), "Manage Server")
		for range 10 {
			tb.Posted(tb.Press(tb.Cho, page, "Test"))
		}
		tb.Whispered(tb.Press(tb.Cho, page, "Test"), "minute")
	})
}
