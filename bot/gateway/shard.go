package gateway

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
	"recess/internal/panics"
	"recess/internal/retry"
)

const (
	// stableAfter is how long a connection must last for the back-off to start over.
	stableAfter = 30 * time.Second
	// maxHarmlessGap is the longest silence in which no click is lost. A resume replays what was missed, and after
	// a gap this short there is still time to answer.
	maxHarmlessGap = 2 * time.Second
	// maxFailedResumes is how many resumes in a row may fail before a new session is started.
	maxFailedResumes = 4
	// closeTimeout is how long discordgo has to close a lost connection. It sleeps for a second first.
	closeTimeout = 3 * time.Second
)

// A readyEvent is the event with which Discord ends a handshake.
type readyEvent string

const (
	eventReady   readyEvent = "READY"   // a new session has begun
	eventResumed readyEvent = "RESUMED" // the old session goes on, and what it missed has been replayed
)

// A shard keeps one gateway session alive. It reconnects by itself, because discordgo's reconnection retries fatal
// close codes for ever and cannot be stopped.
type shard struct {
	*Gateway
	id   int
	ages AgeEstimator

	session    *discordgo.Session // nil if the next connection must identify
	ready      chan readyEvent    // receives from session's handler
	hadSession bool               // newSession has been called before
	resumable  bool               // session has been ready, so discordgo has what it needs to resume it
	lastRead   time.Time          // on the last connection that was ready
	upSince    time.Time          // no click has been missed after this time
}

