package board

import "strings"

// ReadsAs reports whether the text that Discord returns for a message is the one that was sent. It compares only
// visible ASCII, since Discord may trim spaces or rewrite an emoji.
func ReadsAs(returned, sent string) bool { return visibleASCII(returned) == visibleASCII(sent) }

func visibleASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' {
			return -1
		}
		return r
	}, text)
}
