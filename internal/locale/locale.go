// Package locale holds every text that a player reads, in English and Korean.
//
// The two stand side by side in one value, so a text that is misspelt or lacks
// a language does not compile. The Korean is model-written. It is in the polite
// 해요 style, and puts 님 after a mention, so that no particle depends on a name.
package locale

import (
	"fmt"
	"strings"
)

// A Language is one that Recess speaks. Its value is stored.
type Language string

// The languages.
const (
	English Language = "en"
	Korean  Language = "ko"
)

// Languages lists them all.
func Languages() []Language { return []Language{English, Korean} }

// Name is what l calls itself.
func (l Language) Name() string { return Text{"English", "한국어"}.In(l) }

// Of returns the language for a Discord locale: English, unless it is Korean.
func Of(locale string) Language {
	if base, _, _ := strings.Cut(locale, "-"); base == string(Korean) {
		return Korean
	}
	return English
}

// A Text is a format for [fmt.Sprintf] in each language.
type Text struct{ English, Korean string }

// In returns t in a language.
func (t Text) In(language Language, args ...any) string {
	format := t.English
	if language == Korean {
		format = t.Korean
	}
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}

// A Count is a text about a number of things. Korean has no plural.
type Count struct{ one, other, ko string }

// In returns c for n things, in a language.
func (c Count) In(language Language, n int) string {
	if n == 1 {
		return Text{c.one, c.ko}.In(language, n)
	}
	return Text{c.other, c.ko}.In(language, n)
}
