package playground

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/gorilla/websocket"

	"recess/internal/fakediscord"
)

// watch sends the whole of one place as one player sees it, again at every change.
// The page asks for a WebSocket, since a browser keeps only six requests to a host
// open at once, over all its tabs. Any other request gets an event stream.
func (p *playground) watch(w http.ResponseWriter, r *http.Request) {
	if !websocket.IsWebSocketUpgrade(r) {
		w.Header().Set("Content-Type", "text/event-stream")
		p.follow(r.Context(), r, func(state []byte) error {
			if _, err := fmt.Fprintf(w, "data: %s\n\n", state); err != nil {
				return err
			}
			return http.NewResponseController(w).Flush()
		})
		return
	}
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil) // it turns other sites' pages away
	if err != nil {
		return
	}
	defer socket.Close()
	open, closed := context.WithCancel(r.Context())
	defer closed()
	go func() {
		_, _, _ = socket.NextReader() // the page sends nothing, so this returns when it has gone
		closed()
	}()
	p.follow(open, r, func(state []byte) error { return socket.WriteMessage(websocket.TextMessage, state) })
}

func (p *playground) follow(ctx context.Context, r *http.Request, send func([]byte) error) {
	reader, err := p.player(r.URL.Query().Get("player"))
	if err != nil {
		reader = p.players[0]
	}
	for place := p.place(r.URL.Query().Get("place")); ; {
		changed := p.discord.Changed()
		state, err := json.Marshal(struct {
			Reader   fakediscord.User      `json:"reader"`
			Users    []fakediscord.User    `json:"users"`
			Commands []fakediscord.Command `json:"commands"`
			Examples []string              `json:"examples"`
			Messages []fakediscord.Message `json:"messages"`
		}{reader, p.users(), p.commands(reader, place), p.examples, p.discord.Messages(place, reader)})
		if err != nil || send(state) != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
