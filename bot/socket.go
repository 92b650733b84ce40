package bot

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// silenceLimit is how long Discord may take to say hello, or to answer a heartbeat.
	silenceLimit = 10 * time.Second
	// readyLimit is how long it may take to answer an identify or a resume.
	readyLimit = time.Minute
	// stuckLimit is how long discordgo may take over that answer. It deadlocks on some.
	stuckLimit = 2 * time.Second
	// goodbyeLimit is how long a stop waits for the close frame to leave.
	goodbyeLimit = 500 * time.Millisecond
	// maxHeartbeat is more bytes than a heartbeat takes, under TLS too, and fewer than an identify.
	maxHeartbeat = 200
)

// keepAlive finds a dead network in about 10 s, where heartbeats can take 50.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: 4 * time.Second, Interval: 2 * time.Second, Count: 3}

var (
	errSilent         = errors.New("the gateway fell silent, or its handshake is stuck")
	errInvalidSession = errors.New("the session is invalid")
	errClosed         = errors.New("the gateway closed the connection, or asked for a new one")
)

// A socket is the network connection under one of discordgo's. It reads none of
// what it carries, but by watching it and cutting it, it makes up for three traps:
//
//   - discordgo waits for ever in a handshake, and over three minutes for a heartbeat's answer.
//   - After a failure it sends the close code that ends the session, and then tries to resume.
//   - It answers an invalid session by identifying at once, as often as it is told,
//     which could spend the day's identifies in minutes.
type socket struct {
	net.Conn

	lost     context.Context // ends, with its cause, when the connection is of no more use
	lose     context.CancelCauseFunc
	released chan struct{} // closed when discordgo has let go of it
	release  func()
	watchdog *time.Timer

	mu       sync.Mutex
	sent     int // messages; the first is the identify or the resume
	opened   bool
	awaiting bool // an answer to a heartbeat
	leaving  bool
	heard    time.Time
}

func newSocket() *socket {
	s := &socket{released: make(chan struct{})}
	s.lost, s.lose = context.WithCancelCause(context.Background())
	s.release = sync.OnceFunc(func() { close(s.released) })
	// The first limit covers looking up the gateway, dialling it and its hello.
	s.watchdog = time.AfterFunc(tryLimit+silenceLimit, func() { s.cut(errSilent) })
	return s
}

// dialer returns what a session needs in order to connect through s.
func (s *socket) dialer(network Dialer) *websocket.Dialer {
	if network == nil {
		network = &net.Dialer{KeepAliveConfig: keepAlive}
	}
	return &websocket.Dialer{
		Proxy: http.ProxyFromEnvironment, ReadBufferSize: 32 << 10, WriteBufferPool: s,
		NetDial: func(kind, address string) (net.Conn, error) {
			s.watchdog.Reset(silenceLimit)
			conn, err := network.DialContext(s.lost, kind, address)
			if err != nil {
				return nil, err
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.Conn = conn; s.lost.Err() != nil {
				return nil, errors.Join(context.Cause(s.lost), conn.Close())
			}
			return s, nil
		},
	}
}

// Get counts the messages that are sent. The websocket package asks for a buffer
// as it begins each one, which is the only sign of that above TLS.
func (s *socket) Get() any {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sent++; s.sent == 1 {
		s.watchdog.Reset(readyLimit)
	} else if !s.awaiting {
		s.awaiting = true
		s.watchdog.Reset(silenceLimit)
	}
	return nil // so it makes a new one
}

// Put completes [websocket.BufferPool].
func (*socket) Put(any) {}

func (s *socket) Write(p []byte) (int, error) {
	s.mu.Lock()
	identifies, leaving := s.sent > 1 && len(p) > maxHeartbeat, s.leaving
	s.mu.Unlock()
	if identifies {
		s.cut(errInvalidSession)
		return 0, errInvalidSession
	}
	if leaving {
		defer s.cut(errClosed)
	}
	return s.Conn.Write(p)
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	s.mu.Lock()
	leaving := s.leaving
	if n > 0 {
		s.heard, s.awaiting = time.Now(), false
		if s.opened {
			s.watchdog.Stop()
		} else if s.sent > 0 {
			s.watchdog.Reset(stuckLimit)
		}
	}
	s.mu.Unlock()
	if err != nil && !leaving {
		s.cut(err) // before discordgo can end the session
	}
	return n, err
}

// Close is discordgo letting go.
func (s *socket) Close() error {
	s.cut(errClosed)
	s.release()
	return nil
}

// cut ends the connection with no close frame, which leaves the session open to a resume.
func (s *socket) cut(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lose(cause)
	s.watchdog.Stop()
	if s.Conn != nil {
		_ = s.Conn.Close() // it may be closed already
	}
}

// open notes that discordgo is through its handshake.
func (s *socket) open() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opened = true; !s.awaiting {
		s.watchdog.Stop()
	}
}

// leave ends the session, so that the bot shows as offline at once. Failing the
// read makes discordgo send its close frame, without the second's wait of Session.Close.
func (s *socket) leave() {
	s.mu.Lock()
	s.leaving = true
	_ = s.SetReadDeadline(time.Now()) // it may be closed already
	s.mu.Unlock()
	_ = sleep(s.lost, goodbyeLimit)
	s.cut(errClosed)
}

// progress reports whether the identify or resume was sent, and when anything last arrived.
func (s *socket) progress() (greeted bool, heard time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sent > 0, s.heard
}
