package locale

import (
	"bufio"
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
	language Language
	head     func() map[string]string
	whole    func() whole
	printer  func() *message.Printer
}

var catalogues = func() map[Language]*catalogue {
	all := map[Language]*catalogue{}
	paths, _ := fs.Glob(files, "catalogues/*.toml") // the pattern is sound
	for _, path := range paths {
		c := &catalogue{language: Language(strings.TrimSuffix(strings.TrimPrefix(path, "catalogues/"), ".toml"))}
		c.head, c.whole = sync.OnceValue(c.readHead), sync.OnceValue(c.load)
		c.printer = sync.OnceValue(func() *message.Printer { return message.NewPrinter(c.tag()) })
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

// tag is CLDR's name for c's language. That has no number formats for Discord's "no", only for Bokmål.
func (c *catalogue) tag() language.Tag {
	if c.language == "no" {
		return language.Make("nb")
	}
	return language.Make(string(c.language))
}

// read returns the entries of c's file, up to a line that says last.
func (c *catalogue) read(last string) ([]*i18n.Message, error) {
	path := "catalogues/" + string(c.language) + ".toml"
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var source []byte
	for lines := bufio.NewScanner(file); lines.Scan() && (last == "" || lines.Text() != last); {
		source = append(append(source, lines.Bytes()...), '\n')
	}
	parsed, err := i18n.ParseMessageFileBytes(source, path, formats)
	if err != nil {
		return nil, err
	}
	return parsed.Messages, nil
}

func (c *catalogue) readHead() map[string]string {
	entries, _ := c.read(endOfHead)
	return byID(entries)
}

// whole is all of a catalogue. Most entries need no filling in, and so no localizer.
type whole struct {
	*i18n.Localizer
	plain map[string]string
}

func (c *catalogue) load() whole {
	entries, _ := c.read("")
	bundle := i18n.NewBundle(c.tag())
	_ = bundle.AddMessages(c.tag(), entries...) // it fails only for a language that CLDR does not know
	return whole{i18n.NewLocalizer(bundle), byID(entries)}
}

func byID(entries []*i18n.Message) map[string]string {
	texts := map[string]string{}
	for _, entry := range entries {
		texts[entry.ID] = entry.Other
	}
	return texts
}

// fallback returns the catalogue that has whatever c lacks, or nil if c is the English.
func (c *catalogue) fallback() *catalogue {
	if c.language == English {
		return nil
	}
	return catalogueOf(Language(c.head()[extends]))
}

func (c *catalogue) fromHead(id string) string {
	for ; c != nil; c = c.fallback() {
		if found := c.head()[id]; found != "" {
			return found
		}
	}
	return ""
}

// find returns an entry with its arguments filled in, or else its ID. count is an int, or nil if the entry has no plural.
func (c *catalogue) find(id string, arguments map[string]string, count any) string {
	for ; c != nil; c = c.fallback() {
		found := c.whole().plain[id]
		if found != "" && arguments != nil {
			// It gives an error and a text too if it had to make do with the form "other".
			found, _ = c.whole().Localize(&i18n.LocalizeConfig{MessageID: id, TemplateData: arguments, PluralCount: count})
		}
		if found != "" {
			return found
		}
	}
	return id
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
