package fakediscord

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Discord's documented limits. Exceeding one fails the whole request.

func between(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s: %d, where %d to %d are allowed", what, n, least, most)
	}
	return nil
}

func length(what, text string, least, most int) error {
	return between("characters in "+what, utf8.RuneCountInString(text), least, most)
}

func checkMessage(m Message) error {
	if strings.TrimSpace(m.Content) == "" && len(m.Embeds) == 0 && len(m.Rows) == 0 {
		return errors.New("the message is empty")
	}
	problems := []error{
		length("the content", m.Content, 0, 2000), between("embeds", len(m.Embeds), 0, 10),
		between("rows", len(m.Rows), 0, 5), checkRows(m.Rows, Button, Menu),
	}
	var all strings.Builder
	for _, e := range m.Embeds {
		all.WriteString(e.Title + e.Description + e.Author.Name + e.Footer.Text)
		problems = append(problems, length("a title", e.Title, 0, 256), length("a description", e.Description, 0, 4096),
			length("an author", e.Author.Name, 0, 256), length("a footer", e.Footer.Text, 0, 2048), between("fields", len(e.Fields), 0, 25))
		for _, field := range e.Fields {
			all.WriteString(field.Name + field.Value)
			problems = append(problems, length("a field's name", field.Name, 1, 256), length("a field", field.Value, 1, 1024))
		}
	}
	return errors.Join(append(problems, length("the embeds", all.String(), 0, 6000))...)
}

func checkMentions(d draft) error {
	if d.Mentions != nil && slices.Contains(d.Mentions.Parse, "users") && len(d.Mentions.Users) > 0 {
		return errors.New("allowed_mentions both parses users and lists them")
	}
	return nil
}

func checkModal(m Modal) error {
	problems := []error{
		length("a modal's custom_id", m.CustomID, 1, 100), length("a modal's title", m.Title, 1, 45),
		between("a modal's parts", len(m.Rows), 1, 5),
	}
	var rows []Component
	for _, part := range m.Rows {
		switch {
		case part.Type == Text:
			problems = append(problems, length("a modal's text", part.Content, 1, 4000))
		case part.Type != Label:
			rows = append(rows, part)
		case part.Component == nil || part.Component.Label != "":
			problems = append(problems, errors.New("a Label needs an input, with no label of its own"))
		default: // otherwise the rules are those of an input in a row
			input := *part.Component
			input.Label = part.Label
			rows = append(rows, Component{Type: Row, Components: []Component{input}})
		}
	}
	return errors.Join(append(problems, checkRows(rows, TextInput))...)
}

func checkRows(rows []Component, allowed ...ComponentType) error {
	var ids []string
	for _, row := range rows {
		if row.Type != Row {
			return fmt.Errorf("a component of type %d is outside a row", row.Type)
		}
		if err := between("components in a row", len(row.Components), 1, 5); err != nil {
			return err
		}
		for _, c := range row.Components {
			switch {
			case !slices.Contains(allowed, c.Type):
				return fmt.Errorf("a component of type %d does not belong here", c.Type)
			case c.Type != Button && len(row.Components) > 1:
				return errors.New("only buttons share a row")
			case c.CustomID != "" && slices.Contains(ids, c.CustomID):
				return fmt.Errorf("custom_id %q is used twice", c.CustomID)
			}
			ids = append(ids, c.CustomID)
			if err := checkComponent(c); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkComponent(c Component) error {
	const linkStyle = 5
	id := length("a custom_id", c.CustomID, 1, 100)
	switch {
	case c.Emoji != nil && c.Emoji.Name == "":
		return errors.New("an emoji has no name")
	case c.Type == TextInput:
		return cmp.Or(id, between("a text input's style", c.Style, 1, 2), length("a text input's label", c.Label, 1, 45),
			length("a placeholder", c.Placeholder, 0, 100), between("max_length", c.MaxLength, 0, 4000))
	case c.Type == Menu:
		return cmp.Or(id, length("a placeholder", c.Placeholder, 0, 150), checkOptions(c.Options))
	case c.Label == "" && c.Emoji == nil:
		return errors.New("a button has neither label nor emoji")
	case c.Style == linkStyle:
		id = cmp.Or(length("a link's custom_id", c.CustomID, 0, 0), length("a URL", c.URL, 1, 512))
	}
	return cmp.Or(id, between("a button's style", c.Style, 1, linkStyle), length("a label", c.Label, 0, 80))
}

func checkOptions(options []MenuOption) error {
	problems := []error{between("options", len(options), 1, 25)}
	values, defaults := map[string]bool{}, 0
	for _, o := range options {
		values[o.Value] = true
		if o.Default {
			defaults++
		}
		problems = append(problems, length("an option's label", o.Label, 1, 100), length("an option's value", o.Value, 1, 100),
			length("an option's description", o.Description, 0, 100))
	}
	return errors.Join(append(problems, between("default options", defaults, 0, 1),
		between("different values", len(values), len(options), len(options)))...)
}

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}]+$`)

// checkCommands checks a list of commands, or of one command's options.
func checkCommands(commands []Command, most int) error {
	problems := []error{between("commands or options", len(commands), 0, most)}
	for i, c := range commands {
		for _, name := range append(slices.Collect(maps.Values(c.Names)), c.Name) {
			if !commandName.MatchString(name) || length("a name", name, 1, 32) != nil || name != strings.ToLower(name) {
				problems = append(problems, fmt.Errorf("%q is not a legal name", name))
			}
		}
		for _, about := range append(slices.Collect(maps.Values(c.Descriptions)), c.Description) {
			problems = append(problems, length("the description of "+c.Name, about, 1, 100))
		}
		if slices.ContainsFunc(commands[:i], func(earlier Command) bool { return earlier.Name == c.Name || c.Required && !earlier.Required }) {
			problems = append(problems, fmt.Errorf("%q is repeated, or required after an optional one", c.Name))
		}
		problems = append(problems, checkCommands(c.Options, 25))
	}
	return errors.Join(problems...)
}

// checkUserCommands checks the entries of a user's Apps menu, whose names may have capitals and spaces.
func checkUserCommands(commands []Command) error {
	problems := []error{between("user commands", len(commands), 0, 15)}
	for _, c := range commands {
		for _, name := range append(slices.Collect(maps.Values(c.Names)), c.Name) {
			problems = append(problems, length(name, name, 1, 32))
		}
		if c.Description != "" || len(c.Descriptions) > 0 || len(c.Options) > 0 {
			problems = append(problems, fmt.Errorf("%q has a description or an option", c.Name))
		}
	}
	return errors.Join(problems...)
}
