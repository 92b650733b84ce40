package rest

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
)

const (
	redacted = "[token]"
	// maxIDLength is the most digits that an ID has. In a path, only an interaction's token is longer.
	maxIDLength = 20
)

// Redact removes the bot token from a text that came from outside, so that the text can be logged.
func (c *Client) Redact(text string) string { return strings.ReplaceAll(text, c.token, redacted) }

// redactRequest is Redact for a text that may echo req, as a proxy's error does. It also removes any interaction
// token that is in req's path.
func (c *Client) redactRequest(req *http.Request, text string) string {
	for segment := range strings.SplitSeq(req.URL.Path, "/") {
		if len(segment) > maxIDLength {
			text = strings.ReplaceAll(text, segment, redacted)
		}
	}
	return c.Redact(text)
}

// WithoutURL unwraps the [url.Error] that net/http puts round a failure, because its URL may hold a token.
func WithoutURL(err error) error {
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return urlErr.Err
	}
	return err
}
