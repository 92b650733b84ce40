package zones

import (
	"regexp"
	"slices"
	"strconv"
	"time"
)

// A timeOfDay is what a clock shows, as the time since midnight.
type timeOfDay time.Duration

const day = 24 * time.Hour

var (
	// hourAndMinute matches 14:30, 14.30, 14h30, 1430 and 2시 30분, with any seconds and any words round them.
	// It does not match after a sign, since that makes an offset.
	hourAndMinute = regexp.MustCompile(`^[^-+−–\d]*(\d\d?)[^-+−–/\d]{0,3}([0-5]\d)(?:[:.][0-5]\d)?\D*$`)
	// hourAlone matches 2 pm, 14h and 2시. A bare number could as well be an offset.
	hourAlone = regexp.MustCompile(`(?i)^[^-+−–\d]*(\d\d?)()\s*(?:[ap]\.? ?m\.?|h|uhr|o.?clock|[시時点點])$`)

	beforeNoon = regexp.MustCompile(`(?i)(?:^|[^a-z])a\.? ?m\b|오전|午前|上午`)
	afterNoon  = regexp.MustCompile(`(?i)(?:^|[^a-z])p\.? ?m\b|오후|午後|下午`)
)

// readTime returns the times of day that typed can mean, if any. 2:30 can mean two, and 02:30 only one.
func readTime(typed string) []timeOfDay {
	parts := hourAndMinute.FindStringSubmatch(typed)
	if parts == nil {
		parts = hourAlone.FindStringSubmatch(typed)
	}
	if parts == nil {
		return nil
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2]) // 0 if there is none
	at := func(hour int) timeOfDay {
		return timeOfDay(time.Duration(hour%24)*time.Hour + time.Duration(minute)*time.Minute)
	}
	switch {
	case hour > 24:
		return nil
	case hour > 12:
		return []timeOfDay{at(hour)}
	case afterNoon.MatchString(typed):
		return []timeOfDay{at(hour%12 + 12)}
	case beforeNoon.MatchString(typed):
		return []timeOfDay{at(hour % 12)}
	case parts[1][0] == '0':
		return []timeOfDay{at(hour)}
	}
	return []timeOfDay{at(hour), at(hour + 12)}
}

// distanceTo returns how far t is from the hour and minute of there, by the shorter way round the clock.
func (t timeOfDay) distanceTo(there time.Time) time.Duration {
	shown := time.Duration(there.Hour())*time.Hour + time.Duration(there.Minute())*time.Minute
	apart := (shown - time.Duration(t)).Abs()
	return min(apart, day-apart)
}

// clockError is how wrong a clock may be. It is just under the least difference between two zones.
const clockError = 14 * time.Minute

// zonesAt returns a list of zones for each of the times that it now is somewhere. If it is none of
// them anywhere, the one list has the zones within half an hour of the first, and some always are.
func zonesAt(times []timeOfDay, now time.Time) (lists [][]string) {
	near := func(t timeOfDay, within time.Duration) []string {
		return zonesWhere(func(zone *time.Location) bool { return t.distanceTo(now.In(zone)) <= within })
	}
	for _, t := range times {
		if zones := near(t, clockError); zones != nil {
			lists = append(lists, zones)
		}
	}
	if lists == nil {
		return [][]string{near(times[0], 30*time.Minute)}
	}
	return lists
}

// offsets returns how far a zone is from UTC in the year of now: in winter and in summer, if those differ.
func offsets(zone *time.Location, now time.Time) []string {
	offsetIn := func(month time.Month) string {
		return time.Date(now.Year(), month, 1, 0, 0, 0, 0, zone).Format("UTC-07:00")
	}
	return slices.Compact([]string{offsetIn(time.January), offsetIn(time.July)})
}

// sameTime reports whether two zones keep the same time, winter and summer, in the year of now.
func sameTime(a, b *time.Location, now time.Time) bool {
	return slices.Equal(offsets(a, now), offsets(b, now))
}