// run connects again and again. It returns nil when ctx ends, or an error after which reconnecting is no use.
func (s *shard) run(ctx context.Context) error {
	var backoff time.Duration
	failures := 0 // connections in a row that never became ready
	for {
		uptime, err := s.runConnection(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if fatal := fatalError(s.info.URL, err); fatal != nil {
			return fatal
		}

		if uptime > 0 {
			failures = 0
		} else {
			failures++
		}
		// Drop a session that cannot be resumed. That includes one that was never ready: discordgo would reopen it
		// with an identify that had not waited for the identifyLimiter.
		if failures >= maxFailedResumes || endsSession(err) || !s.resumable {
			s.session = nil
		}

		if uptime > stableAfter {
			backoff = 0
		}
		wait := max(jitter(backoff), rest.RetryAfter(err))
		backoff = min(max(2*backoff, firstBackoff), maxBackoff)
		s.options.OnReconnect()
		cause := s.options.REST.Redact(err.Error())
		s.options.Log.Info("reconnecting to the gateway", "shard", s.id, "in", wait, "cause", cause)
		if err := retry.Sleep(ctx, wait); err != nil {
			return nil
		}
	}
}

// jitter returns a random time between half of d and d, so that shards that failed together do not return together.
func jitter(d time.Duration) time.Duration { return d/2 + rand.N(d/2+1) }

// runConnection opens one connection, and returns when it has ended. uptime is how long the connection was ready,
// and is 0 only if it never was. err says why the connection ended, and is never nil.
func (s *shard) runConnection(ctx context.Context) (uptime time.Duration, err error) {
	sock, err := s.open(ctx)
	if err != nil {
		return 0, err
	}
	cancelShutdown := context.AfterFunc(ctx, sock.shutDown)
	defer cancelShutdown()

	select {
	case event := <-s.ready:
		began := time.Now()
		s.markUp(sock, event)
		<-sock.ctx.Done()
		s.markDown(sock)
		uptime = max(time.Since(began), time.Nanosecond)
	case <-time.After(readyTimeout):
		sock.cut(errSilent)
	case <-sock.ctx.Done():
	}

	// The session can be opened again only after discordgo has closed this connection.
	select {
	case <-sock.closed:
	case <-time.After(closeTimeout):
		s.session = nil
	case <-ctx.Done():
	}
	return uptime, context.Cause(sock.ctx)
}

// open makes a connection. It resumes s.session if there is one, and otherwise waits its turn to start a new session.
func (s *shard) open(ctx context.Context) (*socket, error) {
	if s.session != nil {
		return s.handshake(ctx)
	}
	info, err := s.recentInfo(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.identifies.acquire(ctx, s.id, info); err != nil {
		return nil, err
	}
	s.newSession()
	sock, err := s.handshake(ctx)
	s.identifies.release(s.id, sock.sentHandshake())
	return sock, err
}

// recentInfo returns the Info from Discover for a shard's first session, and asks Discord again for any later one.
func (s *shard) recentInfo(ctx context.Context) (Info, error) {
	if !s.hadSession {
		return s.info, nil
	}
	return FetchInfo(ctx, s.options.REST)
}

// handshake has discordgo open s.session on a new socket. It returns the socket even with an error.
func (s *shard) handshake(ctx context.Context) (*socket, error) {
	select {
	case <-s.ready: // discard the event of a connection that was lost just as it became ready
	default:
	}
	sock := newSocket()
	cancelCut := context.AfterFunc(ctx, func() { sock.cut(ctx.Err()) })
	defer cancelCut()

	err := s.openSession(sock)
	if err == nil {
		sock.markOpen()
		return sock, nil
	}
	// If the socket cut the connection, report its reason. discordgo knows only that a read or a write failed.
	cause := context.Cause(sock.ctx)
	if errors.Is(cause, errSilent) || errors.Is(cause, errInvalidSession) {
		err = cause
	}
	sock.cut(err)
	return sock, rest.WithoutURL(err)
}

// openSession calls Session.Open in a goroutine, because Open can deadlock. If Open has not returned soon after the
// socket is cut, the goroutine and the session are abandoned.
func (s *shard) openSession(sock *socket) error {
	session := s.session
	session.Dialer = sock.dialer(s.options.Dial)
	session.Client = s.options.REST.HTTPClient(sock.ctx, rest.Request{}) // Open looks up the gateway's URL
	result := make(chan error, 1)
	go func() { result <- panics.Catch(session.Open) }()

	select {
	case err := <-result:
		return err
	case <-sock.ctx.Done():
	}
	select {
	case err := <-result:
		return err
	case <-time.After(shutdownTimeout):
		s.session = nil
		return context.Cause(sock.ctx)
	}
}

// newSession replaces s.session with one that has not been opened.
func (s *shard) newSession() {
	session, _ := discordgo.New("Bot " + s.options.Token) // it cannot fail
	session.UserAgent = s.options.REST.UserAgent()
	session.ShardID = s.id
	session.ShardCount = s.info.Shards
	session.Identify.Intents = discordgo.IntentsNone // interactions need none
	session.StateEnabled = false
	session.Compress = false
	session.ShouldReconnectOnError = false
	session.LogLevel = discordgo.LogWarning // recordFatalClose needs the warnings
	session.SyncEvents = true               // so that clicks keep their order

	// Each session has its own channel, so that an abandoned session cannot signal for its successor.
	ready := make(chan readyEvent, 1)
	// Handle the raw event. discordgo's typed event lacks fields, and is empty if discordgo cannot decode it.
	session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) { s.handle(event, ready) })
	s.session = session
	s.ready = ready
	s.resumable = false
	s.hadSession = true
}

// handle runs on discordgo's goroutine, for every event.
func (s *shard) handle(event *discordgo.Event, ready chan<- readyEvent) {
	switch event.Type {
	case "INTERACTION_CREATE":
		s.options.OnInteraction(event.RawData, &s.ages)
	case string(eventReady), string(eventResumed):
		s.ages.endReplay()
		select {
		case ready <- readyEvent(event.Type):
		default:
		}
	}
}

// markUp reports that players can reach this shard again.
func (s *shard) markUp(sock *socket, event readyEvent) {
	// Measure the gap from the last read, and not from when the loss was noticed. The old connection may have been
	// dead for all that time.
	if event == eventReady || time.Since(s.lastRead) > maxHarmlessGap {
		s.upSince = time.Now()
	}
	s.resumable = true
	s.options.OnUp(s.id, s.upSince, sock.lastReadTime)
	s.options.Log.Info("connected to the gateway", "shard", s.id, "of", s.info.Shards)
}

// markDown reports that a connection that was ready has been lost.
func (s *shard) markDown(sock *socket) {
	s.lastRead = sock.lastReadTime()
	s.options.OnDown(s.id)
	s.ages.expectReplay(s.lastRead)
}
