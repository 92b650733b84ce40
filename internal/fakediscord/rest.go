package fakediscord

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

// An apiError is a refusal that a correct bot can meet. Any other error in a route is a violation.
type apiError struct {
	status  int
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e apiError) Error() string { return e.Message }

var (
	errUnauthorized       = apiError{http.StatusUnauthorized, 0, "401: Unauthorized"}
	errInvalidToken       = apiError{http.StatusUnauthorized, 50027, "Invalid Webhook Token"}
	errUnknownWebhook     = apiError{http.StatusNotFound, 10015, "Unknown Webhook"}
	errUnknownMessage     = apiError{http.StatusNotFound, 10008, "Unknown Message"}
	errUnknownMember      = apiError{http.StatusNotFound, 10007, "Unknown Member"}
	errUnknownInteraction = apiError{http.StatusNotFound, 10062, "Unknown interaction"}
	errAcknowledged       = apiError{http.StatusBadRequest, 40060, "Interaction has already been acknowledged."}
	errInvalidBody        = apiError{http.StatusBadRequest, 50035, "Invalid Form Body"}
)

// object is JSON that is only ever written.
type object = map[string]any

// A route runs with s.mu held. It returns the answer to encode, or nil for none.
type route func(r *http.Request, body []byte) (any, error)

func (s *Server) routes() http.Handler {
	asBot := func(next route) route {
		return func(r *http.Request, body []byte) (any, error) {
			if r.Header.Get("Authorization") != "Bot "+Token {
				return nil, errUnauthorized
			}
			return next(r, body)
		}
	}
	mux := http.NewServeMux()
	for pattern, handle := range map[string]route{
		"GET /api/v10/applications/@me":                                             asBot(s.application),
		"GET /api/v10/gateway":                                                      s.gateway.address,
		"GET /api/v10/channels/{channel}/messages/{message}":                        asBot(s.channelMessage),
		"GET /api/v10/guilds/{id}/members/{user}":                                   asBot(s.member),
		"GET /api/v10/gateway/bot":                                                  asBot(s.gateway.advice),
		"PUT /api/v10/applications/" + applicationID + "/commands":                  asBot(s.register),
		"PUT /api/v10/applications/" + applicationID + "/guilds/{id}/commands":      asBot(s.register),
		"GET /api/v10/applications/" + applicationID + "/commands":                  asBot(s.listCommands),
		"GET /api/v10/applications/" + applicationID + "/guilds/{id}/commands":      asBot(s.listCommands),
		"GET /api/v10/users/@me/guilds":                                             asBot(s.listServers),
		"PATCH /api/v10/channels/{channel}/messages/{message}":                      asBot(s.channelMessage),
		"DELETE /api/v10/channels/{channel}/messages/{message}":                     asBot(s.channelMessage),
		"GET /api/v10/webhooks/" + applicationID + "/{token}/messages/{message}":    s.followUpMessage,
		"PATCH /api/v10/webhooks/" + applicationID + "/{token}/messages/{message}":  s.followUpMessage,
		"DELETE /api/v10/webhooks/" + applicationID + "/{token}/messages/{message}": s.followUpMessage,
		"POST /api/v10/interactions/{id}/{token}/callback":                          s.callback,
		"POST /api/v10/webhooks/" + applicationID + "/{token}":                      s.followUp,
		"GET /api/v10/webhooks/" + applicationID + "/{token}/messages/@original":    s.original,
		"PATCH /api/v10/webhooks/" + applicationID + "/{token}/messages/@original":  s.original,
		"DELETE /api/v10/webhooks/" + applicationID + "/{token}/messages/@original": s.original,
		"/": func(*http.Request, []byte) (any, error) { return nil, errors.New("no such route") },
	} {
		var handler http.Handler = s.serve(handle)
		if s.options.Intercept != nil {
			handler = s.options.Intercept(handler)
		}
		mux.Handle(pattern, handler)
	}
	mux.HandleFunc("/socket/", s.serveGateway)
	return mux
}

func (s *Server) faulted(w http.ResponseWriter, r *http.Request) bool {
	fault := s.fault.Load()
	return fault != nil && *fault != nil && (*fault)(w, r)
}

func (s *Server) serve(handle route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.Calls.Add(1)
		if s.faulted(w, r) {
			return
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the bot has gone
		}

		s.mu.Lock()
		answer, err := handle(r, body)
		if !strings.HasPrefix(r.UserAgent(), "DiscordBot (https://") {
			err = errors.New("the User-Agent is not a bot's")
		}
		refusal, expected := errors.AsType[apiError](err)
		if err != nil && !expected {
			s.violate(r.Method+" "+r.URL.Path, err)
			refusal = errInvalidBody
		}
		s.mu.Unlock()

		time.Sleep(s.options.Latency)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
		switch {
		case err != nil:
			w.WriteHeader(refusal.status)
			answer = refusal
		case answer == nil:
			w.WriteHeader(http.StatusNoContent)
			return
		}
		_ = json.NewEncoder(w).Encode(answer) // the bot may have gone
	}
}

