package tabletest

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
)

// A Wire is the network between the bot and the test's PostgreSQL.
type Wire struct {
	Delay  atomic.Int64 // of each round trip
	mishap atomic.Pointer[func(send func([]byte), commit func())]

	mu    sync.Mutex
	cut   bool
	conns []net.Conn
}

// NewWire changes address to lead through a wire. Call it before [At], since a wire waits on real sockets.
func NewWire(t *testing.T, address *url.URL) *Wire {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	w, server, options := new(Wire), address.Host, address.Query()
	options.Set("sslmode", "disable") // so that the wire can tell a commit
	address.Host, address.RawQuery = listener.Addr().String(), options.Encode()
	go func() {
		for bot, err := listener.Accept(); err == nil; bot, err = listener.Accept() {
			w.join(bot, server)
		}
	}()
	return w
}

func (w *Wire) join(bot net.Conn, server string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.cut {
		if postgres, err := net.Dial("tcp", server); err == nil {
			w.conns = append(w.conns, bot, postgres)
			go w.carry(bot, postgres)
			return
		}
	}
	_ = bot.Close()
}

func (w *Wire) carry(bot, postgres net.Conn) {
	defer postgres.Close()
	var muted atomic.Bool
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		pump(postgres, bot, func([]byte) bool { return !muted.Load() })
		if !muted.Load() {
			_ = bot.Close()
		}
	}()
	defer bot.Close()
	saving := false
	pump(bot, postgres, func(sent []byte) bool {
		time.Sleep(time.Duration(w.Delay.Load()))
		if !bytes.Contains(sent, []byte("commit")) {
			saving = saving || bytes.Contains(sent, []byte(`"turn_length"`))
			return true
		}
		if saving {
			if mishap := w.mishap.Swap(nil); mishap != nil {
				muted.Store(true)
				send := func(message []byte) {
					_, _ = postgres.Write(message) // a failure shows as a move that was lost
				}
				(*mishap)(send, func() {
					send(sent)
					<-answered
				})
				return false
			}
		}
		saving = false
		return true
	})
}

// pump passes on what it reads, until a connection ends or allow says no.
func pump(from, to net.Conn, allow func([]byte) bool) {
	buffer := make([]byte, 64<<10)
	for n, err := from.Read(buffer); err == nil && allow(buffer[:n]); n, err = from.Read(buffer) {
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// AtCommit stops the next save of a match at its commit, runs mishap and drops
// that connection. If mishap calls commit, PostgreSQL commits but the bot never hears.
func (w *Wire) AtCommit(mishap func(commit func())) {
	w.mishap.Store(new(func(_ func([]byte), commit func()) { mishap(commit) }))
}

// InsteadOfCommit is like AtCommit, but first sends statement to PostgreSQL in place of the commit.
// The save's transaction stays open, with its locks, until mishap returns or PostgreSQL ends it.
func (w *Wire) InsteadOfCommit(statement string, mishap func()) {
	w.mishap.Store(new(func(send func([]byte), _ func()) {
		message, _ := (&pgproto3.Query{String: statement}).Encode(nil) // fails only past a gigabyte
		send(message)
		mishap()
	}))
}

// SetCut drops every connection, and refuses new ones while cut is true.
func (w *Wire) SetCut(cut bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cut = cut
	for _, conn := range w.conns {
		_ = conn.Close()
	}
	w.conns = nil
}
