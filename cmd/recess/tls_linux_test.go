package main

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// These tests are for Linux, where SSL_CERT_FILE makes a process trust a certificate.

// proxiedHost is a name of loopback that Go does not exempt from the proxy, as it does localhost and 127.0.0.1.
const proxiedHost = "gateway.localhost"

// secureHost has no bot yet, and a Discord that speaks TLS with a certificate that the bot will trust.
func secureHost(t *testing.T, options fakediscord.Options) *host {
	t.Helper()
	t.Parallel()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		NotAfter: time.Now().Add(24 * time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, DNSNames: []string{proxiedHost},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	options.TLS = &tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: key}
	tb := emptyHost(t, options)
	tb.write("trusted.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	tb.Settings["SSL_CERT_FILE"] = filepath.Join(tb.Dir, "trusted.pem")
	return tb
}

func TestAGameIsPlayedOverTLSWithHTTP2AndAcrossAResume(t *testing.T) {
	tb := secureHost(t, fakediscord.Options{Heartbeat: 50 * time.Millisecond})
	var protocols sync.Map // as keys
	tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
		protocols.Store(fmt.Sprint(strings.Split(r.URL.Path, "/")[1], " ", r.Proto, " ", r.TLS != nil), true)
		return false
	})
	tb.exits(tb.launch("check"), 0, "Gateway: it says Hello")
	bot := tb.spawn()
	m := tb.Play(tb.Challenge(), 1, 4, 2)

	// The socket tells a heartbeat from an identify by its size under TLS. A mistake there would cut the connection.
	tb.Eventually("heartbeats have been sent", func() bool { return tb.Heartbeats() > 3 })
	tb.CloseGateway(0)
	tb.Eventually("the bot is back", func() bool { return strings.Count(tb.Log.String(), "connected to the gateway") > 1 })
	tb.Says(tb.Play(m, 5, 3), "🏆 "+tb.Ana.Mention())
	Want(tb.Table, "sessions started", tb.Identifies(), 1)

	for protocol := range protocols.Range {
		if protocol != "api HTTP/2.0 true" && protocol != "socket HTTP/1.1 true" {
			t.Errorf("a request came as %q", protocol)
		}
	}
	Want(tb.Table, "signalling", bot.Process.Signal(os.Interrupt), nil)
	tb.exits(bot, 0)
}

func TestACertificateThatIsNotTrustedIsRefused(t *testing.T) {
	tb := secureHost(t, fakediscord.Options{})
	delete(tb.Settings, "SSL_CERT_FILE")
	tb.exits(tb.launch("check"), 1, "PROBLEM Application", "certificate")
	Want(tb.Table, "requests that carried the token", tb.Calls.Load(), 0)
}

func TestTheGatewayGoesThroughAProxy(t *testing.T) {
	t.Parallel()
	for scheme, handshake := range map[string]proxyHandshake{"http": acceptConnect, "socks5": acceptSOCKS, "socks5h": acceptSOCKS} {
		t.Run(scheme, func(t *testing.T) {
			tb := secureHost(t, fakediscord.Options{GatewayHost: proxiedHost})
			address, tunnels := startProxy(t, handshake)
			tb.Settings["HTTPS_PROXY"] = scheme + "://" + address
			tb.exits(tb.launch("check"), 0, "Gateway: it says Hello")
			tb.spawn()
			tb.Play(tb.Challenge(), 5)
			Want(tb.Table, "the check and the bot have used the proxy", tunnels.Load() >= 2, true)
		})
	}
}

func TestAProxyThatTheGatewayCannotUseIsNamed(t *testing.T) {
	tb := secureHost(t, fakediscord.Options{GatewayHost: proxiedHost})
	address, _ := startProxy(t, acceptConnect)
	tb.Settings["HTTPS_PROXY"] = "https://me:hunter2@" + address
	tb.exits(tb.launch("check"), 1, "PROBLEM Gateway", "HTTPS_PROXY must start with")
	tb.exits(tb.launch(), 1)
	Want(tb.Table, "times that it is said", strings.Count(tb.Log.String(), "HTTPS_PROXY must start with"), 2)
	tb.Lacks(Message{Content: tb.Log.String()}, "hunter2")
}

// A proxyHandshake reads a client's request for a tunnel, grants it, and returns the port that was asked for.
type proxyHandshake func(from *bufio.Reader, to io.Writer) (port string, err error)

// startProxy returns the address of a proxy, and its count of tunnels. Every tunnel leads to loopback.
func startProxy(t *testing.T, handshake proxyHandshake) (address string, tunnels *atomic.Int64) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	tunnels = new(atomic.Int64)
	serve := func(client net.Conn) {
		defer client.Close()
		fromClient := bufio.NewReader(client)
		port, err := handshake(fromClient, client)
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", "127.0.0.1:"+port)
		if err != nil {
			return
		}
		tunnels.Add(1)
		go func() {
			_, _ = io.Copy(server, fromClient) // until either side hangs up
			_ = server.Close()
		}()
		_, _ = io.Copy(client, server)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go serve(client)
		}
	}()
	return listener.Addr().String(), tunnels
}

func acceptConnect(from *bufio.Reader, to io.Writer) (string, error) {
	request, err := http.ReadRequest(from)
	if err != nil {
		return "", err
	}
	_, err = io.WriteString(to, "HTTP/1.1 200 OK\r\n\r\n")
	return request.URL.Port(), err
}

// acceptSOCKS speaks version 5 to a client that has no password, and that leaves proxiedHost for the proxy to look up.
func acceptSOCKS(from *bufio.Reader, to io.Writer) (string, error) {
	greeting, request := make([]byte, 3), make([]byte, 5+len(proxiedHost)+2)
	if _, err := io.ReadFull(from, greeting); err != nil {
		return "", err
	}
	if _, err := to.Write([]byte{5, 0}); err != nil {
		return "", err
	}
	if _, err := io.ReadFull(from, request); err != nil {
		return "", err
	}
	_, err := to.Write([]byte{5, 0, 0, 1, 127, 0, 0, 1, 0, 0})
	port := request[len(request)-2:]
	return fmt.Sprint(int(port[0])<<8 | int(port[1])), err
}
