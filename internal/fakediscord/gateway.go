package fakediscord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's opcodes.
const (
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	OpReconnect      = 7
	OpInvalidSession = 9
	opHello          = 10
	OpHeartbeatAck   = 11
)

// replayable is how many events a session keeps for a resume.
const replayable = 1000

// A session outlives its connection, so that a resume can replay what was missed.
type session struct {
	id       string
	conn     *websocket.Conn // nil while away
	sequence int
	recent   [][]byte
}

// gateway's one lock also makes it the only writer of every connection.
type gateway struct {
	url     string
	options Options

	mu          sync.Mutex
	sessions    map[int]*session  // by shard
	identified  map[int]time.Time // by lane
	identifies  int
	heartbeats  int
	sessionsMax int
	interrupts  []int // to send in place of READY or RESUMED
	deaf        bool  // to heartbeats
	violations  []string
}

func (g *gateway) init(url string, options Options) {
	g.url, g.options, g.sessionsMax = url, options, 1000
	g.sessions, g.identified = map[int]*session{}, map[int]time.Time{}
}

func (g *gateway) noted() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.violations)
}

func (g *gateway) address(*http.Request, []byte) (any, error) {
	return object{"url": g.url + "/socket"}, nil
}

func (g *gateway) advice(*http.Request, []byte) (any, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return object{"url": g.url + "/socket", "shards": g.options.Shards, "session_start_limit": object{
		"total": 1000, "remaining": g.sessionsMax - g.identifies, "reset_after": 3_600_000, "max_concurrency": g.options.MaxConcurrency,
	}}, nil
}

// send ignores failure: the reader of the connection will notice.
func send(conn *websocket.Conn, op int, data any) { _ = conn.WriteJSON(object{"op": op, "d": data}) }

func hangUp(conn *websocket.Conn, code int) {
	if code != 0 {
		_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
	}
	_ = conn.Close()
}

func (s *session) dispatch(name string, data []byte) {
	s.sequence++
	event := fmt.Appendf(nil, `{"t":%q,"s":%d,"op":0,"d":%s}`, name, s.sequence, data)
	s.recent = append(s.recent[max(len(s.recent)+1-replayable, 0):], event)
	if s.conn != nil {
		_ = s.conn.WriteMessage(websocket.TextMessage, event) // a resume replays it
	}
}

func (g *gateway) deliver(server string, interaction []byte) {
	id, _ := strconv.ParseInt(server, 10, 64) // a direct message goes to shard 0
	g.mu.Lock()
	defer g.mu.Unlock()
	if s := g.sessions[int(id>>22%int64(g.options.Shards))]; s != nil {
		s.dispatch("INTERACTION_CREATE", interaction)
	}
}

type greeting struct {
	Token    string `json:"token"`
	Intents  int    `json:"intents"`
	Shard    [2]int `json:"shard"`
	Session  string `json:"session_id"`
	Sequence int    `json:"seq"`
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	if s.faulted(w, r) {
		return
	}
	if r.URL.Query().Get("v") != "10" {
		http.Error(w, "this gateway speaks version 10", http.StatusBadRequest)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	g := &s.gateway
	send(conn, opHello, object{"heartbeat_interval": g.options.Heartbeat.Milliseconds()})
	if g.options.Busy {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		go g.chatter(ctx, conn)
	}
	for {
		var frame struct {
			Op   int             `json:"op"`
			Data json.RawMessage `json:"d"`
		}
		if err := conn.ReadJSON(&frame); err != nil {
			g.leave(conn, websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway))
			return
		}
		var hello greeting
		_ = json.Unmarshal(frame.Data, &hello) // a heartbeat carries only a number
		g.receive(conn, frame.Op, hello)
	}
}

// chatter stands in for other players' clicks with acks, which a bot ignores, until ctx ends.
func (g *gateway) chatter(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(500 * time.Millisecond):
		}
		g.mu.Lock()
		for _, s := range g.sessions {
			if s.conn == conn && !g.deaf {
				send(conn, OpHeartbeatAck, nil)
			}
		}
		g.mu.Unlock()
	}
}

func (g *gateway) leave(conn *websocket.Conn, forGood bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for shard, s := range g.sessions {
		if s.conn == conn {
			s.conn = nil
			if forGood {
				delete(g.sessions, shard)
			}
		}
	}
	hangUp(conn, 0)
}

