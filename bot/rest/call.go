package rest

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// A Call makes exactly one REST call on a session. Most calls use one of the session's methods. [Get] and [Send]
// serve the routes for which discordgo v0.28.1 has no method, or has types that lack fields.
type Call func(*discordgo.Session) error

// Get returns a Call that reads one of discordgo's endpoints, and decodes the response into result.
func Get[Result any](endpoint string, result *Result) Call {
	return func(s *discordgo.Session) error {
		response, err := s.Request(http.MethodGet, endpoint, nil)
		if err != nil {
			return err
		}
		return decode(response, result)
	}
}

// Send returns a Call that sends body as JSON to one of discordgo's endpoints, and decodes the response into result.
func Send[Body, Result any](method, endpoint string, body *Body, result *Result) Call {
	return func(s *discordgo.Session) error {
		response, err := s.Request(method, endpoint, body)
		if err != nil {
			return err
		}
		return decode(response, result)
	}
}

// decode leaves result as it is if the response has no body, and leaves a field that has the wrong type.
func decode[Result any](response []byte, result *Result) error {
	if len(response) == 0 {
		return nil
	}
	err := json.Unmarshal(response, result)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
		return nil
	}
	return err
}
