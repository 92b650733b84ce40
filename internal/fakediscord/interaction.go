package fakediscord

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	crypto "crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	responseWindow = 3 * time.Second
	tokenLife      = 15 * time.Minute
)

// TokenPrefix starts every interaction token, so that a test can search a log for them.
const TokenPrefix = "aW50ZXJhY3Rpb246"

// ErrNoResponse is what a user sees as "This interaction failed".
var ErrNoResponse = errors.New("the application did not respond")

type kind int

const (
	slash  kind = 2
	click  kind = 3
	submit kind = 5
)

// A Callback is a type of first response.
type Callback int

// The callbacks.
const (
	Posted         Callback = 4
	DeferredPost   Callback = 5
	DeferredUpdate Callback = 6
	Updated        Callback = 7
	OpenedModal    Callback = 9
)

// A Response is the bot's first answer to an interaction.
type Response struct {
	Message  // posted, edited or left as it was
	Callback Callback
	Modal    Modal
	Took     time.Duration

	event []byte
}

// An exchange is an interaction, and what has come of it.
type exchange struct {
	id      string
	kind    kind
	user    User
	channel Channel
	command string
	clicked string // a message's ID
	sent    time.Time

	acknowledged bool
	followUps    []string // their IDs
	original     string   // the ID of the message that its token edits
	responded    chan Response
}

// reply starts a new message in answer to e.
func (e *exchange) reply(d draft) Message {
	forced := e.channel.Hushed || e.channel.Outside && e.channel.Server != "" && e.user.Restricted
	return Message{Channel: e.channel, Invoker: e.user, Command: e.command, Private: forced || d.Flags&flagEphemeral != 0}
}

func (s *Server) interact(e *exchange, on *Message, data object) (Response, error) {
	if !s.canAct(e.user, e.channel) {
		return Response{}, ErrNoResponse
	}
	// Real tokens are about this long, which matters to the bot's storage.
	token := TokenPrefix + strings.Repeat(crypto.Text(), 8)
	e.id, e.responded = s.NewID(), make(chan Response, 1)
	if e.kind == click {
		s.lastClicks.Store(e.user.ID, e.id)
	}
	event := object{
		"id": e.id, "application_id": applicationID, "type": e.kind, "token": token, "version": 1, "data": data,
		"channel": object{"id": e.channel.ID}, "channel_id": e.channel.ID, "locale": cmp.Or(e.user.Locale, "en-US"), "app_permissions": "1024",
	}
	if e.channel.Server == "" {
		event["user"], event["context"], event["authorizing_integration_owners"] = e.user, 1, object{"0": "0"}
	} else {
		event["guild_id"], event["guild_locale"] = e.channel.Server, "en-US"
		event["context"], event["authorizing_integration_owners"] = 0, object{"0": e.channel.Server}
		event["member"] = object{"user": e.user, "permissions": strconv.FormatInt(e.user.Permissions(), 10), "roles": []string{}}
	}
	if e.channel.Outside {
		installer := e.user
		if on != nil {
			installer = on.Invoker
		}
		event["authorizing_integration_owners"] = object{"1": installer.ID}
		if e.channel.Server == "" {
			event["context"] = 2
		}
	}
	if on != nil {
		event["message"] = on.wire()
	}
	encoded, err := json.Marshal(event)
	if err != nil {
		return Response{}, err
	}

	s.mu.Lock()
	s.exchanges[token], e.sent = e, time.Now()
	s.mu.Unlock()
	s.deliver(e, e.channel, encoded)
	select {
	case response := <-e.responded:
		response.event = encoded
		return response, nil
	case <-time.After(responseWindow):
		return Response{}, ErrNoResponse
	}
}

// Redeliver sends r's interaction once more, and does not wait for what comes of it.
func (s *Server) Redeliver(r Response) { s.deliver(nil, r.Channel, r.event) }

func (s *Server) deliver(e *exchange, in Channel, event []byte) {
	s.mu.Lock()
	endpoints := s.endpoints
	s.mu.Unlock()
	if len(endpoints) == 0 {
		s.gateway.deliver(in.Server, event)
		return
	}
	go s.post(e, endpoints[int(s.posts.Add(1))%len(endpoints)], event)
}

// An InlineResponse is the bot's answer to an interaction that was sent by HTTP.
type InlineResponse struct {
	Callback Callback
	Clicked  string // the ID of the message, if there was one
	// Apply makes the response take effect, and reports false if it is too late for that.
	Apply func() bool
}

// post sends an interaction by HTTP. e is nil for a second delivery, whose response is ignored.
func (s *Server) post(e *exchange, endpoint string, event []byte) {
	resp, err := s.client.Do(s.Signed(endpoint, event, time.Now()))
	if err != nil {
		return
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK || e == nil || s.losingInline.Load() {
		return
	}
	apply := func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		err := s.acknowledge(e, body)
		if _, expected := errors.AsType[apiError](err); err != nil && !expected {
			s.violate("an inline response", err)
		}
		return err == nil
	}
	if s.options.Inline == nil {
		apply()
		return
	}
	var response struct{ Type Callback }
	_ = json.Unmarshal(body, &response) // apply reports a malformed one
	s.options.Inline(InlineResponse{Callback: response.Type, Clicked: e.clicked, Apply: apply})
}

// Signed returns the request in which Discord would post body to url at a given time.
func (s *Server) Signed(url string, body []byte, at time.Time) *http.Request {
	req, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		panic(err) // the caller's URL is malformed
	}
	timestamp := strconv.FormatInt(at.Unix(), 10)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-Signature-Timestamp", timestamp)
	req.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), body...))))
	return req
}

// acknowledge takes the one first response to e. The caller holds s.mu.
func (s *Server) acknowledge(e *exchange, body []byte) error {
	var callback struct {
		Type Callback `json:"type"`
		Data draft    `json:"data"`
	}
	err := json.Unmarshal(body, &callback)
	d, r := callback.Data, Response{Callback: callback.Type, Took: time.Since(e.sent)}
	clicked, stillThere := s.messages[e.clicked]
	switch inPlace := r.Callback == Updated || r.Callback == DeferredUpdate; {
	case err != nil:
	case e.acknowledged:
		err = errAcknowledged
	case r.Took > responseWindow:
		err = errUnknownInteraction
	case r.Callback == Posted:
		r.Message, err = s.write(e.reply(d), d)
	case r.Callback == DeferredPost:
		r.Message = e.reply(d)
		r.ID, r.Thinking = s.NewID(), true
		s.put(r.Message)
	case r.Callback == OpenedModal && e.kind != submit:
		r.Channel, r.Modal = e.channel, Modal{CustomID: d.CustomID, Title: d.Title, Rows: d.Rows}
		err = checkModal(r.Modal)
	case !inPlace || e.clicked == "":
		err = fmt.Errorf("callback type %d cannot answer this interaction of type %d", r.Callback, e.kind)
	case !stillThere:
		err = errUnknownMessage
	case r.Callback == Updated:
		r.Message, err = s.write(clicked, d)
	default:
		r.Message = clicked
	}
	if err == nil {
		e.acknowledged, e.original = true, r.ID
		e.responded <- r
	}
	return err
}
