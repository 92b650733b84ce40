package zones

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/language"
)

// A Search finds zones for someone who can be asked which one they mean.
type Search struct {
	Language language.Tag // in which countries are named, and understood beside English and their own
	Now      time.Time
}

// A Choice is a zone to pick. It stands for all of its country's zones that keep the same time.
type Choice struct {
	Zone    *time.Location
	Country string // empty for a zone's older name
}

// Find returns the zone that typed surely means. Failing that it returns what to choose from: one list for
// a name, or one for each way to read a time of day. It returns neither if it can make nothing of the text.
func (s Search) Find(typed string) (sure *time.Location, lists [][]Choice) {
	typed = tidy(typed)
	if zone, found := exactly(typed); found {
		return zone, nil
	}
	meant := s.named(typed)
	if zone, err := theOne(meant, s.Now); err == nil && slices.ContainsFunc(meant, isPlain(typed)) {
		return zone, nil
	}
	if times := readTime(typed); times != nil {
		for _, zones := range zonesAt(times, s.Now) {
			lists = append(lists, s.choices(zones))
		}
		return nil, lists
	}
	if len(meant) == 0 {
		meant = s.guesses(typed)
	}
	if len(meant) == 0 {
		return nil, nil
	}
	return nil, [][]Choice{s.choices(meant)}
}

// namesakes are the other places that people mean by the name of a zone's city, or of a country.
var namesakes = map[string][]string{
	"cordoba": {"Europe/Madrid"}, "larioja": {"Europe/Madrid"}, "georgia": {"America/New_York"},
	"petersburg": {"Europe/Moscow"}, "sanjuan": {"America/Puerto_Rico"}, "victoria": {"America/Vancouver"},
	"samoa": {"Pacific/Apia"},
}

// named returns the zones of every city and country that is called name.
func (s Search) named(name string) []string {
	wanted := fold(name)
	if wanted == "" {
		return nil
	}
	ofCountries := zonesOf(func(c country) bool {
		return c.region.String() == countryNicknames[wanted] ||
			slices.ContainsFunc(c.names(s.Language), func(name string) bool { return fold(name) == wanted })
	})
	return slices.Concat(ofCity(wanted), ofCountries, namesakes[wanted])
}

// countryNicknames are common names of countries that neither source of names has.
var countryNicknames = map[string]string{
	"us": "US", "usa": "US", "america": "US", "unitedstatesofamerica": "US", "uae": "AE", "holland": "NL",
	"uk": "GB", "britain": "GB", "greatbritain": "GB", "england": "GB", "scotland": "GB", "wales": "GB",
}

// obscure matches the zones whose last part is more likely to mean somewhere else: a town that the
// tz database files under its state, a station in Antarctica, or a point of the compass.
var obscure = regexp.MustCompile(`/.*/|^Antarctica/|/(North|South|East|West)$`)

// isPlain returns a test of whether typed leads to a zone by no obscure name.
func isPlain(typed string) func(zone string) bool {
	return func(zone string) bool { return !obscure.MatchString(zone) || city(zone) != fold(typed) }
}

// nameParts splits "Seattle, USA", "(UTC+09:00) Seoul" and "Pacific Standard Time" into what may be names.
var nameParts = regexp.MustCompile(`(?i)[,/()]|\b(standard |daylight |summer )?time\b`)

// guesses returns the zones that typed hints at, though it is no place's whole name.
func (s Search) guesses(typed string) []string {
	if zones := s.abbreviated(typed); zones != nil {
		return zones
	}
	if zones := zonesOf(func(c country) bool { return strings.EqualFold(c.region.String(), typed) }); zones != nil {
		return zones
	}
	var zones []string
	for _, part := range nameParts.Split(typed, -1) {
		zones = append(zones, s.named(part)...)
	}
	if zones != nil {
		return zones
	}
	return zonesOf(func(c country) bool {
		return slices.ContainsFunc(c.names(s.Language), func(name string) bool { return hasWords(name, typed) })
	})
}

// abbreviated returns the zones whose time goes by those letters, such as PDT, in winter or in summer.
func (s Search) abbreviated(letters string) []string {
	return zonesWhere(func(zone *time.Location) bool {
		year := januaryAndJuly(zone, s.Now)
		return slices.ContainsFunc(year[:], func(t time.Time) bool {
			abbreviation, _ := t.Zone()
			return unicode.IsLetter(rune(abbreviation[0])) && fold(abbreviation) == fold(letters)
		})
	})
}

// hasWords reports whether part is one or more whole words of name, as Congo is of Congo (Rep.).
func hasWords(name, part string) bool {
	words := func(text string) (spaced string) {
		for word := range strings.FieldsSeq(text) {
			if folded := fold(word); folded != "" {
				spaced += " " + folded + " "
			}
		}
		return spaced
	}
	return words(part) != "" && strings.Contains(words(name), words(part))
}

// choices returns the named zones in the order of their countries' names, leaving out each that an earlier one
// stands for.
func (s Search) choices(names []string) (choices []Choice) {
	for _, zone := range loadAll(names) {
		choice := Choice{Zone: zone}
		if c, found := countryOf(zone.String()); found {
			choice.Country = c.nameIn(s.Language)
		}
		standsForIt := func(earlier Choice) bool {
			return (choice.Country == "" || choice.Country == earlier.Country) && sameTime(earlier.Zone, zone, s.Now)
		}
		if !slices.ContainsFunc(choices, standsForIt) {
			choices = append(choices, choice)
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(fold(a.Country), fold(b.Country)) })
	return choices
}
