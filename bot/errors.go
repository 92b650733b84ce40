package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

var (
	// ErrTokenRefused means that Discord does not accept the bot token.
	ErrTokenRefused = errors.New("the bot token was refused by Discord")
	// ErrNotDiscord means that the API's URL leads to a server that lacks Discord's routes.
	ErrNotDiscord = errors.New("that is not Discord's API")
	// ErrNotInServer means that Discord refuses to register commands in the server that was named.
	ErrNotInServer = errors.New("the bot is not in that server")
	// ErrCommandsRefused means that Discord finds fault with the list of commands itself.
	ErrCommandsRefused = errors.New("the commands were refused")
)

// Discord's error codes that discordgo v0.28.1 has no name for.
const (
	codeTooManyCommands = 30034
	codeTooManyOldEdits = 30046
)

// An apiError is an answer from Discord that is not a success.
type apiError struct {
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`

	status  int
	wait    time.Duration // of a rate limit
	retried bool
}

func (e *apiError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d, code %d %s", e.status, e.Code, e.Message))
}

// readRefusal makes what it can of a body, which need not be Discord's.
func readRefusal(status int, body []byte) *apiError {
	var refusal struct {
		apiError
		Errors json.RawMessage `json:"errors"`
	}
	_ = json.Unmarshal(body, &refusal)
	refusal.status = status
	if fields := fieldErrors("", refusal.Errors); len(fields) > 0 {
		refusal.Message += ": " + strings.Join(fields[:min(len(fields), 5)], "; ")
	}
	return &refusal.apiError
}

// fieldErrors flattens the tree in which Discord says what is wrong with a body,
// to entries such as "3.name_localizations: bad".
func fieldErrors(path string, tree json.RawMessage) (found []string) {
	var branches map[string]json.RawMessage
	_ = json.Unmarshal(tree, &branches) // anything else has no branches
	for _, name := range slices.Sorted(maps.Keys(branches)) {
		if name != "_errors" {
			found = append(found, fieldErrors(strings.TrimPrefix(path+"."+name, "."), branches[name])...)
			continue
		}
		var leaves []struct{ Message string }
		_ = json.Unmarshal(branches[name], &leaves)
		for _, leaf := range leaves {
			found = append(found, strings.TrimPrefix(path+": "+leaf.Message, ": "))
		}
	}
	return found
}

// isFinal reports whether err is a refusal that no retry will change.
func isFinal(err error) bool {
	refusal, ok := errors.AsType[*apiError](err)
	return ok && refusal.status/100 == 4 && refusal.wait == 0 && refusal.status != http.StatusRequestTimeout
}

// errorCode returns the code of Discord's refusal, or 0.
func errorCode(err error) int {
	if refusal, ok := errors.AsType[*apiError](err); ok {
		return refusal.Code
	}
	return 0
}

// RetryAfter returns how long a rate limit behind err lasts, or 0.
func RetryAfter(err error) time.Duration {
	if refusal, ok := errors.AsType[*apiError](err); ok {
		return refusal.wait
	}
	return 0
}
