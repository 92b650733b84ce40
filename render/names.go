package render

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"recess/games"
)

// maxName is Discord's own limit on a name, in characters.
const maxName = 32

// Names gives what some users are called.
type Names map[games.UserID]string

// Name gives a user by name, as plain text, or else as a mention.
func (s Screen) Name(user games.UserID, names Names) string {
	if text := PlainText(names[user]); text != "" {
		return text
	}
	return s.Mention(user)
}

// PlainText makes a name mean nothing to Discord: no markdown, link, emoji code
// or mention, and no effect on the order of the line around it. It is empty if
// the name has nothing to see.
func PlainText(name string) string {
	const (
		isolate, endIsolate = "\u2068", "\u2069"
		wordJoiner          = "\u2060"
	)
	var (
		text                 strings.Builder
		visible, rightToLeft bool
	)
	letters := []rune(strings.Join(strings.Fields(name), " "))
	for _, r := range letters[:min(len(letters), maxName)] {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			continue
		}
		if r < unicode.MaxASCII && unicode.In(r, unicode.P, unicode.S) {
			text.WriteByte('\\')
		}
		text.WriteRune(r)
		if r == '@' {
			text.WriteString(wordJoiner) // Discord finds @everyone even behind a backslash
		}
		visible = visible || isVisible(r)
		properties, _ := bidi.LookupRune(r)
		class := properties.Class()
		rightToLeft = rightToLeft || class == bidi.R || class == bidi.AL || class == bidi.AN
	}
	switch {
	case !visible:
		return ""
	case rightToLeft:
		return isolate + text.String() + endIsolate
	}
	return text.String()
}

// isVisible reports whether r shows anything by itself. A mark, such as a variation selector, needs a letter to sit on.
func isVisible(r rune) bool {
	const blankSymbols = "\u2800\U0001D159" // Braille's blank and music's null notehead
	blank := unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point)
	return !blank && !strings.ContainsRune(blankSymbols, r)
}
