package fakediscord

import (
	"net/http"
	"time"
)

// What moderators do that keeps people from playing.

var (
	errUnknownServer = apiError{http.StatusNotFound, 10004, "Unknown Guild"}
	errNoAccess      = apiError{http.StatusForbidden, 50001, "Missing Access"}
	errLocked        = apiError{http.StatusForbidden, 160005, "Thread is locked"}
)

// TimeOut keeps u from acting in any server until the given time. Their look-up goes on showing that time after it.
func (s *Server) TimeOut(u User, until time.Time) { s.timeOuts.Store(u.ID, until) }

// SetLocked makes c a locked thread, whose messages can be read but not changed or clicked, or unlocks it.
func (s *Server) SetLocked(c Channel, locked bool) { s.shut.Store(c.ID, locked) }

// SetRemoved takes the bot out of a server, or adds it again.
func (s *Server) SetRemoved(server string, removed bool) { s.shut.Store(server, removed) }

func (s *Server) isShut(id string) bool {
	shut, _ := s.shut.Load(id)
	return shut == true
}

// canAct reports whether Discord would send an interaction of u's in c.
func (s *Server) canAct(u User, c Channel) bool {
	until, timedOut := s.timeOuts.Load(u.ID)
	timedOut = timedOut && c.Server != "" && time.Now().Add(time.Duration(s.skipped.Load())).Before(until.(time.Time))
	return !timedOut && !s.isShut(c.ID) && !s.isShut(c.Server)
}
