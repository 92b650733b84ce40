// Package fakediscord is Discord's side of the wire, on loopback: REST, the
// gateway and signed HTTP interactions. The tests and `recess try` run the real
// bot against it.
//
// It is written from Discord's documentation and shares no types with the bot.
// It rejects what Discord rejects, and notes it as a violation.
package fakediscord

import (
	"cmp"
	"crypto/ed25519"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Token is the one bot token that a Server accepts.
const Token = "not-a-real-token.only-for-the.stand-in-on-loopback"

// The application and its bot user. Their IDs differ, as those of old applications do.
const applicationID = "900000000000000001"

// Bot is the bot's own user.
var Bot = User{ID: "900000000000000002", Name: "Recess", Bot: true}

// A User is an account.
type User struct {
	ID         string `json:"id"`
	Name       string `json:"username"`
	Bot        bool   `json:"bot"`
	Locale     string `json:"-"` // en-US if empty
	Moderator  bool   `json:"-"` // has Manage Messages
	Manager    bool   `json:"-"` // has Manage Server
	Restricted bool   `json:"-"` // lacks Use External Apps
}

// Permissions returns what u may do in a server.
func (u User) Permissions() int64 {
	permissions := int64(1<<10 | 1<<11 | 1<<31) // View Channel, Send Messages, Use Application Commands
	for bit, has := range map[int]bool{5: u.Manager, 13: u.Moderator, 50: !u.Restricted} {
		if has {
			permissions |= 1 << bit
		}
	}
	return permissions
}

// Mention is how a message refers to u.
func (u User) Mention() string { return "<@" + u.ID + ">" }

// A Channel with no Server is a direct message.
type Channel struct {
	ID, Server string
	Outside    bool // the bot is not there, so only a user's own install reaches it
	Hushed     bool // every reply is made private with no warning, as AutoMod is reported to do
}

// Options describe the Discord that a Server plays. The zero value is an ordinary one.
type Options struct {
	Shards         int           // advised; 1 if zero
	MaxConcurrency int           // identifies in 5 s; 16 if zero
	Heartbeat      time.Duration // 41.25 s if zero
	Busy           bool          // the gateway is never silent for long, as for a bot with many players
	Latency        time.Duration // before each REST answer returns
	EndpointURL    string        // as saved in the Developer Portal
	PrivacyURL     string        // the same
	UserInstall    bool          // the same
	InstallScopes  []string      // the same: those of the default install for a server
	Activities     bool          // the same; it gives the application a command of its own
	Servers        []string      // that the bot is in
	ReadyAfter     time.Duration // between an identify and its answer
	ClockAhead     time.Duration // of the host's
	Network        *Network      // to serve on; loopback if nil

	// KeepsSameTranslations returns a command's translations even where they equal its default. Discord may do either.
	KeepsSameTranslations bool
	// TLS serves HTTP/2 and a wss gateway with this certificate.
	TLS *tls.Certificate
	// GatewayHost is the name in the gateway's URL, if that is not to be the address. Go uses no proxy for 127.0.0.1.
	GatewayHost string

	// Intercept stands around every REST route, so it can delay or lose a request or its answer.
	Intercept func(next http.Handler) http.Handler
	// Inline is called with each response that comes back by HTTP, and decides when it takes effect, if at all.
	Inline func(InlineResponse)
	// Observe is told of each message as it is posted, edited or deleted. It must not call the Server.
	Observe func(m Message, deleted bool)
}

// A Fault may answer a REST request in Discord's place, and reports whether it did.
type Fault func(http.ResponseWriter, *http.Request) bool

// A Server is one Discord with one application.
type Server struct {
	URL           string       // the base of the API
	Calls         atomic.Int64 // REST requests so far
	Registrations atomic.Int64 // lists of commands that it has taken

	options Options
	key     ed25519.PrivateKey
	http    *http.Server
	client  *http.Client
	lastID  atomic.Int64
	posts   atomic.Int64 // of interactions by HTTP, which go to each endpoint in turn
	skipped atomic.Int64 // a Duration; see Skip
	fault   atomic.Pointer[Fault]
	gateway gateway

	losingInline atomic.Bool
	lastClicks   sync.Map // of an interaction's ID, by its user's
	members      sync.Map // of User, by ID
	timeOuts     sync.Map // of the time that each ends, by its user's ID
	shut         sync.Map // has the IDs of the locked threads, and of the servers that have removed the bot

	mu         sync.Mutex
	commands   map[string][]Command // by server, or "" for everywhere
	messages   map[string]Message
	exchanges  map[string]*exchange // by token
	endpoints  []string
	violations []string
	changed    chan struct{}
}

// Start listens on a free port.
func Start(options Options) (_ *Server, err error) {
	var listener net.Listener
	transport := &http.Transport{MaxConnsPerHost: 256, MaxIdleConnsPerHost: 256}
	if options.Network != nil {
		listener, transport.DialContext = options.Network.Listen(), options.Network.DialContext
	} else if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return nil, err
	}
	options.Shards, options.MaxConcurrency = cmp.Or(options.Shards, 1), cmp.Or(options.MaxConcurrency, 16)
	options.Heartbeat = cmp.Or(options.Heartbeat, 41250*time.Millisecond)
	secure, address := "", listener.Addr().String()
	if options.TLS != nil {
		secure = "s"
		listener = tls.NewListener(listener, &tls.Config{
			Certificates: []tls.Certificate{*options.TLS}, NextProtos: []string{"h2", "http/1.1"},
		})
	}
	s := &Server{
		URL:       "http" + secure + "://" + address + "/api/v10",
		options:   options,
		client:    &http.Client{Timeout: responseWindow, Transport: transport},
		commands:  map[string][]Command{},
		messages:  map[string]Message{},
		exchanges: map[string]*exchange{},
	}
	if options.Activities {
		s.commands[""] = []Command{{ID: s.NewID(), Type: entryPoint, Name: "launch", Description: "Launch an activity"}}
	}
	host, port, _ := net.SplitHostPort(address) // a listener's address has both
	s.gateway.init("ws"+secure+"://"+net.JoinHostPort(cmp.Or(options.GatewayHost, host), port), options)
	if _, s.key, err = ed25519.GenerateKey(nil); err != nil {
		return nil, err
	}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = s.http.Serve(listener) }() // until Close
	return s, nil
}

