package fakediscord

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

// The option types that a Server knows.
const (
	StringOption = 3
	UserOption   = 6
)

// UserCommand is the type of an entry of a user's Apps menu.
const UserCommand = 2

// A Command is a registered command, or an option of one.
type Command struct {
	ID           string            `json:"id,omitempty"`
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations"`
	Options      []Command         `json:"options"`
	Required     bool              `json:"required"`
	MaxLength    int               `json:"max_length"`

	Permissions      int64  `json:"default_member_permissions,omitzero"`
	IntegrationTypes []int  `json:"integration_types"`
	Contexts         []int  `json:"contexts"`
	Server           string `json:"-"` // the only one that has it, if any
}

// OfferedTo reports whether Discord's client would list c for u in a channel.
func (c Command) OfferedTo(u User, in Channel) bool {
	switch {
	case in.Outside && !slices.Contains(c.IntegrationTypes, 1):
		return false
	case in.Server != "":
		return u.Permissions()&c.Permissions == c.Permissions
	case in.Outside:
		return slices.Contains(c.Contexts, 2)
	}
	return c.Contexts == nil || slices.Contains(c.Contexts, 1)
}

// An Argument fills a command's option, with a User or with Text.
type Argument struct {
	Option string
	Text   string
	User   User
}

// Run sends a slash command, or an entry of the Apps menu of the one argument's User.
// Like Discord's client, it refuses one that does
// not fit what the bot registered.
func (s *Server) Run(u User, in Channel, name string, arguments ...Argument) (Response, error) {
	commands := s.Commands()
	at := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name })
	if at < 0 {
		return Response{}, fmt.Errorf("there is no command /%s", name)
	}
	if !commands[at].OfferedTo(u, in) {
		return Response{}, fmt.Errorf("/%s is not offered to %s here", name, u.Name)
	}
	if commands[at].Type == UserCommand {
		if len(arguments) != 1 || arguments[0].User.ID == "" {
			return Response{}, fmt.Errorf("%q is in a user's menu", name)
		}
		target := arguments[0].User
		data := object{"name": name, "type": UserCommand, "target_id": target.ID, "resolved": object{"users": object{target.ID: target}}}
		return s.interact(&exchange{kind: slash, user: u, channel: in, command: name}, nil, data)
	}
	options, users := []object{}, map[string]User{}
	for _, option := range commands[at].Options {
		i := slices.IndexFunc(arguments, func(a Argument) bool { return a.Option == option.Name })
		if i < 0 && !option.Required {
			continue
		}
		if i < 0 || (option.Type == UserOption) != (arguments[i].User.ID != "") {
			return Response{}, fmt.Errorf("%s is missing, or of the wrong kind", option.Name)
		}
		value := arguments[i].Text
		if most := cmp.Or(option.MaxLength, 6000); utf8.RuneCountInString(value) > most {
			return Response{}, fmt.Errorf("%s takes at most %d characters", option.Name, most)
		}
		if option.Type == UserOption {
			value = arguments[i].User.ID
			users[value] = arguments[i].User
		}
		options = append(options, object{"name": option.Name, "type": option.Type, "value": value})
	}
	if len(options) != len(arguments) {
		return Response{}, fmt.Errorf("/%s has no such option", name)
	}
	data := object{"name": name, "type": 1, "options": options, "resolved": object{"users": users}}
	return s.interact(&exchange{kind: slash, user: u, channel: in, command: name}, nil, data)
}

// Click presses a button of m, or picks a value in its menu.
func (s *Server) Click(u User, m Message, c Component, values ...string) (Response, error) {
	if c.Disabled || m.Private && m.Invoker.ID != u.ID {
		return Response{}, errors.New("that cannot be clicked")
	}
	data := object{"custom_id": c.CustomID, "component_type": c.Type}
	if c.Type == Menu {
		data["values"] = values
	}
	return s.interact(&exchange{kind: click, user: u, channel: m.Channel, clicked: m.ID}, &m, data)
}

// Submit fills in the modal that a click on m opened.
func (s *Server) Submit(u User, m Message, modal Modal, values ...string) (Response, error) {
	if err := checkModal(modal); err != nil {
		return Response{}, err
	}
	if len(values) != len(modal.Inputs()) {
		return Response{}, fmt.Errorf("the modal has %d inputs", len(modal.Inputs()))
	}
	var rows []object
	inputs := modal.Inputs()
	for _, part := range modal.Rows {
		if part.Type == Text {
			rows = append(rows, object{"type": Text})
			continue
		}
		input := object{"type": TextInput, "custom_id": inputs[0].CustomID, "value": values[0]}
		inputs, values = inputs[1:], values[1:]
		if part.Type == Label {
			rows = append(rows, object{"type": Label, "component": input})
		} else {
			rows = append(rows, object{"type": Row, "components": []object{input}})
		}
	}
	data := object{"custom_id": modal.CustomID, "components": rows}
	if m.ID == "" {
		return s.interact(&exchange{kind: submit, user: u, channel: m.Channel}, nil, data)
	}
	return s.interact(&exchange{kind: submit, user: u, channel: m.Channel, clicked: m.ID}, &m, data)
}
