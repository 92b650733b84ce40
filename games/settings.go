package games

import "time"

// Settings are what a server's admins have chosen for its new matches. The zero
// value leaves everything to the host. The JSON names are the stored format.
type Settings struct {
	Turn     time.Duration `json:"turn,omitzero"`
	Language string        `json:"language,omitzero"` // of public messages; if empty, the starter's
	Digits   int           `json:"digits,omitzero"`
	Zero     ZeroRule      `json:"zero,omitzero"`
	Quiet    bool          `json:"quiet,omitzero"` // nobody is reminded of their turn
	Recap    bool          `json:"recap,omitzero"` // the day's first daily game brings word of yesterday's
	Tidy     bool          `json:"tidy,omitzero"`  // a scoreboard is deleted once a newer one has taken its place
	Zone     string        `json:"zone,omitzero"`  // of the daily number
	Held     HeldDay       `json:"held,omitzero"`  // by the last change of Zone
}

// Turns lists what a server can choose as [Settings.Turn].
func Turns() []time.Duration {
	return []time.Duration{0, time.Minute, 3 * time.Minute, 10 * time.Minute, time.Hour, 24 * time.Hour, 72 * time.Hour}
}

// A HeldDay is a day that lasts until a set time, whatever the clocks say.
type HeldDay struct {
	Day   Day       `json:"day"`
	Until time.Time `json:"until"`
	// Due is when it would have ended with no change, so that a change can be taken back.
	Due time.Time `json:"due,omitzero"`
}

// A Calendar says which day it is for a server's daily number.
type Calendar struct {
	Zone *time.Location
	Held HeldDay
}

// Today returns the day at now, and when the next one starts.
func (c Calendar) Today(now time.Time) (today Day, next time.Time) {
	if now.Before(c.Held.Until) {
		return c.Held.Day, c.Held.Until
	}
	today = DayOf(now.In(c.Zone))
	return today, (today + 1).Start(c.Zone)
}

// MoveTo returns c with its midnight in another zone. The present day is held until it has
// ended in both, so it never comes round twice, and ends no sooner than its players were told.
func (c Calendar) MoveTo(zone *time.Location, now time.Time) Calendar {
	today, due := c.Today(now)
	if now.Before(c.Held.Until) {
		due = c.Held.Due
	}
	held := HeldDay{Day: today, Until: due.UTC(), Due: due.UTC()}
	if there := (today + 1).Start(zone); there.After(due) {
		held.Until = there.UTC()
	}
	return Calendar{Zone: zone, Held: held}
}
