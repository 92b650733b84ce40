// Package locale has every text that a player reads, in each of Discord's languages.
//
// The words are in the folder catalogues, one go-i18n file to a language. The code
// knows them by the values declared here, so a misspelt one does not compile, and
// a test holds those values to the English catalogue.
package locale

import (
	"strings"
	"time"

	"golang.org/x/text/number"
)

// A Language is one that Recess speaks. Its value is Discord's name for the locale,
// and that of its catalogue. It is stored, and any other value is read as [Of] reads it.
type Language string

// The languages that the code itself knows of.
const (
	English Language = "en-US" // the source, which stands in for whatever another lacks
	Korean  Language = "ko"    // the only other that commands have names in
)

// A Text is an entry of the catalogues, with the names of its arguments.
type Text struct{ id, arguments string }

func text(id string, arguments ...string) Text { return Text{id, strings.Join(arguments, " ")} }

// In returns t in a language, with a value for each of its arguments in the order
// that they are declared. Numbers are written in the language's own way.
func (t Text) In(language Language, values ...any) string {
	c := catalogueOf(language)
	entry, _ := c.find(t.id)
	return c.fill(entry.Other, strings.Fields(t.arguments), values)
}

// A Count is a text about a number of things, whose one argument is n.
type Count struct{ id string }

// In returns c for n things, in the plural form that the language has for n.
func (c Count) In(language Language, n int) string {
	own := catalogueOf(language)
	entry, from := own.find(c.id)
	return own.fill(from.form(entry, n), []string{"n"}, []any{n})
}

// A Term is a command or an option. Its Name is the one that interactions carry. Only
// Korean has another, so that a command can be passed on in a server of many languages.
type Term struct {
	Name, Korean string
	About        Text
}

// Everywhere returns t in every language, without loading any of them whole. It must be an entry of the head.
func (t Text) Everywhere() map[Language]string {
	all := map[Language]string{}
	for language, c := range catalogues {
		if said := c.fromHead(t.id); said != "" {
			all[language] = said
		}
	}
	return all
}

// Name is what l calls itself.
func (l Language) Name() string { return catalogueOf(l).fromHead(LanguageName.id) }

// Number writes n with the language's own separator between thousands.
func (l Language) Number(n int) string { return catalogueOf(l).format(n) }

// Seconds writes a time under a minute as a stopwatch does, such as 05.250, with the language's own decimal mark.
func (l Language) Seconds(d time.Duration) string {
	seconds := d.Truncate(time.Millisecond).Seconds()
	return catalogueOf(l).printer().Sprint(number.Decimal(seconds, number.MinIntegerDigits(2), number.Scale(3)))
}

// Date writes the day and month of t.
func (l Language) Date(t time.Time) string {
	months := strings.Split(Months.In(l), ",")
	return Date.In(l, t.Day(), strings.TrimSpace(months[(int(t.Month())-1)%len(months)]))
}

// AnyOf writes a list of one or more alternatives.
func (l Language) AnyOf(items []string) string {
	list := items[0]
	for i, item := range items[1:] {
		if i == len(items)-2 {
			return ListOr.In(l, list, item)
		}
		list = ListNext.In(l, list, item)
	}
	return list
}
