package zones

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// countryTable has a line for each country: its code, its name in the tz database, and its zones.
// It was made from release 2025b of that database.
//
//go:generate sh -c "awk -f countries.awk /usr/share/zoneinfo/iso3166.tab /usr/share/zoneinfo/zone.tab > countries.txt"
//go:embed countries.txt
var countryTable string

// A country is a line of countryTable.
type country struct {
	region language.Region
	name   string
	zones  []string // of those that keep the same time, the best known comes first
}

// bestKnown has the zones that the tz database lists after a far smaller place with the same time.
var bestKnown = []string{
	"America/Sao_Paulo", "America/Manaus", "America/Whitehorse", "Asia/Tashkent", "Australia/Sydney",
	"Australia/Adelaide", "Europe/Kyiv", "Europe/Samara",
}

var countries = sync.OnceValue(func() (all []country) {
	for line := range strings.Lines(countryTable) {
		columns := strings.Split(line, "\t")
		var first, rest []string
		for zone := range strings.FieldsSeq(columns[2]) {
			if slices.Contains(bestKnown, zone) {
				first = append(first, zone)
			} else {
				rest = append(rest, zone)
			}
		}
		all = append(all, country{language.MustParseRegion(columns[0]), columns[1], append(first, rest...)})
	}
	return all
})

// zonesOf returns the zones of every country that is wanted.
func zonesOf(wanted func(country) bool) (zones []string) {
	for _, c := range countries() {
		if wanted(c) {
			zones = append(zones, c.zones...)
		}
	}
	return zones
}

// countryOf returns the country that a zone is in. A zone's older names, such as Asia/Calcutta, are in none.
func countryOf(zone string) (country, bool) {
	for _, c := range countries() {
		if slices.Contains(c.zones, zone) {
			return c, true
		}
	}
	return country{}, false
}

// nameIn returns c's name in a language, or else the tz database's.
func (c country) nameIn(tag language.Tag) string {
	if namer := display.Regions(tag); namer != nil && namer.Name(c.region) != "" {
		return namer.Name(c.region)
	}
	return c.name
}

// names returns what c is called in English, in its own main language, and in the reader's.
func (c country) names(reader language.Tag) []string {
	place, _ := language.Compose(c.region) // a region alone always makes a tag
	own, _ := place.Base()
	return []string{c.name, c.nameIn(language.English), c.nameIn(language.Make(own.String())), c.nameIn(reader)}
}
