package play

import (
	"cmp"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/zones"
	"recess/render"
)

const errBlocked games.Refusal = "blocked in this server"

// unlessBlocked is the middleware of most routes. It reads the server's settings,
// and turns away a user whom the server has blocked.
func unlessBlocked(handle Handler) Handler {
	return func(r *Request) (bot.Reply, error) {
		blocked, err := r.ReadSettings()
		if err != nil {
			return bot.Reply{}, err
		}
		if blocked {
			return bot.Reply{}, errBlocked
		}
		return handle(r)
	}
}

// ReadSettings fills in r.Settings, and reports whether the server has blocked the
// user. Only a handler of routes that are [Routes.EvenIfBlocked] has to call it for itself.
func (r *Request) ReadSettings() (blocked bool, err error) {
	if r.Server != 0 {
		r.Settings, blocked, err = r.Store.Membership(r.Ctx, r.Server, r.User)
	}
	return blocked, err
}

// Turn returns the usual length of a turn here.
func (r *Request) Turn() time.Duration { return cmp.Or(r.Settings.Turn, r.Host.TurnTimeout) }

// NewClock returns the clock of a match that starts now.
func (r *Request) NewClock() games.Clock { return games.Clock{Now: r.Now, Limit: r.Turn()} }

// Public draws a new message for everyone: in the server's language if it has one, or else the user's.
func (r *Request) Public() render.Screen {
	return r.Games.Screen(cmp.Or(r.Settings.Language, r.In.Locale))
}

// Calendar returns the one that the daily number keeps here.
func (r *Request) Calendar() games.Calendar {
	calendar := games.Calendar{Zone: r.Host.DailyZone, Held: r.Settings.Held}
	if r.Settings.Zone != "" {
		if zone, err := zones.Load(r.Settings.Zone); err == nil { // IANA withdraws no name, so only damage fails
			calendar.Zone = zone
		}
	}
	return calendar
}

// Today returns the daily number's day.
func (r *Request) Today() games.Day {
	today, _ := r.Calendar().Today(r.Now)
	return today
}
