package gateway

import (
	"errors"
	"fmt"

	"github.com/gorilla/websocket"

	"recess/bot/rest"
)

// fatalCloseCodes explains each close code after which reconnecting is no use.
var fatalCloseCodes = map[int]error{
	4004: rest.ErrTokenRefused,
	4010: errors.New("invalid shard"),
	4011: errors.New("sharding required: the bot has outgrown its shards, and a restart will use more"),
	4012: errors.New("invalid API version: upgrade Recess"),
	4013: errors.New("invalid intents"),
	4014: errors.New("disallowed intents"),
}

// The close codes after which the bot can reconnect, but must start a new session.
const (
	closeNotAuthenticated = 4003
	closeInvalidSequence  = 4007
	closeSessionTimedOut  = 4009
)

// closeCode returns the code with which Discord closed a connection, or 0 if err holds none.
func closeCode(err error) int {
	if closeErr, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closeErr.Code
	}
	return 0
}

// fatalError is given the error that ended a connection to gatewayURL. It returns why reconnecting is no use, or nil
// if the shard should reconnect.
func fatalError(gatewayURL string, err error) error {
	code := takeFatalClose(gatewayURL)
	if code == 0 {
		code = closeCode(err)
	}
	if reason := fatalCloseCodes[code]; reason != nil {
		return fmt.Errorf("the gateway closed with code %d: %w", code, reason)
	}
	if errors.Is(err, rest.ErrTokenRefused) || errors.Is(err, errProxyScheme) {
		return err
	}
	return nil
}

// endsSession reports whether a connection that ended with err has left no session to resume.
func endsSession(err error) bool {
	switch closeCode(err) {
	case closeNotAuthenticated, closeInvalidSequence, closeSessionTimedOut:
		return true
	}
	return errors.Is(err, errInvalidSession)
}
