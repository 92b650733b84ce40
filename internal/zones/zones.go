// Package zones reads a time zone as people type it.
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

	"golang.org/x/text/unicode/norm"
)

// names lists the IANA zones, which the standard library can load but not list. It
// leaves out Etc/GMT+9 and its like, whose signs are the reverse of what people mean.
//
//go:embed names.txt
var names string

// ErrUnknown means that the text is no zone's name, city or offset.
var ErrUnknown = errors.New("no such time zone")

// Ambiguous is the error for a text that could mean several zones. It lists some of them.
type Ambiguous []string

func (a Ambiguous) Error() string { return "could be " + strings.Join(a, " or ") }

// nicknames are what people type that is not in the list, with the zones that each can mean.
var nicknames = map[string][]string{
	"utc": {"UTC"}, "gmt": {"UTC"},
	"kst": {"Asia/Seoul"}, "korea": {"Asia/Seoul"}, fold("서울"): {"Asia/Seoul"}, fold("한국"): {"Asia/Seoul"},
	"jst": {"Asia/Tokyo"}, "japan": {"Asia/Tokyo"}, "beijing": {"Asia/Shanghai"}, "india": {"Asia/Kolkata"},
	"bst": {"Europe/London", "Asia/Dhaka"},
	"cet": {"Europe/Paris", "Africa/Algiers"},
	"cst": {"America/Chicago", "Asia/Shanghai"},
	"est": {"America/New_York", "America/Panama"},
	"ist": {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"},
	"mst": {"America/Denver", "America/Phoenix"},
	"pst": {"America/Los_Angeles", "Asia/Manila"},
}

var offset = regexp.MustCompile(`(?i)^(?:UTC|GMT)?\s*([-+−–])\s*(\d\d?)(?::?(00|30|45))?$`)

// Parse returns the zone that typed means: an IANA name, its city alone, or an
// offset such as UTC+9. The zone's String is a name that [Load] takes.
func Parse(typed string) (*time.Location, error) {
	typed = strings.TrimSpace(norm.NFKC.String(typed))
	if parts := offset.FindStringSubmatch(typed); parts != nil {
		return fixed(parts[1] == "+", parts[2], parts[3])
	}
	wanted := fold(typed)
	meant := nicknames[wanted]
	if len(meant) > 1 {
		return nil, Ambiguous(meant)
	}
	for name := range strings.FieldsSeq(names) {
		if fold(name) == wanted {
			return Load(name)
		}
		if fold(path.Base(name)) == wanted {
			meant = append(slices.Clip(meant), name)
		}
	}
	return theOne(meant)
}

// theOne returns the first of the named zones, provided that they all keep the same time this year.
func theOne(meant []string) (*time.Location, error) {
	if len(meant) == 0 {
		return nil, ErrUnknown
	}
	first, err := Load(meant[0])
	if err != nil {
		return nil, err
	}
	for _, name := range meant[1:] {
		other, err := Load(name)
		if err != nil {
			return nil, err
		}
		for _, month := range []time.Month{time.January, time.July} {
			if year := time.Now().Year(); !time.Date(year, month, 1, 0, 0, 0, 0, first).Equal(time.Date(year, month, 1, 0, 0, 0, 0, other)) {
				return nil, Ambiguous(meant)
			}
		}
	}
	return first, nil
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
		return nil, ErrUnknown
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
