package gateway

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"recess/bot/rest"
	"recess/internal/retry"
)

const (
	// silenceTimeout is how long Discord may take to say hello, or to acknowledge a heartbeat.
	silenceTimeout = 10 * time.Second
	// readyTimeout is how long Discord may take to answer an identify or a resume.
	readyTimeout = time.Minute
	// deadlockTimeout is how long discordgo may take to handle that answer. Some answers make it deadlock.
	deadlockTimeout = 2 * time.Second
	// shutdownTimeout is how long discordgo has to react to a failed read, by sending its close frame or by
	// returning from Session.Open.
	shutdownTimeout = 500 * time.Millisecond

	// maxHeartbeatBytes is more than a heartbeat takes, even under TLS, and less than an identify takes.
	maxHeartbeatBytes = 200
	readBufferBytes   = 32 << 10
)

// keepAlive has TCP find a dead network in about 10 s. Heartbeats alone can take 50 s.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: 4 * time.Second, Interval: 2 * time.Second, Count: 3}

var (
	errSilent         = errors.New("the gateway fell silent, or its handshake is stuck")
	errInvalidSession = errors.New("the session is invalid")
	errClosed         = errors.New("the gateway closed the connection, or asked for a new one")
)

// A socket is the network connection under one of discordgo's WebSocket connections. It lies below TLS, so it sees
// only when bytes pass and how many. To cut it is to close it with no close frame, which leaves the session open to a
// resume. The socket works round three traps in that way:
//
//   - discordgo waits for ever in a handshake, and over three minutes for a heartbeat's acknowledgement. A watchdog
//     timer cuts the connection sooner.
//   - After a failed read, discordgo sends the close code that ends the session, and then tries to resume that
//     session. Read cuts the connection first.
//   - discordgo answers "invalid session" by identifying at once, every time, which could spend the day's
//     identifies in minutes. Write cuts the connection in place of sending the identify.
type socket struct {
	net.Conn // nil until it has been dialled

	ctx        context.Context // ends when the connection is cut; its cause says why
	cancel     context.CancelCauseFunc
	closed     chan struct{} // closed when discordgo has called Close
	markClosed func()
	watchdog   *time.Timer // cuts the connection unless it is stopped or reset in time

	mu           sync.Mutex
	messagesSent int  // the first is the identify or the resume
	open         bool // Session.Open has returned
	awaitingAck  bool // nothing has been read since a heartbeat was sent
	shuttingDown bool
	lastRead     time.Time
}

func newSocket() *socket {
	s := &socket{closed: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	s.markClosed = sync.OnceFunc(func() { close(s.closed) })
	// The watchdog starts now, because Session.Open may look up the gateway's URL before it dials.
	s.watchdog = time.AfterFunc(rest.TryTimeout+silenceTimeout, func() { s.cut(errSilent) })
	return s
}

// dialer returns the WebSocket dialer that makes a session connect through s. If dial is nil, s uses TCP.
func (s *socket) dialer(dial rest.DialFunc) *websocket.Dialer {
	if dial == nil {
		dial = (&net.Dialer{KeepAliveConfig: keepAlive}).DialContext
	}
	return &websocket.Dialer{
		Proxy:           proxyFor,
		ReadBufferSize:  readBufferBytes,
		WriteBufferPool: messageCounter{s},
		NetDial: func(network, address string) (net.Conn, error) {
			s.watchdog.Reset(silenceTimeout)
			conn, err := dial(s.ctx, network, address)
			if err != nil {
				return nil, err
			}
			return s.attach(conn)
		},
	}
}

// attach puts conn under s, and returns s. If s was cut during the dial, attach closes conn and fails.
func (s *socket) attach(conn net.Conn) (net.Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Conn = conn
	if s.ctx.Err() != nil {
		_ = conn.Close()
		return nil, context.Cause(s.ctx)
	}
	return s, nil
}

// A messageCounter is a [websocket.BufferPool] that pools nothing. The websocket package asks its pool for a buffer
// as it begins each message, and that is the only way for a socket to tell messages from other writes.
type messageCounter struct{ socket *socket }

func (c messageCounter) Get() any {
	c.socket.beginMessage()
	return nil // the websocket package then allocates a buffer
}

func (messageCounter) Put(any) {}

// beginMessage counts an outgoing message, and sets the watchdog to wait for Discord's answer to it.
func (s *socket) beginMessage() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messagesSent++
	switch {
	case s.messagesSent == 1:
		s.watchdog.Reset(readyTimeout)
	case !s.awaitingAck:
		s.awaitingAck = true
		s.watchdog.Reset(silenceTimeout)
	}
}

// Write sends p, unless p is a second identify. After the first message, only an identify is larger than a heartbeat.
func (s *socket) Write(p []byte) (int, error) {
	s.mu.Lock()
	isSecondIdentify := s.messagesSent > 1 && len(p) > maxHeartbeatBytes
	shuttingDown := s.shuttingDown
	s.mu.Unlock()

	if isSecondIdentify {
		s.cut(errInvalidSession)
		return 0, errInvalidSession
	}
	n, err := s.Conn.Write(p)
	if shuttingDown {
		s.cut(errClosed) // p was the close frame that shutDown is waiting for
	}
	return n, err
}

// Read notes that Discord is alive, or cuts the connection if the read fails.
func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)

	s.mu.Lock()
	shuttingDown := s.shuttingDown
	if n > 0 {
		s.lastRead = time.Now()
		s.awaitingAck = false
		if s.open {
			s.watchdog.Stop()
		} else if s.messagesSent > 0 {
			s.watchdog.Reset(deadlockTimeout)
		}
	}
	s.mu.Unlock()

	if err != nil && !shuttingDown {
		s.cut(err) // before discordgo can end the session with its close frame
	}
	return n, err
}

// Close is called by discordgo when it has finished with the connection.
func (s *socket) Close() error {
	s.cut(errClosed)
	s.markClosed()
	return nil
}

// cut closes the connection with no close frame. It may be called more than once, and the first cause is kept.
func (s *socket) cut(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel(cause)
	s.watchdog.Stop()
	if s.Conn != nil {
		_ = s.Conn.Close() // it may be closed already
	}
}

// markOpen notes that Session.Open has returned. From now on the watchdog runs only while a heartbeat is unanswered.
func (s *socket) markOpen() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = true
	if !s.awaitingAck {
		s.watchdog.Stop()
	}
}

// shutDown ends the session, so that the bot shows as offline at once. It makes the pending read fail, to which
// discordgo reacts by sending its close frame. Session.Close would send the frame too, but then sleeps for a second.
func (s *socket) shutDown() {
	s.mu.Lock()
	s.shuttingDown = true
	_ = s.SetReadDeadline(time.Now()) // the connection may be closed already
	s.mu.Unlock()

	_ = retry.Sleep(s.ctx, shutdownTimeout) // Write ends s.ctx as soon as the frame has left
	s.cut(errClosed)
}

// sentHandshake reports whether the identify or the resume was sent.
func (s *socket) sentHandshake() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.messagesSent > 0
}

// lastReadTime returns when anything last arrived.
func (s *socket) lastReadTime() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastRead
}
