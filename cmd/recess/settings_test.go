package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// A proxy is an HTTP proxy that leads to one address, whichever it is asked for.
type proxy struct {
	to             *url.URL
	calls, tunnels atomic.Int32
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodConnect {
		p.calls.Add(1)
		httputil.NewSingleHostReverseProxy(p.to).ServeHTTP(w, r)
		return
	}
	p.tunnels.Add(1)
	server, err := net.Dial("tcp", p.to.Host)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(client, server) }()
	_, _ = io.Copy(server, client) // until the bot is gone
}

func TestAProxyInDotenvCarriesRESTAndTheGateway(t *testing.T) {
	tb := bareHost(t)
	discord, err := url.Parse(strings.TrimSuffix(tb.URL, "/api/v10"))
	Want(tb.Table, "the stand-in's address", err, nil)
	between := &proxy{to: discord}
	server := httptest.NewServer(between)
	t.Cleanup(server.Close)

	// Go takes no proxy to 127.0.0.1 or localhost, but it does to the same name in capitals.
	address := "LOCALHOST:" + discord.Port()
	tb.Settings["DISCORD_API_URL"] = "http://" + address + "/api/v10"
	tb.Fail("/gateway", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"url":"ws://%s/socket","session_start_limit":{"remaining":1000}}`, address)
	})
	tb.write(".env", []byte("http_proxy="+server.URL))
	tb.spawn()

	tb.Play(tb.Challenge(), 5)
	Want(tb.Table, "REST went through it", between.calls.Load() > 0, true)
	Want(tb.Table, "the gateway did", between.tunnels.Load() > 0, true)
	tb.Lacks(Message{Content: tb.Log.String()}, "http_proxy")
}

func TestSecretsComeFromFilesAndAnUnreadLineIsLogged(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=", "DATABASE_URL=", "DISCORD_TOKEN_FILE=token", "DATABASE_URL_FILE=database")
	tb.write("token", []byte(fakediscord.Token+"\r\n"))
	tb.write(".env", []byte("DB_HOST=hunter2"))
	tb.exits(tb.launch(), 1, "recess: DATABASE_URL_FILE must be")

	tb.write("database", []byte("games.db\n"))
	tb.spawn()
	tb.Play(tb.Challenge(), 5)
	log := Message{Content: tb.Log.String()}
	tb.Says(log, "games.db new=true", `WARN msg=".env, line 1: DB_HOST is not a setting`)
	tb.Lacks(log, "recess.db", "hunter2")
}

func TestAValueThatIsNoDatabaseMakesNoFileAndIsNotPrinted(t *testing.T) {
	tb := bareHost(t, "DATABASE_URL=hunter2")
	tb.exits(tb.launch(), 1, "recess: DATABASE_URL must be")
	tb.exits(tb.launch("check"), 1, "PROBLEM Settings")
	tb.Lacks(Message{Content: tb.Log.String()}, "hunter2")
	made, _ := os.ReadDir(tb.Dir)
	Want(tb.Table, "files", len(made), 0)
}

func TestAMissingTokenFileIsNotTakenForAMissingToken(t *testing.T) {
	tb := bareHost(t, "DISCORD_TOKEN=", "DISCORD_TOKEN_FILE=missing")
	tb.exits(tb.launch("check"), 1, "PROBLEM Settings: DISCORD_TOKEN_FILE must be")
	tb.Lacks(Message{Content: tb.Log.String()}, "DISCORD_TOKEN is not set")
}

func TestRailwaysDockerfileLacksOnlyTheVolume(t *testing.T) {
	instructions := func(name string) string {
		text, err := os.ReadFile(filepath.Join("../..", name))
		if err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(string(text), "")
	}
	before, after, found := strings.Cut(instructions("Dockerfile"), "VOLUME /data\n")
	if !found || before+after != instructions("Dockerfile.railway") {
		t.Error("Dockerfile.railway must be Dockerfile without its line VOLUME /data")
	}
}
