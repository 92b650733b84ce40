package rest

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

// ErrTokenRefused means that Discord does not accept the bot token.
var ErrTokenRefused = errors.New("the bot token was refused by Discord")

// maxFieldErrors is how many of Discord's complaints about single fields an Error's message lists.
const maxFieldErrors = 5

// An Error is a response whose status is not a success. A request that a known rate limit kept from being sent also
// fails with an Error, of status 429.
type Error struct {
	Status     int           // of HTTP
	Code       int           // Discord's own, or 0
	Message    string        // holds no token
	RetryAfter time.Duration // how long the rate limit lasts; 0 if the error is not a rate limit
	Retried    bool          // an earlier try had failed, and Discord may have acted on that one

	bodyRetryAfter float64 // the body's retry_after, in seconds
	bodyGlobal     bool    // the body's global
}

func (e *Error) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d, code %d %s", e.Status, e.Code, e.Message))
}

// parseError builds an Error from a response. The body need not be JSON, since it may come from a proxy.
func parseError(status int, body []byte) *Error {
	var fields struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
		Errors     json.RawMessage `json:"errors"`
	}
	_ = json.Unmarshal(body, &fields) // a field that cannot be read stays zero
	message := fields.Message
	if found := fieldErrors("", fields.Errors); len(found) > 0 {
		message += ": " + strings.Join(found[:min(len(found), maxFieldErrors)], "; ")
	}
	return &Error{
		Status:         status,
		Code:           fields.Code,
		Message:        message,
		bodyRetryAfter: fields.RetryAfter,
		bodyGlobal:     fields.Global,
	}
}

// fieldErrors flattens the tree in which Discord says what is wrong with a request's body. The tree mirrors that
// body, with a list named _errors at each faulty field. An entry of the result reads "3.name_localizations: bad".
func fieldErrors(path string, tree json.RawMessage) []string {
	var children map[string]json.RawMessage
	_ = json.Unmarshal(tree, &children) // anything but an object has no children

	var found []string
	for _, name := range slices.Sorted(maps.Keys(children)) {
		if name != "_errors" {
			childPath := strings.TrimPrefix(path+"."+name, ".")
			found = append(found, fieldErrors(childPath, children[name])...)
			continue
		}
		var complaints []struct{ Message string }
		_ = json.Unmarshal(children[name], &complaints)
		for _, complaint := range complaints {
			found = append(found, strings.TrimPrefix(path+": "+complaint.Message, ": "))
		}
	}
	return found
}

// IsPermanent reports whether err is a refusal that no retry will change. That is any status from 400 to 499, except
// a rate limit or a time-out.
func IsPermanent(err error) bool {
	status := Status(err)
	return status/100 == 4 && status != http.StatusRequestTimeout && RetryAfter(err) == 0
}

// Status returns the HTTP status of the [Error] that err wraps, or 0 if it wraps none.
func Status(err error) int {
	if apiErr, ok := errors.AsType[*Error](err); ok {
		return apiErr.Status
	}
	return 0
}

// Code returns Discord's code for the [Error] that err wraps, or 0 if it wraps none.
func Code(err error) int {
	if apiErr, ok := errors.AsType[*Error](err); ok {
		return apiErr.Code
	}
	return 0
}

// RetryAfter returns how long the rate limit that caused err lasts, or 0 if no rate limit did.
func RetryAfter(err error) time.Duration {
	if apiErr, ok := errors.AsType[*Error](err); ok {
		return apiErr.RetryAfter
	}
	return 0
}
