package zones

import (
	"cmp"
	"regexp"
	"slices"
	"time"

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
	Country string   // empty for a zone's older name
	Offsets []string // from UTC
}

// Find returns the zone that typed surely means. Failing that it returns what to choose from: one list for
// a name, or one for each way to read a time of day. It returns neither if it can make nothing of the text.
func (s Search) Find(typed string) (sure *time.Location, lists [][]Choice) {
	if len(typed) > maxTyped {
		return nil, nil
	}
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
		return nil, nil
	}
	return nil, [][]Choice{s.choices(meant)}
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
	return slices.Concat(ofCity(wanted), ofCountries)
}

// countryNicknames are common names of countries that neither source of names has.
var countryNicknames = map[string]string{
	"us": "US", "usa": "US", "america": "US", "unitedstatesofamerica": "US", "uae": "AE", "holland": "NL",
	"uk": "GB", "britain": "GB", "greatbritain": "GB", "england": "GB", "scotland": "GB", "wales": "GB",
}

// obscure matches the zones whose last part is more likely to mean somewhere else:
// a town that the tz database files under its state, or a station in Antarctica.
var obscure = regexp.MustCompile(`/.*/|^Antarctica/`)

// isPlain returns a test of whether typed leads to a zone by its country, or by a present name that is not obscure.
func isPlain(typed string) func(zone string) bool {
	return func(zone string) bool {
		_, isPresent := countryOf(zone)
		return city(zone) != fold(typed) || isPresent && !obscure.MatchString(zone)
	}
}

// choices returns the named zones in the order of their countries' names, leaving out each that an earlier one
// stands for.
func (s Search) choices(names []string) (choices []Choice) {
	for _, zone := range loadAll(names) {
		choice := Choice{Zone: zone, Offsets: offsets(zone, s.Now)}
		if c, found := countryOf(zone.String()); found {
			choice.Country = c.nameIn(s.Language)
		}
		standsForIt := func(earlier Choice) bool {
			return (choice.Country == "" || choice.Country == earlier.Country) && slices.Equal(earlier.Offsets, choice.Offsets)
		}
		if !slices.ContainsFunc(choices, standsForIt) {
			choices = append(choices, choice)
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(fold(a.Country), fold(b.Country)) })
	return choices
}
