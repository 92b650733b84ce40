// Package playground serves the page of `recess try`: a server's channel and a
// friends' DM, on a fakediscord server. It knows Discord's messages, and nothing about any game.
package playground

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"

	"recess/internal/fakediscord"
)

//go:embed page
var page embed.FS

const maxRequest = 16 << 10

type playground struct {
	discord     *fakediscord.Server
	channel, dm fakediscord.Channel
	players     []fakediscord.User
	examples    []string
}

// A Language is a choice in the page's menu.
type Language struct {
	Locale string `json:"locale"`
	Name   string `json:"name"`
}

// New returns the page and its API. The empty channel offers examples to click.
// It answers to localhost, to IP addresses and to the name host.
func New(discord *fakediscord.Server, host string, languages []Language, examples ...string) http.Handler {
	p := &playground{
		discord:  discord,
		channel:  fakediscord.Channel{ID: discord.NewID(), Server: discord.NewID()},
		dm:       fakediscord.Channel{ID: discord.NewID(), Outside: true},
		players:  []fakediscord.User{discord.NewUser("ana"), discord.NewUser("ben"), discord.NewUser("cho")},
		examples: examples,
	}
	p.players[0].Moderator, p.players[0].Manager = true, true
	files, _ := fs.Sub(page, "page") // embedded, so it is there
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /api/languages", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(languages) // the tab may have closed
	})
	mux.HandleFunc("GET /api/channel", p.watch)
	mux.Handle("POST /api/command", p.action(p.command))
	mux.Handle("POST /api/click", p.action(p.click))
	mux.Handle("POST /api/submit", p.action(p.submit))
	return guard(host, http.NewCrossOriginProtection().Handler(mux))
}

// guard turns away a site that has pointed a name of its own at this address,
// which the browser would take for the same origin.
func guard(host string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			name = strings.Trim(r.Host, "[]")
		}
		if name != "localhost" && name != host && net.ParseIP(name) == nil {
			http.Error(w, "open this page by the address that recess try printed", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

func (p *playground) player(name string) (fakediscord.User, error) {
	at := slices.IndexFunc(p.players, func(u fakediscord.User) bool { return u.Name == name })
	if at < 0 {
		return fakediscord.User{}, errors.New("there is no such player")
	}
	return p.players[at], nil
}

func (p *playground) place(name string) fakediscord.Channel {
	if name == "dm" {
		return p.dm
	}
	return p.channel
}

// commands lists those that a player is offered in a place.
func (p *playground) commands(player fakediscord.User, in fakediscord.Channel) []fakediscord.Command {
	return slices.DeleteFunc(p.discord.Commands(), func(c fakediscord.Command) bool { return !c.OfferedTo(player, in) })
}

// users is everyone who can be mentioned.
func (p *playground) users() []fakediscord.User {
	return append(slices.Clip(p.players), fakediscord.Bot)
}

// An act is what a player does on the page.
type act struct {
	Player   string            `json:"player"`
	Place    string            `json:"place"`
	Locale   string            `json:"locale"`
	Text     string            `json:"text"`
	Message  string            `json:"message"`
	CustomID string            `json:"custom_id"`
	Modal    fakediscord.Modal `json:"modal"`
	Values   []string          `json:"values"`
}

// action answers an act with the modal that it opened, or with why it failed.
// Messages reach the page through watch.
func (p *playground) action(do func(fakediscord.User, act) (fakediscord.Response, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Content-Type") != "application/json" {
			http.Error(w, "send JSON", http.StatusUnsupportedMediaType)
			return
		}
		var a act
		if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&a) != nil {
			http.Error(w, "that is too long, or not JSON", http.StatusBadRequest)
			return
		}
		user, err := p.player(a.Player)
		var response fakediscord.Response
		if err == nil {
			user.Locale = a.Locale
			response, err = do(user, a)
		}
		if err != nil {
			http.Error(w, explain(err, a.Locale), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(response.Modal) // the tab may have closed
	}
}

func (p *playground) click(user fakediscord.User, a act) (fakediscord.Response, error) {
	m := p.discord.Message(a.Message)
	if m.ID == "" {
		return fakediscord.Response{}, errMessageGone
	}
	// The page may be a moment behind, so the control need not be on the message still.
	control := fakediscord.Component{Type: fakediscord.Button, CustomID: a.CustomID}
	if len(a.Values) > 0 {
		control.Type = fakediscord.Menu
	}
	return p.discord.Click(user, m, control, a.Values...)
}

func (p *playground) submit(user fakediscord.User, a act) (fakediscord.Response, error) {
	m := p.discord.Message(a.Message)
	m.Channel = p.place(a.Place)
	return p.discord.Submit(user, m, a.Modal, a.Values...)
}
