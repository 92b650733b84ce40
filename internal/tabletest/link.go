package tabletest

import (
	"context"
	"net"
	"sync/atomic"

	"recess/internal/fakediscord"
)

// A link carries all of one instance's connections with Discord, so that they can be cut together.
type link struct {
	network    *fakediscord.Network
	down       context.Context // ends at the cut
	cut        context.CancelFunc
	cutAtWrite atomic.Bool
}

func newLink(network *fakediscord.Network) *link {
	l := &link{network: network}
	l.down, l.cut = context.WithCancel(context.Background())
	return l
}

// DialContext implements [bot.Dialer].
func (l *link) DialContext(ctx context.Context, kind, address string) (net.Conn, error) {
	if l.down.Err() != nil {
		return nil, net.ErrClosed
	}
	return l.carry(l.network.DialContext(ctx, kind, address))
}

func (l *link) listen() net.Listener { return linkListener{l.network.Listen(), l} }

func (l *link) carry(conn net.Conn, err error) (net.Conn, error) {
	if err != nil {
		return nil, err
	}
	context.AfterFunc(l.down, func() { _ = conn.Close() }) // it may be closed already
	return linkConn{conn, l}, nil
}

type linkListener struct {
	net.Listener
	link *link
}

func (l linkListener) Accept() (net.Conn, error) { return l.link.carry(l.Listener.Accept()) }

type linkConn struct {
	net.Conn
	link *link
}

func (c linkConn) Write(p []byte) (int, error) {
	if c.link.cutAtWrite.Load() {
		c.link.cut()
	}
	if c.link.down.Err() != nil {
		return 0, net.ErrClosed
	}
	return c.Conn.Write(p)
}
