package bot

import "strings"

// Phones are reported to cache a form by its custom_id, and to show what it held the first time. So the bot
// gives each opening an ID of its own: the handler's, then openingMark, then the ID of the click that opened it.
// It takes that off again when the form is submitted, so a Handler sees only its own ID.
const (
	openingMark = "~"
	maxCustomID = 100
)

// withOpeningID returns a copy of form with an ID of its own. It leaves alone an ID that has no room for more.
func withOpeningID(form *Message, click int64) *Message {
	own := *form
	if id := form.CustomID + openingMark + formatID(click); len(id) <= maxCustomID {
		own.CustomID = id
	}
	return &own
}

// withoutOpeningID undoes withOpeningID. A form that an earlier release opened has nothing to undo.
func withoutOpeningID(customID string) string {
	i := strings.LastIndex(customID, openingMark)
	if i < 0 || parseID(customID[i+len(openingMark):]) == 0 {
		return customID
	}
	return customID[:i]
}