// Close ends every connection.
func (s *Server) Close() {
	_ = s.http.Close()
	s.client.CloseIdleConnections()
	s.CloseGateway(0)
}

func (s *Server) now() time.Time { return time.Now().Add(s.options.ClockAhead) }

// Age returns how long ago an ID was made.
func (s *Server) Age(id string) time.Duration {
	n, _ := strconv.ParseInt(id, 10, 64) // NewID made it
	return s.now().Sub(time.UnixMilli(n>>22 + epoch))
}

// SinceClick returns how long ago u last clicked, which is years if they never have.
func (s *Server) SinceClick(u User) time.Duration {
	last, _ := s.lastClicks.LoadOrStore(u.ID, "0")
	return s.Age(last.(string))
}

// epoch is the millisecond from which Discord's IDs count.
const epoch = 1_420_070_400_000

// NewID returns a snowflake of the present moment that is greater than all before it.
func (s *Server) NewID() string {
	for {
		last := s.lastID.Load()
		if next := max((s.now().UnixMilli()-epoch)<<22, last+1); s.lastID.CompareAndSwap(last, next) {
			return strconv.FormatInt(next, 10)
		}
	}
}

// NewUser returns a person, who is a member of every server.
func (s *Server) NewUser(name string) User {
	u := User{ID: s.NewID(), Name: name}
	s.members.Store(u.ID, u)
	return u
}

// IsMember reports whether id is that of a user who has not left.
func (s *Server) IsMember(id string) bool {
	_, found := s.members.Load(id)
	return found
}

// Leave takes u out of every server.
func (s *Server) Leave(u User) { s.members.Delete(u.ID) }

// SetFault puts f in front of every REST route, or takes it away if it is nil.
func (s *Server) SetFault(f Fault) { s.fault.Store(&f) }

// SetEndpoints sends each interaction to one of urls, and not over the gateway.
func (s *Server) SetEndpoints(urls ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoints = urls
}

// LoseInlineResponses makes the responses to HTTP interactions go astray after the bot has sent them.
func (s *Server) LoseInlineResponses(lose bool) { s.losingInline.Store(lose) }

// Violations lists what the bot has done that Discord would reject or punish.
func (s *Server) Violations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Concat(s.violations, s.gateway.noted())
}

func (s *Server) violate(where string, err error) {
	s.violations = append(s.violations, fmt.Sprintf("%s: %v", where, err))
}

// Changed returns a channel that is closed at the next change to a message or the commands.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *Server) announce() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}
