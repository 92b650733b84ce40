package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// An opcode says what a gateway frame is.
type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opHeartbeatAck   opcode = 11
)

const (
	// silenceLimit is how long Discord may take over a handshake, a write or a heartbeat's answer.
	silenceLimit = 10 * time.Second
	maxFrame     = 4 << 20
)

// keepAlive finds a dead network in about 10 s, where heartbeats can take 50.
// Until then, turns run out on players whose clicks do not arrive.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: 4 * time.Second, Interval: 2 * time.Second, Count: 3}

type envelope struct {
	Op       opcode `json:"op"`
	Sequence int64  `json:"s"`
	Event    string `json:"t"`
}

// A frame has an interaction's payload, or else Data.
type frame struct {
	envelope
	Data    json.RawMessage `json:"d"`
	payload payload
}

// decodeFrame bets on an interaction, as nearly every frame is, to read it in one pass.
func decodeFrame(raw []byte) (f frame, err error) {
	var bet struct {
		envelope
		Data payload `json:"d"`
	}
	if json.Unmarshal(raw, &bet) == nil && bet.Event == "INTERACTION_CREATE" {
		return frame{envelope: bet.envelope, payload: bet.Data}, nil
	}
	err = json.Unmarshal(raw, &f)
	return f, err
}

// A socket is one gateway connection. It beats its own heart, and fails its
// reader when Discord falls silent.
type socket struct {
	conn      *websocket.Conn
	sequence  *atomic.Int64
	buffer    bytes.Buffer
	handshake *time.Timer
	unacked   atomic.Bool
	writing   sync.Mutex
	close     func() // leaves the session open to a resume
}

// dial connects, and answers Discord's hello with an identify or a resume.
// When ctx ends, so does the session.
func dial(ctx context.Context, network Dialer, url string, sequence *atomic.Int64, op opcode, greeting any) (*socket, error) {
	// The dialer itself stops watching ctx once TCP is up.
	var abandon func() bool
	dialer := websocket.Dialer{
		Proxy: http.ProxyFromEnvironment, HandshakeTimeout: silenceLimit, ReadBufferSize: 32 << 10,
		NetDialContext: func(dialing context.Context, kind, addr string) (net.Conn, error) {
			conn, err := network.DialContext(dialing, kind, addr)
			if err == nil {
				abandon = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
	}
	conn, _, err := dialer.DialContext(ctx, strings.TrimSuffix(url, "/")+"/?v=10&encoding=json", nil) //nolint:bodyclose // the websocket package does
	if abandon != nil {
		abandon()
	}
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)

	alive, kill := context.WithCancel(ctx)
	s := &socket{conn: conn, sequence: sequence, handshake: time.AfterFunc(silenceLimit, kill), close: kill}
	context.AfterFunc(alive, func() {
		if ctx.Err() != nil {
			goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
			_ = conn.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second))
		}
		_ = conn.Close()
	})

	interval, err := s.hello()
	if err == nil {
		err = s.write(op, greeting)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	go s.beat(alive, interval)
	return s, nil
}

func (s *socket) hello() (heartbeat time.Duration, err error) {
	f, err := s.read()
	if err != nil {
		return 0, err
	}
	var hello struct {
		Milliseconds float64 `json:"heartbeat_interval"`
	}
	if f.Op != opHello || json.Unmarshal(f.Data, &hello) != nil || hello.Milliseconds < 1 {
		return 0, errors.New("the gateway did not say hello")
	}
	return seconds(hello.Milliseconds / 1000), nil
}

// established ends the handshake's time limit.
func (s *socket) established() { s.handshake.Stop() }

// read returns the next frame that is not about heartbeats.
func (s *socket) read() (frame, error) {
	for {
		_, message, err := s.conn.NextReader()
		if err != nil {
			return frame{}, err
		}
		s.buffer.Reset()
		if _, err := s.buffer.ReadFrom(message); err != nil {
			return frame{}, err
		}
		f, err := decodeFrame(s.buffer.Bytes())
		if err != nil {
			continue // a resume would only bring the same frame again
		}
		switch f.Op {
		case opHeartbeat:
			err = s.heartbeat()
		case opHeartbeatAck:
			err = s.conn.SetReadDeadline(time.Time{})
			s.unacked.Store(false)
		default:
			return f, nil
		}
		if err != nil {
			return frame{}, err
		}
	}
}

func (s *socket) beat(alive context.Context, interval time.Duration) {
	for wait := rand.N(interval); sleep(alive, wait) == nil; wait = interval {
		if !s.unacked.Swap(true) {
			_ = s.conn.NetConn().SetReadDeadline(time.Now().Add(min(interval, silenceLimit)))
		}
		if s.heartbeat() != nil {
			s.close()
		}
	}
}

func (s *socket) heartbeat() error {
	if sequence := s.sequence.Load(); sequence != 0 {
		return s.write(opHeartbeat, sequence)
	}
	return s.write(opHeartbeat, nil)
}

func (s *socket) write(op opcode, data any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.conn.SetWriteDeadline(time.Now().Add(silenceLimit)); err != nil {
		return err
	}
	return s.conn.WriteJSON(struct {
		Op   opcode `json:"op"`
		Data any    `json:"d"`
	}{op, data})
}
