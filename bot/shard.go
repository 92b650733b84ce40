package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/internal/panics"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = time.Minute
	// steady is how long a connection must last for the back-off to start over.
	steady = 30 * time.Second
	// blink is the longest silence that loses no click: a resume replays what was
	// missed, in time to answer it.
	blink = 2 * time.Second
	// maxResumes is how many resumes in a row may fail before a new session is started.
	maxResumes = 4
	// releaseLimit is how long discordgo has to let go of a connection. It sleeps for a second first.
	releaseLimit = 3 * time.Second
)

// A shard keeps one gateway session alive. It does the reconnecting itself,
// since discordgo's retries fatal close codes for ever and cannot be stopped.
type shard struct {
	*gateway
	id     int
	ages   ages
	advice *discordgo.GatewayBotResponse // from start-up, good for the first connection only

	session   *discordgo.Session // nil when there is none to resume
	ready     chan bool          // from that session: true when it has begun, false when it has resumed
	resumable bool

	heard time.Time // the last sign of life on the last connection that was ready
	calm  time.Time // since when no click has been missed
}

func (s *shard) run(ctx context.Context) error {
	backoff, failures := time.Duration(0), 0
	for {
		lasted, err := s.connect(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if fatal := s.fatal(err); fatal != nil {
			return fatal
		}
		if failures++; lasted > 0 {
			failures = 0
		}
		if lasted > steady {
			backoff = 0
		}
		// Opening a session that was never ready would identify, out of turn.
		if failures >= maxResumes || endsSession(err) || !s.resumable {
			s.session = nil
		}

		wait := max(backoff/2+rand.N(backoff/2+1), RetryAfter(err))
		backoff = min(max(2*backoff, firstBackoff), maxBackoff)
		s.metrics.reconnects.Inc()
		s.log.Info("reconnecting to the gateway", "shard", s.id, "in", wait, "cause", s.rest.redact("", err.Error()))
		if sleep(ctx, wait) != nil {
			return nil
		}
	}
}

// connect holds one connection until it ends. It returns how long players could
// reach the bot through it, and why it ended.
func (s *shard) connect(ctx context.Context) (lasted time.Duration, err error) {
	sock, err := s.open(ctx)
	if err != nil {
		return 0, err
	}
	defer context.AfterFunc(ctx, sock.leave)()

	select {
	case isNew := <-s.ready:
		began := time.Now()
		s.hear(isNew)
		<-sock.lost.Done()
		_, s.heard = sock.progress()
		s.health.setLine(s.id, time.Time{})
		s.ages.replayFrom(s.heard)
		lasted = max(time.Since(began), 1)
	case <-time.After(readyLimit):
		sock.cut(errSilent)
	case <-sock.lost.Done():
	}

	select {
	case <-sock.released:
	case <-time.After(releaseLimit):
		s.session = nil
	case <-ctx.Done():
	}
	return lasted, context.Cause(sock.lost)
}

// open resumes the session, or starts a new one when that is allowed.
func (s *shard) open(ctx context.Context) (*socket, error) {
	identified := func(bool) {}
	if s.session == nil {
		var err error
		if identified, err = s.awaitIdentify(ctx, s.id, s.advice); err != nil {
			return nil, err
		}
		s.advice = nil
		s.newSession()
	}
	select {
	case <-s.ready: // left over from a connection that was lost as it became ready
	default:
	}
	sock, session := newSocket(), s.session
	defer context.AfterFunc(ctx, func() { sock.cut(ctx.Err()) })()
	session.Dialer, session.Client = sock.dialer(s.dialer), s.rest.client(sock.lost, request{})

	// Open can deadlock, so it runs apart. Then its goroutine and its session are abandoned.
	opened := make(chan error, 1)
	go func() { opened <- panics.Catch(session.Open) }()
	var err error
	select {
	case err = <-opened:
	case <-sock.lost.Done():
		select {
		case err = <-opened:
		case <-time.After(goodbyeLimit):
			s.session, err = nil, context.Cause(sock.lost)
		}
	}
	greeted, _ := sock.progress()
	identified(greeted)
	if err != nil {
		if cause := context.Cause(sock.lost); errors.Is(cause, errSilent) || errors.Is(cause, errInvalidSession) {
			err = cause // discordgo knows only that its connection was cut
		}
		sock.cut(err)
		return nil, withoutURL(err)
	}
	sock.open()
	return sock, nil
}

func (s *shard) newSession() {
	session, _ := discordgo.New("Bot " + s.rest.token) // it cannot fail
	session.UserAgent, session.LogLevel = s.rest.userAgent, discordgo.LogWarning
	session.ShardID, session.ShardCount = s.id, s.shards
	session.Identify.Intents = discordgo.IntentsNone // interactions need none
	session.StateEnabled, session.Compress, session.ShouldReconnectOnError = false, false, false
	session.SyncEvents = true // so that clicks keep their order; dispatch never blocks

	ready := make(chan bool, 1)
	// Only the raw event has all of an interaction, and survives one that discordgo cannot decode.
	session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		switch event.Type {
		case "INTERACTION_CREATE":
			s.receive(event.RawData)
		case "READY", "RESUMED":
			s.ages.replayFrom(time.Time{})
			select {
			case ready <- event.Type == "READY":
			default:
			}
		}
	})
	s.session, s.ready, s.resumable = session, ready, false
}

func (s *shard) receive(raw []byte) {
	in, err := decodeInteraction(raw)
	if err != nil || in.Kind == ping {
		s.log.Warn("ignored an interaction that cannot be answered")
		return
	}
	in.age = s.ages.of(in)
	s.dispatch(s.handler, in, func(in *Interaction, r response) (int64, error) {
		posted, err := s.callback(in, r)
		if err == nil && in.age >= deferAfter {
			s.ages.wasLive(in)
		}
		return posted, err
	})
}

// hear notes that players reach this shard again. A connection that ended
// without a word may have been dead since it last spoke, however quick the resume.
func (s *shard) hear(isNew bool) {
	if isNew || time.Since(s.heard) > blink {
		s.calm = time.Now()
	}
	s.resumable = true
	s.health.setLine(s.id, s.calm)
	s.log.Info("connected to the gateway", "shard", s.id, "of", s.shards)
}
