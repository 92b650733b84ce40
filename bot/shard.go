package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = time.Minute
	// steady is how long a connection must last for the back-off to start over.
	steady = 30 * time.Second
	// blink is the longest gap that loses no click: a resume replays what was
	// missed, in time to answer it.
	blink = time.Second
	// maxResumes is how many resumes in a row may fail before a new session is started.
	maxResumes = 4
)

// fatalCloses explains the close codes after which reconnecting is no use.
var fatalCloses = map[int]error{
	4004: ErrTokenRefused,
	4010: errors.New("invalid shard"),
	4011: errors.New("sharding required: the bot has outgrown its shards, and a restart will use more"),
	4012: errors.New("invalid API version: upgrade Recess"),
	4013: errors.New("invalid intents"),
	4014: errors.New("disallowed intents"),
}

// A shard keeps one gateway session alive, across connections.
type shard struct {
	*gateway
	id     int
	advice *gatewayInfo // from start-up, good for the first connection only

	session   string // empty when there is none to resume
	resumeURL string
	sequence  atomic.Int64

	hearing bool
	changed time.Time // when hearing last changed
	heard   time.Time
	calm    time.Time
}

func (s *shard) run(ctx context.Context) error {
	backoff, failures := time.Duration(0), 0
	for {
		err := s.connect(ctx)
		if failures++; s.hearing {
			if failures = 0; time.Since(s.changed) > steady {
				backoff = 0
			}
			s.hearing, s.changed = false, time.Now()
			s.health.setLine(s.id, time.Time{})
		}
		if ctx.Err() != nil {
			return nil
		}
		if errors.Is(err, ErrTokenRefused) {
			return err
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			if meaning := fatalCloses[closed.Code]; meaning != nil {
				return fmt.Errorf("the gateway closed with code %d: %w", closed.Code, meaning)
			}
			if closed.Code == 4003 || closed.Code == 4007 || closed.Code == 4009 {
				s.session = ""
			}
		}
		if failures >= maxResumes {
			s.session = ""
		}

		wait := backoff/2 + rand.N(backoff/2+1)
		backoff = min(max(2*backoff, firstBackoff), maxBackoff)
		s.metrics.reconnects.Inc()
		s.log.Info("reconnecting to the gateway", "shard", s.id, "in", wait, "cause", s.rest.redact(request{}, err.Error()))
		if sleep(ctx, wait) != nil {
			return nil
		}
	}
}

// connect holds one connection until it ends, and says why it did.
func (s *shard) connect(ctx context.Context) error {
	open := s.identify
	if s.session != "" {
		open = s.resume
	}
	sock, err := open(ctx)
	if err != nil {
		return err
	}
	defer sock.close()
	for {
		f, err := sock.read()
		if s.hearing && err == nil {
			s.heard = time.Now()
		}
		if err != nil {
			return err
		}
		switch f.Op {
		case opDispatch:
			s.sequence.Store(f.Sequence)
			s.receive(sock, f)
		case opReconnect:
			return errors.New("asked to reconnect")
		case opInvalidSession:
			if string(f.Data) != "true" {
				s.session = ""
			}
			return errors.New("the session is invalid")
		}
	}
}

func (s *shard) identify(ctx context.Context) (sock *socket, err error) {
	var info gatewayInfo
	if s.advice != nil {
		info, s.advice = *s.advice, nil
	} else if info, err = s.gatewayInfo(ctx); err != nil {
		return nil, err
	}
	done, err := s.awaitIdentify(ctx, s.id, info)
	if err != nil {
		return nil, err
	}
	type properties struct {
		OS      string `json:"os"`
		Browser string `json:"browser"`
		Device  string `json:"device"`
	}
	s.sequence.Store(0)
	s.resumeURL = info.URL
	sock, err = dial(ctx, s.rest.dialer, info.URL, &s.sequence, opIdentify, struct {
		Token      string     `json:"token"`
		Intents    int        `json:"intents"` // interactions need none
		Shard      [2]int     `json:"shard"`
		Properties properties `json:"properties"`
	}{s.rest.token, 0, [2]int{s.id, s.shards}, properties{runtime.GOOS, "recess", "recess"}})
	done(err == nil)
	return sock, err
}

func (s *shard) resume(ctx context.Context) (*socket, error) {
	return dial(ctx, s.rest.dialer, s.resumeURL, &s.sequence, opResume, struct {
		Token    string `json:"token"`
		Session  string `json:"session_id"`
		Sequence int64  `json:"seq"`
	}{s.rest.token, s.session, s.sequence.Load()})
}

func (s *shard) receive(sock *socket, f frame) {
	switch f.Event {
	case "INTERACTION_CREATE":
		in, err := f.payload.interaction()
		if err != nil || in.Kind == ping {
			s.log.Warn("ignored an interaction that cannot be answered")
			return
		}
		s.dispatch(s.handler, in, s.callback)
	case "READY":
		var ready struct {
			Session   string `json:"session_id"`
			ResumeURL string `json:"resume_gateway_url"`
		}
		if json.Unmarshal(f.Data, &ready) == nil && ready.ResumeURL != "" {
			s.session, s.resumeURL = ready.Session, ready.ResumeURL
		}
		s.hear(sock, true)
	case "RESUMED":
		s.hear(sock, time.Since(s.heard) > blink)
	}
}

// hear notes that players reach this shard again, after an outage if any could have been missed.
func (s *shard) hear(sock *socket, missed bool) {
	if s.hearing {
		return
	}
	sock.established()
	if missed {
		s.calm = time.Now()
	}
	s.hearing, s.changed = true, time.Now()
	s.health.setLine(s.id, s.calm)
	s.log.Info("connected to the gateway", "shard", s.id, "of", s.shards)
}