func (s *Server) callback(r *http.Request, body []byte) (any, error) {
	e := s.exchanges[r.PathValue("token")]
	if e == nil || e.id != r.PathValue("id") {
		return nil, errUnknownInteraction
	}
	if err := s.acknowledge(e, body); err != nil || r.URL.Query().Get("with_response") != "true" {
		return nil, err
	}
	return object{"interaction": object{"id": e.id, "type": e.kind, "response_message_id": e.original, "response_message_ephemeral": s.messages[e.original].Private}}, nil
}

func (s *Server) member(r *http.Request, _ []byte) (any, error) {
	u, found := s.members.Load(r.PathValue("user"))
	until, _ := s.timeOuts.Load(r.PathValue("user"))
	switch {
	case s.isShut(r.PathValue("id")):
		return nil, errUnknownServer
	case !found:
		return nil, errUnknownMember
	}
	return object{"user": u, "nick": nil, "roles": []string{}, "communication_disabled_until": until}, nil
}

// webhook finds the interaction whose token a request uses.
func (s *Server) webhook(r *http.Request) (*exchange, error) {
	switch e := s.exchanges[r.PathValue("token")]; {
	case e == nil || time.Since(e.sent) > tokenLife:
		return nil, errInvalidToken
	case !e.acknowledged:
		return nil, errUnknownWebhook
	default:
		return e, nil
	}
}

func (s *Server) followUp(r *http.Request, body []byte) (any, error) {
	e, err := s.webhook(r)
	if err != nil {
		return nil, err
	}
	var d draft
	if err := json.Unmarshal(body, &d); err != nil {
		return nil, err
	}
	if s.messages[e.original].Thinking {
		return nil, errors.New("a follow-up would take the placeholder's place, and its visibility")
	}
	if e.channel.Outside && len(e.followUps) == 5 {
		return nil, errors.New("a user's install allows five follow-ups")
	}
	m, err := s.write(e.reply(d), d)
	e.followUps = append(e.followUps, m.ID)
	return m.wire(), err
}

func (s *Server) followUpMessage(r *http.Request, body []byte) (any, error) {
	e, err := s.webhook(r)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(e.followUps, r.PathValue("message")) {
		return nil, errUnknownMessage
	}
	return s.actOn(r.PathValue("message"), r, body)
}

func (s *Server) original(r *http.Request, body []byte) (any, error) {
	e, err := s.webhook(r)
	if err != nil {
		return nil, err
	}
	return s.actOn(e.original, r, body)
}

// actOn reads, edits or deletes a message, as r's method says.
func (s *Server) actOn(id string, r *http.Request, body []byte) (any, error) {
	m, found := s.messages[id]
	switch {
	case !found:
		return nil, errUnknownMessage
	case r.Method != http.MethodGet && s.isShut(m.Channel.ID):
		return nil, errLocked
	case r.Method == http.MethodPatch:
		return s.edit(m, body)
	case r.Method == http.MethodDelete:
		s.remove(m.ID)
		return nil, nil
	}
	return m.wire(), nil
}

func (s *Server) channelMessage(r *http.Request, body []byte) (any, error) {
	switch m := s.messages[r.PathValue("message")]; {
	case m.Channel.Outside:
		return nil, errors.New("the bot token opens nothing where the bot is not")
	case s.isShut(m.Channel.Server):
		return nil, errNoAccess
	case m.Private, m.Channel.ID != r.PathValue("channel"):
		return nil, errUnknownMessage
	default:
		return s.actOn(m.ID, r, body)
	}
}

func (s *Server) edit(m Message, body []byte) (any, error) {
	var d draft
	if err := json.Unmarshal(body, &d); err != nil {
		return nil, err
	}
	if d.Flags&flagEphemeral != 0 {
		return nil, errors.New("an edit cannot make a message private")
	}
	m, err := s.write(m, d)
	return m.wire(), err
}

// ExpireTokens ends every interaction token so far, as 15 minutes would.
func (s *Server) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.exchanges)
}

// Skip makes every interaction token so far older by d, and moves the clock on by which time-outs end.
func (s *Server) Skip(d time.Duration) {
	s.skipped.Add(int64(d))
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.exchanges {
		e.sent = e.sent.Add(-d)
	}
}
