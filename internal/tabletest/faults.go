package tabletest

import (
	"bytes"
	"io"
	"net/http"
	"strings"

	"recess/internal/fakediscord"
)

// A Trouble is what Discord does with a request in place of serving it.
type Trouble func(http.ResponseWriter, *http.Request)

// Status answers with a status and a body.
func Status(status int, body string) Trouble {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) }
}

// The usual troubles.
var (
	Unavailable = Status(http.StatusServiceUnavailable, "")
	NoAccess    = Status(http.StatusForbidden, `{"code":50001}`)
	// Silence never answers.
	Silence Trouble = func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}
)

// Fail gives trouble to every request whose method and path, as in "GET /api/v10/gateway",
// contain part, until [Table.Mend].
func (tb *Table) Fail(part string, trouble Trouble) {
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		hit := strings.Contains(r.Method+" "+r.URL.Path, part)
		if hit {
			trouble(w, r)
		}
		return hit
	})
}

// Mend ends the trouble.
func (tb *Table) Mend() { tb.SetFault(nil) }

// InVain acts while Discord loses every first response.
func (tb *Table) InVain(act func() (Response, error)) {
	tb.T.Helper()
	tb.Fail("/callback", Unavailable)
	defer tb.Mend()
	_, err := act()
	Want(tb, "its fate", err, fakediscord.ErrNoResponse)
}

// PressInVain presses a button, and the reply is lost.
func (tb *Table) PressInVain(u User, m Message, label string) {
	tb.T.Helper()
	button, _ := Control(m, label)
	tb.InVain(func() (Response, error) { return tb.Click(u, m, button) })
}

// HangUp drops a request's connection, and leaves the request to be served all the same.
// It is for a fault that then reports false.
func HangUp(w http.ResponseWriter, r *http.Request) {
	PeekBody(r)
	conn, _, _ := http.NewResponseController(w).Hijack()
	_ = conn.Close()
}

// PeekBody returns a request's body, which can then be read again.
func PeekBody(r *http.Request) string {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return string(body)
}

// PressUnanswered presses a button, and does not wait for the reply.
func (tb *Table) PressUnanswered(u User, m Message, label string) {
	button, _ := Control(m, label)
	go func() { _, _ = tb.Click(u, m, button) }() // such a test looks at the message, and not at the response
}
