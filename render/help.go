package render

import (
	"regexp"

	"recess/internal/locale"
)

// webAddress matches one that can stand in a message as a link and as nothing else.
var webAddress = regexp.MustCompile(`^https?://[^\s<>]{1,400}$`)

// Help explains the games. It links to the privacy policy, if there is one.
func (s Screen) Help(privacyURL string) *Message {
	text := lines{s.say(locale.Help)}
	if webAddress.MatchString(privacyURL) {
		text = append(text, s.say(locale.PrivacyPolicy, privacyURL))
	}
	return message(text)
}
