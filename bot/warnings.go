package bot

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// warnAgainAfter is how long a warning is not repeated. One closed channel would otherwise log a line for every game.
const warnAgainAfter = time.Hour

// cures has what to log for each Outcome that a host or an admin can mend.
var cures = map[Outcome]string{
	NoAccess: "an admin must give the bot View Channel there, or add it with its invite link if it is no member; " +
		"Test in /settings shows which",
	ClosedThread: "the thread is archived, and a new message opens it",
	LockedThread: "the thread is locked, and a moderator can unlock it",
	Filtered:     "the server's AutoMod or link filter blocks the message, and an admin can change that rule",
	BadToken:     "the bot token has been reset, so set the new one and restart",
	Unexpected:   "Recess does not expect this, so please report it",
}

// logRefusal warns if err is a refusal that someone could mend, and reports whether it is one.
// place is the ID of the channel or server that the request named, or 0.
func (b *Bot) logRefusal(action string, place int64, err error) (mendable bool) {
	cure, mendable := cures[OutcomeOf(err)]
	if !mendable {
		return false
	}
	_, code := CodesOf(err)
	attrs := []slog.Attr{slog.Int("code", code), slog.String("error", err.Error())}
	if place != 0 {
		attrs = append(attrs, slog.Int64("in", place))
	}
	b.warnings.warn(warning{"Discord has refused " + action + "; " + cure, code}, attrs...)
	return true
}

// A warning is a line of the log, without the details that differ from one time to the next.
type warning struct {
	message string
	code    int // Discord's, if it is about a refusal
}

// A warningLimiter logs each warning at most once in warnAgainAfter. Set log before its first use.
type warningLimiter struct {
	log *slog.Logger

	mu     sync.Mutex
	logged map[warning]*loggedWarning
}

type loggedWarning struct {
	at      time.Time
	skipped int // since then
}

func (l *warningLimiter) warn(w warning, attrs ...slog.Attr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	last := l.logged[w]
	if last != nil && time.Since(last.at) < warnAgainAfter {
		last.skipped++
		return
	}
	if last != nil {
		attrs = append(attrs, slog.Int("more_since_last_logged", last.skipped))
	}
	if l.logged == nil {
		l.logged = map[warning]*loggedWarning{}
	}
	l.logged[w] = &loggedWarning{at: time.Now()}
	l.log.LogAttrs(context.Background(), slog.LevelWarn, w.message, attrs...)
}
