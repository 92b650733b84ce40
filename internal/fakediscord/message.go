package fakediscord

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const flagEphemeral = 1 << 6

// A Message is a snapshot. Clicking an old one is what a lagging client does.
type Message struct {
	ID      string      `json:"id"`
	Content string      `json:"content"`
	Embeds  []Embed     `json:"embeds"`
	Rows    []Component `json:"components"`

	Channel  Channel  `json:"-"`
	Invoker  User     `json:"invoker"`           // whose interaction it answers
	Command  string   `json:"command,omitempty"` // the one it answers, if any
	Private  bool     `json:"private"`           // only Invoker sees it
	Thinking bool     `json:"thinking"`          // a deferred reply's placeholder
	Pinged   []string `json:"pinged"`            // the IDs of those who were notified
	Resolved []string `json:"-"`                 // the IDs that it last listed in allowed_mentions, whose names every client can show
}

// wire returns m as Discord sends it to a bot.
func (m Message) wire() object {
	flags := 0
	if m.Private {
		flags = flagEphemeral
	}
	return object{"id": m.ID, "channel_id": m.Channel.ID, "author": Bot, "content": m.Content, "embeds": m.Embeds, "components": m.Rows, "flags": flags}
}

// An Embed is a box of rich text.
type Embed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Color       int    `json:"color,omitempty"`
	Author      struct {
		Name string `json:"name"`
	} `json:"author,omitzero"`
	Footer struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Fields []struct {
		Name   string `json:"name"`
		Value  string `json:"value"`
		Inline bool   `json:"inline"`
	} `json:"fields,omitempty"`
}

// A ComponentType tells components apart.
type ComponentType int

// The components that a Server knows.
const (
	Row       ComponentType = 1
	Button    ComponentType = 2
	Menu      ComponentType = 3
	TextInput ComponentType = 4
	Text      ComponentType = 10 // in a modal, beside its inputs
	Label     ComponentType = 18 // in a modal, round one input
)

// A Component is a row, or something in one.
type Component struct {
	Type        ComponentType `json:"type"`
	CustomID    string        `json:"custom_id,omitempty"`
	Label       string        `json:"label,omitempty"`
	Content     string        `json:"content,omitempty"`
	Style       int           `json:"style,omitempty"`
	URL         string        `json:"url,omitempty"`
	Disabled    bool          `json:"disabled,omitempty"`
	Emoji       *Emoji        `json:"emoji,omitempty"`
	Placeholder string        `json:"placeholder,omitempty"`
	Options     []MenuOption  `json:"options,omitempty"`
	Value       string        `json:"value,omitempty"`
	Required    *bool         `json:"required,omitempty"`
	MinLength   int           `json:"min_length,omitempty"`
	MaxLength   int           `json:"max_length,omitempty"`
	Components  []Component   `json:"components,omitempty"` // of a Row
	Component   *Component    `json:"component,omitempty"`  // of a Label
}

// An Emoji decorates a button or an option.
type Emoji struct {
	Name string `json:"name"`
}

// A MenuOption is one choice in a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// A Modal is a form that the bot has opened.
type Modal struct {
	CustomID string      `json:"custom_id"`
	Title    string      `json:"title"`
	Rows     []Component `json:"components"`
}

// Inputs returns m's text inputs. Each stands in a Label, or in the deprecated way alone in a Row.
func (m Modal) Inputs() []Component {
	var inputs []Component
	for _, part := range m.Rows {
		if part.Component != nil {
			inputs = append(inputs, *part.Component)
		}
		inputs = append(inputs, part.Components...)
	}
	return inputs
}

// Controls returns m's buttons and menus, in reading order.
func (m Message) Controls() []Component {
	var controls []Component
	for _, row := range m.Rows {
		controls = append(controls, row.Components...)
	}
	return controls
}

// A draft is a message or a modal as the bot sends it. In an edit, a part that
// is missing or null stays as it was.
type draft struct {
	Content  *string     `json:"content"`
	Embeds   []Embed     `json:"embeds"`
	Rows     []Component `json:"components"`
	Flags    int         `json:"flags"`
	Mentions *struct {
		Parse []string `json:"parse"`
		Users []string `json:"users"`
	} `json:"allowed_mentions"`
	CustomID string `json:"custom_id"`
	Title    string `json:"title"`
}

var mention = regexp.MustCompile(`<@!?(\d+)>`)

// write applies d to m, which is new or being edited, and stores it. The caller holds s.mu.
func (s *Server) write(m Message, d draft) (Message, error) {
	if d.Content != nil {
		m.Content = *d.Content
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
	}
	if d.Rows != nil {
		m.Rows = d.Rows
	}
	if err := cmp.Or(checkMessage(m), checkMentions(d)); err != nil {
		return m, err
	}
	m.Resolved = nil
	if d.Mentions != nil {
		m.Resolved = d.Mentions.Users
	}
	m.Thinking = false
	if m.ID == "" { // only a new message notifies
		m.ID = s.NewID()
		for _, found := range mention.FindAllStringSubmatch(m.Content, -1) {
			allowed := d.Mentions == nil || slices.Contains(d.Mentions.Parse, "users") || slices.Contains(d.Mentions.Users, found[1])
			if allowed && !slices.Contains(m.Pinged, found[1]) {
				m.Pinged = append(m.Pinged, found[1])
			}
		}
	}
	s.put(m)
	return m, nil
}

// put stores a new or edited message. The caller holds s.mu.
func (s *Server) put(m Message) {
	s.messages[m.ID] = m
	if s.options.Observe != nil {
		s.options.Observe(m, false)
	}
	s.announce()
}

// remove deletes a message, if it is there. The caller holds s.mu.
func (s *Server) remove(id string) {
	if m, found := s.messages[id]; found && s.options.Observe != nil {
		s.options.Observe(m, true)
	}
	delete(s.messages, id)
	s.announce()
}

// Message returns a message as it is now. Its ID is empty if it is gone.
func (s *Server) Message(id string) Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.messages[id]
}

// Messages returns what reader sees in a channel, oldest first.
func (s *Server) Messages(channel Channel, reader User) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	var seen []Message
	for _, m := range s.messages {
		if m.Channel == channel && (!m.Private || m.Invoker.ID == reader.ID) {
			seen = append(seen, m)
		}
	}
	slices.SortFunc(seen, func(a, b Message) int { return strings.Compare(a.ID, b.ID) })
	return seen
}

// Delete removes a message, as a moderator would.
func (s *Server) Delete(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(id)
}

// Restore puts back a message that was posted before this Server started.
func (s *Server) Restore(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages[m.ID] = m
}
