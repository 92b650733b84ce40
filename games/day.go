package games

import "time"

// A Day is a date, counted from 1 January 1970.
type Day int

const secondsADay = 24 * 60 * 60

// DayOf returns the date at t, in t's time zone.
func DayOf(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

// Start returns the first moment of d in zone.
func (d Day) Start(zone *time.Location) time.Time {
	start := time.Date(1970, time.January, 1+int(d), 0, 0, 0, 0, zone)
	if DayOf(start) < d { // the clocks skipped midnight
		_, start = start.ZoneBounds()
	}
	return start
}
