package bot

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// fatalCloses explains the close codes after which reconnecting is no use.
var fatalCloses = map[int]error{
	4004: ErrTokenRefused,
	4010: errors.New("invalid shard"),
	4011: errors.New("sharding required: the bot has outgrown its shards, and a restart will use more"),
	4012: errors.New("invalid API version: upgrade Recess"),
	4013: errors.New("invalid intents"),
	4014: errors.New("disallowed intents"),
}

// loggedCloses holds the latest fatal *websocket.CloseError of each gateway, by its URL.
var loggedCloses sync.Map

// These two settings of discordgo's are global.
func init() {
	discordgo.APIVersion = "10" // of the gateway
	// Its log can hold tokens, so none of it is kept. But a warning there is the
	// only place where it gives the close code of a connection that was running.
	discordgo.Logger = func(_, _ int, _ string, args ...any) {
		if len(args) != 2 {
			return
		}
		address, _ := args[0].(string)
		if closed, ok := args[1].(*websocket.CloseError); ok && fatalCloses[closed.Code] != nil {
			address, _, _ = strings.Cut(address, "?")
			loggedCloses.Store(address, closed)
		}
	}
}

// fatal returns why reconnecting is no use after a connection ended with err, or nil.
func (g *gateway) fatal(err error) error {
	if logged, ok := loggedCloses.LoadAndDelete(g.url); ok {
		err = logged.(error)
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCloses[closed.Code] != nil {
		return fmt.Errorf("the gateway closed with code %d: %w", closed.Code, fatalCloses[closed.Code])
	}
	if errors.Is(err, ErrTokenRefused) {
		return err
	}
	return nil
}

// endsSession reports whether err leaves nothing to resume.
func endsSession(err error) bool {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	return ok && (closed.Code == 4003 || closed.Code == 4007 || closed.Code == 4009) || errors.Is(err, errInvalidSession)
}
