// Package render turns games into whole Discord messages, and reads back the
// custom_ids that it puts in them. It is pure: the same game gives the same message.
package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
)

// A Message has every part set, so that as an edit it replaces every part. It
// pings nobody unless [Ping] says so.
type Message = discordgo.InteractionResponseData

// A Screen draws messages in one language.
type Screen struct {
	Language locale.Language
	Bot      int64 // the user who stands for the computer
}

// Notice is a message of one text and no controls.
func (s Screen) Notice(text locale.Text) *Message { return message(lines{s.say(text)}) }

// Ping makes a new message notify a user whom it mentions.
func Ping(m *Message, user games.UserID) *Message {
	m.AllowedMentions.Users = []string{strconv.FormatInt(int64(user), 10)}
	return m
}

// Resolve lists a match's players in an edit of its board, so that a client that has
// not met them can show their names. It is not for a new message, which would ping them.
func Resolve(edit *Message, m *games.Match) *Message {
	edit.AllowedMentions.Users = nil
	for _, user := range m.Players {
		if user.IsPerson() {
			edit.AllowedMentions.Users = append(edit.AllowedMentions.Users, strconv.FormatInt(int64(user), 10))
		}
	}
	return edit
}

// Privately is a look that would have been public but for the limit on posts. It
// has no controls, since those of a public message would act on this one in its place.
func (s Screen) Privately(look *Message) *Message {
	return message(lines{look.Content, small(s.say(locale.ShownPrivately))})
}

func (s Screen) say(text locale.Text, args ...any) string { return text.In(s.Language, args...) }

func (s Screen) count(text locale.Count, n int) string { return text.In(s.Language, n) }

func (s Screen) mention(user games.UserID) string {
	switch user {
	case games.Nobody:
		return s.say(locale.OpenSeat)
	case games.Forgotten:
		return s.say(locale.FormerPlayer)
	case games.Computer:
		user = games.UserID(s.Bot)
	}
	return "<@" + strconv.FormatInt(int64(user), 10) + ">"
}

// duration gives d in the largest unit that fits it exactly, down to whole seconds.
func (s Screen) duration(d time.Duration) string {
	return s.inUnits(d, locale.Days, locale.Hours, locale.Minutes)
}

// durationLabel is duration for a button, where there is less room.
func (s Screen) durationLabel(d time.Duration) string {
	return s.inUnits(d, locale.DaysButton, locale.HoursButton, locale.MinutesButton)
}

func (s Screen) inUnits(d time.Duration, days, hours, minutes locale.Count) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return s.count(days, int(d/day))
	case d%time.Hour == 0:
		return s.count(hours, int(d/time.Hour))
	case d%time.Minute == 0:
		return s.count(minutes, int(d/time.Minute))
	}
	return s.count(locale.Seconds, int(d/time.Second))
}

// relative is a time that each reader's client keeps up to date, as "in 9 minutes".
func relative(t time.Time) string { return stamp(t, 'R') }

// stamp is a time that each reader's client words in one of Discord's styles: D for a date, f with the time too.
func stamp(t time.Time, style rune) string {
	return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":" + string(style) + ">"
}

// lines is the text of a message. Empty ones are left out.
type lines []string

func joinSome(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func dotted(parts ...string) string { return joinSome(parts, " · ") }

func spaced(parts ...string) string { return joinSome(parts, " ") }

// headline makes a heading of the line that gives a win or a draw. An ending with no result stays plain.
func headline(result games.Result, line string) string {
	if result.Counts() {
		return "## " + line
	}
	return line
}

// rank gives a place in a table, from 1. The first three have medals.
func (s Screen) rank(place int) string { return cmp.Or(medal(place), s.say(locale.Rank, place)) }

// medal returns that of a place, from 1, or nothing after the third.
func medal(place int) string { return map[int]string{1: "🥇", 2: "🥈", 3: "🥉"}[place] }

// small is a line of small print, or nothing if it has no parts.
func small(parts ...string) string {
	if line := dotted(parts...); line != "" {
		return "-# " + line
	}
	return ""
}

func codeBlock(rows []string) string { return "```\n" + strings.Join(rows, "\n") + "\n```" }

// maxContent is how many characters Discord allows in a message.
const maxContent = 2000

func fits(m *Message) bool { return utf8.RuneCountInString(m.Content) <= maxContent }

// maxRows is how many Discord allows in a message.
const maxRows = 5

// A row is one menu, or buttons: at most four, since phones wrap a fifth.
type row = []discordgo.MessageComponent

func message(text lines, rows ...row) *Message {
	m := &Message{
		Content:         joinSome(text, "\n"),
		Components:      make(row, 0, len(rows)),
		AllowedMentions: &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
	}
	for _, r := range rows {
		if len(r) > 0 {
			m.Components = append(m.Components, discordgo.ActionsRow{Components: r})
		}
	}
	return m
}

const (
	blue  = discordgo.PrimaryButton
	grey  = discordgo.SecondaryButton
	green = discordgo.SuccessButton
	red   = discordgo.DangerButton
)

func button(style discordgo.ButtonStyle, label string, control Control) discordgo.Button {
	return discordgo.Button{Style: style, Label: label, CustomID: control.String()}
}

// caption is a row that only reads: a button that cannot be pressed. Discord needs a control even for that.
func caption(label string) row {
	b := button(grey, label, Control{Action: Dismiss})
	b.Disabled = true
	return row{b}
}

func menu(placeholder string, control Control, options []discordgo.SelectMenuOption) row {
	return row{discordgo.SelectMenu{Placeholder: placeholder, CustomID: control.String(), Options: options}}
}
