package fakediscord

import (
	"context"
	"fmt"
	"net"
	"sync"
)

// A Network carries connections in memory. Under testing/synctest time stands
// still while anything waits on a real socket, but not on one of these.
// The zero value is an empty network.
type Network struct {
	mu        sync.Mutex
	listeners map[string]*listener
}

// Listen returns a listener at a new address, which looks like one on loopback.
func (n *Network) Listen() net.Listener {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners == nil {
		n.listeners = map[string]*listener{}
	}
	l := &listener{
		addr:  &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1 + len(n.listeners)},
		conns: make(chan net.Conn), closed: make(chan struct{}),
	}
	n.listeners[l.addr.String()] = l
	return l
}

// DialContext connects to a listener of this network, and to nothing else.
func (n *Network) DialContext(ctx context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	l := n.listeners[address]
	n.mu.Unlock()
	if l == nil {
		return nil, fmt.Errorf("dial %s: no such address", address)
	}
	client, near := net.Pipe()
	far, server := net.Pipe()
	select {
	case l.conns <- server:
		go relay(near, far)
		go relay(far, near)
		return client, nil
	case <-l.closed:
		return nil, fmt.Errorf("dial %s: connection refused", address)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// relay copies with a buffer in between. A bare pipe makes each write wait for
// its read, which TCP does not.
func relay(from, to net.Conn) {
	chunks := make(chan []byte, 1024)
	go func() {
		defer to.Close()
		for chunk := range chunks {
			_, _ = to.Write(chunk) // if the reader has gone, the relay the other way closes from
		}
	}()
	defer close(chunks)
	buffer := make([]byte, 4096)
	for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
		chunks <- append([]byte(nil), buffer[:n]...)
	}
}

type listener struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *listener) Addr() net.Addr { return l.addr }

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}
