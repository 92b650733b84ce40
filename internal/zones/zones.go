// Package zones reads a time zone as people type it: by a name, a city, a country, an offset, or the time there.
package zones

import (
	_ "embed"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // zones must work on a host with no zone files
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// names lists the IANA zones, which the standard library can load but not list. It
// leaves out Etc/GMT+9 and its like, whose signs are the reverse of what people mean.
//
//go:embed names.txt
var names string

// maxTyped is the most bytes that can name a zone.
const maxTyped = 200

// errNoOneZone means that a text names no zone, or several that keep different times.
var errNoOneZone = errors.New("not the name of one time zone")

// nicknames are what people type for a zone that is not its name, its city or its country.
var nicknames = map[string]string{
	"utc": "UTC", "gmt": "UTC", "etcutc": "UTC", "etcgmt": "UTC", "zulu": "UTC", "z": "UTC",
	"kst": "Asia/Seoul", "korea": "Asia/Seoul", fold("서울"): "Asia/Seoul", fold("한국"): "Asia/Seoul",
	"jst": "Asia/Tokyo", "beijing": "Asia/Shanghai",
}

var offset = regexp.MustCompile(`(?i)^(?:UTC|GMT)?\s*([-+−–])\s*(\d\d?)(?::?(00|30|45))?$`)

// Parse returns the zone that typed means where nobody can be asked: an IANA name, its city alone, a country
// that keeps one time, or an offset such as UTC+9. Unlike [Search.Find], it takes a city that could mislead.
// The zone's String is a name that [Load] takes.
func Parse(typed string) (*time.Location, error) {
	now := time.Now()
	if zone, _ := (Search{Language: language.English, Now: now}).Find(typed); zone != nil {
		return zone, nil
	}
	return theOne(ofCity(fold(tidy(typed))), now)
}

// tidy turns full-width letters and digits into plain ones, and drops the spaces round a text.
func tidy(typed string) string { return strings.TrimSpace(norm.NFKC.String(typed)) }

// exactly returns the zone of an offset, a nickname or a whole IANA name.
func exactly(typed string) (zone *time.Location, found bool) {
	if parts := offset.FindStringSubmatch(typed); parts != nil {
		zone, err := fixed(parts[1] == "+", parts[2], parts[3])
		return zone, err == nil
	}
	wanted := fold(typed)
	meant := nicknames[wanted]
	for name := range strings.FieldsSeq(names) {
		if fold(name) == wanted {
			meant = name
		}
	}
	if meant == "" {
		return nil, false
	}
	zone, err := Load(meant)
	return zone, err == nil
}

// city returns the last part of a zone's name, folded.
func city(zone string) string { return fold(path.Base(zone)) }

// ofCity returns the zones whose [city] is wanted.
func ofCity(wanted string) []string {
	return slices.DeleteFunc(strings.Fields(names), func(name string) bool { return city(name) != wanted })
}

// theOne returns the first of the named zones, provided that they all keep the same time.
func theOne(meant []string, now time.Time) (*time.Location, error) {
	zones := loadAll(meant)
	differs := func(zone *time.Location) bool { return !sameTime(zones[0], zone, now) }
	if len(zones) == 0 || slices.ContainsFunc(zones, differs) {
		return nil, errNoOneZone
	}
	return zones[0], nil
}

func fixed(east bool, hours, minutes string) (*time.Location, error) {
	h, _ := strconv.Atoi(hours)
	m, _ := strconv.Atoi(minutes) // 0 if there are none
	seconds := h*3600 + m*60
	if !east {
		seconds = -seconds
	}
	switch {
	case seconds < -12*3600 || seconds > 14*3600:
		return nil, errNoOneZone
	case seconds == 0:
		return time.UTC, nil
	}
	name := fmt.Sprintf("UTC+%d", h)
	if !east {
		name = fmt.Sprintf("UTC-%d", h)
	}
	if m != 0 {
		name += ":" + minutes
	}
	return time.FixedZone(name, seconds), nil
}

// fold keeps the letters and digits of a name, in lower case and without accents.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(name))
}

// loaded holds each zone that has been asked for, by name, since reading one takes far longer than a click should.
var loaded sync.Map

// Load returns the zone whose String is name.
func Load(name string) (*time.Location, error) {
	if zone, found := loaded.Load(name); found {
		return zone.(*time.Location), nil
	}
	load := time.LoadLocation
	if offset.MatchString(name) {
		load = Parse
	}
	zone, err := load(name)
	if err == nil {
		loaded.Store(name, zone)
	}
	return zone, err
}

// loadAll returns the named zones, without any that cannot be loaded.
func loadAll(names []string) (zones []*time.Location) {
	for _, name := range names {
		if zone, err := Load(name); err == nil {
			zones = append(zones, zone)
		}
	}
	return zones
}

// zonesWhere returns the names of the countries' zones that are wanted.
func zonesWhere(wanted func(*time.Location) bool) (names []string) {
	for _, zone := range loadAll(zonesOf(func(country) bool { return true })) {
		if wanted(zone) {
			names = append(names, zone.String())
		}
	}
	return names
}