func (g *gateway) receive(conn *websocket.Conn, op int, hello greeting) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if op == opIdentify {
		g.identifies++
		lane := hello.Shard[0] % g.options.MaxConcurrency
		if time.Since(g.identified[lane]) < 5*time.Second {
			g.violations = append(g.violations, "two identifies in one lane within 5 s")
		}
		g.identified[lane] = time.Now()
	}
	switch {
	case op == opHeartbeat:
		g.heartbeats++
		if !g.deaf {
			send(conn, OpHeartbeatAck, nil)
		}
	case op != opIdentify && op != opResume:
		hangUp(conn, 4001)
	case strings.TrimPrefix(hello.Token, "Bot ") != Token:
		hangUp(conn, 4004)
	case len(g.interrupts) > 0:
		send(conn, g.interrupts[0], false)
		g.interrupts = g.interrupts[1:]
	case op == opResume:
		g.resume(conn, hello)
	case hello.Intents != 0:
		hangUp(conn, 4014)
	case max(hello.Shard[1], 1) != g.options.Shards:
		hangUp(conn, 4011)
	case g.options.ReadyAfter > 0:
		time.AfterFunc(g.options.ReadyAfter, func() {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.identify(conn, hello.Shard[0])
		})
	default:
		g.identify(conn, hello.Shard[0])
	}
}

func (g *gateway) identify(conn *websocket.Conn, shard int) {
	s := &session{id: "session-" + strconv.Itoa(g.identifies), conn: conn}
	g.sessions[shard] = s
	s.dispatch("READY", fmt.Appendf(nil, `{"v":10,"session_id":%q,"resume_gateway_url":%q}`, s.id, g.url+"/socket"))
}

func (g *gateway) resume(conn *websocket.Conn, hello greeting) {
	for _, s := range g.sessions {
		if missed := s.sequence - hello.Sequence; s.id == hello.Session && missed >= 0 && missed <= len(s.recent) {
			for _, event := range s.recent[len(s.recent)-missed:] {
				_ = conn.WriteMessage(websocket.TextMessage, event)
			}
			s.conn = conn
			s.dispatch("RESUMED", []byte("{}"))
			return
		}
	}
	send(conn, OpInvalidSession, false)
}

// withGateway runs f with the gateway locked.
func (s *Server) withGateway(f func(*gateway)) {
	s.gateway.mu.Lock()
	defer s.gateway.mu.Unlock()
	f(&s.gateway)
}

func (s *Server) eachConnected(f func(*session)) {
	s.withGateway(func(g *gateway) {
		for _, session := range g.sessions {
			if session.conn != nil {
				f(session)
			}
		}
	})
}

// Connected reports whether every shard has a live session.
func (s *Server) Connected() bool {
	live := 0
	s.eachConnected(func(*session) { live++ })
	return live == s.options.Shards
}

// Sessions counts those that have not been ended, connected or not.
func (s *Server) Sessions() (n int) {
	s.withGateway(func(g *gateway) { n = len(g.sessions) })
	return n
}

// Identifies counts the sessions that the bot has asked for.
func (s *Server) Identifies() (n int) {
	s.withGateway(func(g *gateway) { n = g.identifies })
	return n
}

// CloseGateway ends every connection with a close code, or without one if that is 0.
func (s *Server) CloseGateway(code int) {
	s.eachConnected(func(session *session) {
		hangUp(session.conn, code)
		session.conn = nil
		if code == 4007 || code == 4009 {
			session.id = "" // it cannot be resumed
		}
	})
}

// SendOp sends OpReconnect or OpInvalidSession on every connection, which then carries no more events.
func (s *Server) SendOp(op int, resumable bool) {
	s.eachConnected(func(session *session) {
		send(session.conn, op, resumable)
		session.conn = nil
	})
}

// InterruptHandshakes answers the next identifies or resumes with ops, one each, in place of READY or RESUMED.
func (s *Server) InterruptHandshakes(ops ...int) {
	s.withGateway(func(g *gateway) { g.interrupts = ops })
}

// IgnoreHeartbeats makes the gateway stop acknowledging them, or start again.
func (s *Server) IgnoreHeartbeats(ignore bool) { s.withGateway(func(g *gateway) { g.deaf = ignore }) }

// LeaveSessions sets how many identifies the bot has left today.
func (s *Server) LeaveSessions(n int) {
	s.withGateway(func(g *gateway) { g.sessionsMax = g.identifies + n })
}

// ForgetGateway drops every session and the pace of identifies, for a test that restarts the bot.
func (s *Server) ForgetGateway() {
	s.CloseGateway(0)
	s.withGateway(func(g *gateway) {
		clear(g.sessions)
		clear(g.identified)
	})
}

// Heartbeats counts those that the bot has sent.
func (s *Server) Heartbeats() int {
	s.gateway.mu.Lock()
	defer s.gateway.mu.Unlock()
	return s.gateway.heartbeats
}
