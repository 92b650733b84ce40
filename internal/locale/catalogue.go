package locale

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

//go:embed catalogues/*.toml
var files embed.FS

const (
	// endOfHead is the line after the entries that every start needs in every language.
	endOfHead = "# End of the head."
	// extends is the entry, in its head, by which a catalogue names another that it holds only the differences from.
	extends = "Extends"
)

var formats = map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal}

// A catalogue is one language's file. Each of its parts is read when it is first needed.
// A file that cannot be read counts as empty, so that play goes on in English; the tests refuse one.
type catalogue struct {
	language    Language
	tag         language.Tag
	head, whole func() entries
	printer     func() *message.Printer
}

// entries are those of a catalogue, by ID.
type entries map[string]*i18n.Message

var catalogues = func() map[Language]*catalogue {
	all := map[Language]*catalogue{}
	paths, _ := fs.Glob(files, "catalogues/*.toml") // the pattern is sound
	for _, path := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(path, "catalogues/"), ".toml")
		c := &catalogue{language: Language(name), tag: language.Make(name)}
		if name == "no" {
			c.tag = language.Make("nb") // CLDR has number formats only for Bokmål
		}
		c.head, c.whole = c.readOnce(endOfHead), c.readOnce("")
		c.printer = sync.OnceValue(func() *message.Printer { return message.NewPrinter(c.tag) })
		all[c.language] = c
	}
	return all
}()

// Languages lists them all, in the order of their codes.
func Languages() []Language { return slices.Sorted(maps.Keys(catalogues)) }

// Of returns the language of a Discord locale, or of a stored match: English, unless it has a catalogue.
func Of(locale string) Language { return catalogueOf(Language(locale)).language }

func catalogueOf(l Language) *catalogue {
	base, _, _ := strings.Cut(string(l), "-")
	for _, candidate := range []Language{l, Language(base)} {
		if c := catalogues[candidate]; c != nil {
			return c
		}
	}
	return catalogues[English]
}

// read returns the entries of c's file, up to a line that says last.
func (c *catalogue) read(last string) (entries, error) {
	path := "catalogues/" + string(c.language) + ".toml"
	source, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if last != "" {
		source, _, _ = bytes.Cut(source, []byte(last))
	}
	parsed, err := i18n.ParseMessageFileBytes(source, path, formats)
	if err != nil {
		return nil, err
	}
	found := entries{}
	for _, entry := range parsed.Messages {
		found[entry.ID] = entry
	}
	return found, nil
}

func (c *catalogue) readOnce(last string) func() entries {
	return sync.OnceValue(func() entries {
		found, _ := c.read(last)
		return found
	})
}

// fallback returns the catalogue that has whatever c lacks, or nil if c is the English.
func (c *catalogue) fallback() *catalogue {
	switch parent := c.head()[extends]; {
	case c.language == English:
		return nil
	case parent != nil:
		return catalogueOf(Language(parent.Other))
	}
	return catalogues[English]
}

// find returns an entry, and the catalogue that has it. One that none has says its own ID.
func (c *catalogue) find(id string) (*i18n.Message, *catalogue) {
	for from := c; from != nil; from = from.fallback() {
		if entry := from.whole()[id]; entry != nil {
			return entry, from
		}
	}
	return &i18n.Message{Other: id}, c
}

// fromHead is find for an entry of the head. It returns nothing for one that none has.
func (c *catalogue) fromHead(id string) string {
	for ; c != nil; c = c.fallback() {
		if entry := c.head()[id]; entry != nil {
			return entry.Other
		}
	}
	return ""
}

// form and fill do what go-i18n's Localizer would, and a test holds them to it. The Localizer runs
// text/template for each text, which is several times slower and costs the idle bot over 2 MiB.

// form returns the plural form of an entry for n things.
func (c *catalogue) form(entry *i18n.Message, n int) string {
	forms := [...]string{plural.Other: entry.Other, plural.Zero: entry.Zero, plural.One: entry.One, plural.Two: entry.Two, plural.Few: entry.Few, plural.Many: entry.Many}
	return cmp.Or(forms[plural.Cardinal.MatchPlural(c.tag, max(n, -n), 0, 0, 0, 0)], entry.Other)
}

// fill puts values in place of the arguments of those names. It makes one pass, so a value is never taken for an argument.
func (c *catalogue) fill(form string, names []string, values []any) string {
	var filled strings.Builder
	for {
		before, rest, opened := strings.Cut(form, "{{.")
		name, after, closed := strings.Cut(rest, "}}")
		if filled.WriteString(before); !opened || !closed {
			return filled.String()
		}
		if i := slices.Index(names, name); i >= 0 && i < len(values) {
			filled.WriteString(c.format(values[i]))
		} else {
			filled.WriteString("<no value>")
		}
		form = after
	}
}

// format writes an argument. A fraction has one decimal.
func (c *catalogue) format(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int:
		if value < 1000 {
			return strconv.Itoa(value) // every language here writes these alike
		}
		return c.printer().Sprint(number.Decimal(value))
	case float64:
		return c.printer().Sprint(number.Decimal(value, number.Scale(1)))
	}
	return fmt.Sprint(value)
}
