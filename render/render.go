// Package render has what all screens share, and reads back the custom_ids in them. The packages
// below it turn each game into whole Discord messages. It is pure: the same game gives the same message.
//
// Messages keep a shape, on which players and screen readers rely:
//
//   - A tic-tac-toe grid is the first three rows, or four, labelled by number or X and O. It has at most four lines
//     of text over it, and one row of controls under it, in which Cancel or Resign is second.
//   - A result is one heading that starts with 🏆 and names the winner first, or with 🤝.
//   - The answer to a guess opens with its call in words. An inning is a code span, with its pegs on the same line.
//   - A champion is the first mention after 👑, and a podium has 🥇. A list that is cut says how many more there are.
//   - A Review opens with Skill and then Luck. Each key of Notes has one digit in its label.
//   - Each line of Test's report starts with ✅ or ❌.
//   - A question before something that cannot be undone is private, and has one button with Yes.
//   - No meaning rests on colour alone, and a row has at most four buttons, since phones wrap a fifth.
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

// A Listing is a game as the records name it.
type Listing struct {
	Game  games.Game
	Title locale.Text
}

// Notice is a message of one text and no controls.
func (s Screen) Notice(text locale.Text) *Message { return Compose(Lines{s.Say(text)}) }

// Ping makes a new message notify a user whom it mentions.
func Ping(m *Message, user games.UserID) *Message {
	m.AllowedMentions.Users = []string{strconv.FormatInt(int64(user), 10)}
	return m
}

// Resolve lists the players whom an edit of m's board mentions, so that a client that has
// never met them can show their names. It is not for a new message, which would ping them.
func Resolve(edit *Message, m *games.Match) *Message {
	edit.AllowedMentions.Users = nil
	for _, user := range m.Players {
		if id := strconv.FormatInt(int64(user), 10); user.IsPerson() && strings.Contains(edit.Content, id) {
			edit.AllowedMentions.Users = append(edit.AllowedMentions.Users, id)
		}
	}
	return edit
}

// Privately is a look that would have been public but for the limit on posts. It
// has no controls, since those of a public message would act on this one in its place.
func (s Screen) Privately(look *Message) *Message {
	return Compose(Lines{look.Content, Small(s.Say(locale.ShownPrivately))})
}

// Say words a text in the screen's language.
func (s Screen) Say(text locale.Text, args ...any) string { return text.In(s.Language, args...) }

// Count words a number of things.
func (s Screen) Count(text locale.Count, n int) string { return text.In(s.Language, n) }

// Mention names whoever has a seat, without pinging them.
func (s Screen) Mention(user games.UserID) string {
	switch user {
	case games.Nobody:
		return s.Say(locale.OpenSeat)
	case games.Forgotten:
		return s.Say(locale.FormerPlayer)
	case games.Computer:
		user = games.UserID(s.Bot)
	}
	return "<@" + strconv.FormatInt(int64(user), 10) + ">"
}

// Duration gives d in the largest unit that fits it exactly, down to whole seconds.
func (s Screen) Duration(d time.Duration) string {
	return s.inUnits(d, locale.Days, locale.Hours, locale.Minutes)
}

// DurationLabel is duration for a button, where there is less room.
func (s Screen) DurationLabel(d time.Duration) string {
	return s.inUnits(d, locale.DaysButton, locale.HoursButton, locale.MinutesButton)
}

func (s Screen) inUnits(d time.Duration, days, hours, minutes locale.Count) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return s.Count(days, int(d/day))
	case d%time.Hour == 0:
		return s.Count(hours, int(d/time.Hour))
	case d%time.Minute == 0:
		return s.Count(minutes, int(d/time.Minute))
	}
	return s.Count(locale.Seconds, int(d/time.Second))
}

// Relative is a time that each reader's client keeps up to date, as "in 9 minutes".
func Relative(t time.Time) string { return Timestamp(t, 'R') }

// Timestamp is a time that each reader's client words in one of Discord's styles: D for a date, f with the time too.
func Timestamp(t time.Time, style rune) string {
	return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":" + string(style) + ">"
}

// Lines is the text of a message. Empty ones are left out.
type Lines []string

// JoinSome joins the parts that are not empty.
func JoinSome(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// Dotted joins the parts that are not empty, with dots between them.
func Dotted(parts ...string) string { return JoinSome(parts, " · ") }

// Spaced is Dotted with spaces.
func Spaced(parts ...string) string { return JoinSome(parts, " ") }

// Headline makes a heading of the line that gives a win or a draw. An ending with no result stays plain.
func Headline(result games.Result, line string) string {
	if result.Counts() {
		return "## " + line
	}
	return line
}

// FirstOf has a line for each of the first few entries of a list, and then says how many more it has.
func (s Screen) FirstOf(entries, most int, line func(i int) string) (text Lines) {
	for i := range min(entries, most) {
		text = append(text, line(i))
	}
	return append(text, s.AndMore(entries-most))
}

// AndMore ends a list that has been cut. It is empty if n is not positive.
func (s Screen) AndMore(n int) string {
	if n <= 0 {
		return ""
	}
	return s.Count(locale.AndMore, n)
}

// Ordinal gives a place in a table, from 1. The first three have medals.
func (s Screen) Ordinal(place int) string { return cmp.Or(Medal(place), s.Say(locale.Rank, place)) }

// Medal returns that of a place, from 1, or nothing after the third.
func Medal(place int) string { return map[int]string{1: "🥇", 2: "🥈", 3: "🥉"}[place] }

// Small is a line of small print, or nothing if it has no parts.
func Small(parts ...string) string {
	if line := Dotted(parts...); line != "" {
		return "-# " + line
	}
	return ""
}

func codeBlock(rows []string) string { return "```\n" + strings.Join(rows, "\n") + "\n```" }

// maxContent is how many characters Discord allows in a message.
const maxContent = 2000

// Fits reports whether Discord would take m's text.
func Fits(m *Message) bool { return utf8.RuneCountInString(m.Content) <= maxContent }

// MaxOptions is how many Discord allows in a menu.
const MaxOptions = 25

// MaxRows is how many Discord allows in a message.
const MaxRows = 5

// A Row is one menu, or buttons: at most four, since phones wrap a fifth.
type Row = []discordgo.MessageComponent

// Compose makes a message of some text, and of those rows that are not empty.
func Compose(text Lines, rows ...Row) *Message {
	m := &Message{
		Content:         JoinSome(text, "\n"),
		Components:      make(Row, 0, len(rows)),
		AllowedMentions: &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
	}
	for _, r := range rows {
		if len(r) > 0 {
			m.Components = append(m.Components, discordgo.ActionsRow{Components: r})
		}
	}
	return m
}

// The colours of a button.
const (
	Blue  = discordgo.PrimaryButton
	Grey  = discordgo.SecondaryButton
	Green = discordgo.SuccessButton
	Red   = discordgo.DangerButton
)

// Button makes one that is enabled.
func Button(style discordgo.ButtonStyle, label string, control Control) discordgo.Button {
	return discordgo.Button{Style: style, Label: label, CustomID: control.String()}
}

// Menu makes a row of one menu.
func Menu(placeholder string, control Control, options []discordgo.SelectMenuOption) Row {
	return Row{discordgo.SelectMenu{Placeholder: placeholder, CustomID: control.String(), Options: options}}
}
