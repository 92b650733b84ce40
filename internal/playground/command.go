package playground

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"recess/internal/fakediscord"
)

// command runs what was typed in the box: "/name", then values, each either
// after "option:" or, for the first, bare. Names work in any language.
// "@name" and then an entry of the Apps menu stands for picking that entry.
func (p *playground) command(user fakediscord.User, a act) (fakediscord.Response, error) {
	words := strings.Fields(a.Text)
	if len(words) > 1 && strings.HasPrefix(words[0], "@") {
		return p.userCommand(user, a, words[0], strings.Join(words[1:], " "))
	}
	if len(words) == 0 || !strings.HasPrefix(words[0], "/") {
		return fakediscord.Response{}, errNotACommand
	}
	command, found := named(p.discord.Commands(), words[0][1:])
	if !found {
		return fakediscord.Response{}, errNoSuchName.with(words[0])
	}

	if !command.OfferedTo(user, p.place(a.Place)) {
		return fakediscord.Response{}, errForModerator.with(words[0], p.players[0].Name)
	}

	var arguments []fakediscord.Argument
	for _, word := range words[1:] {
		name, value, labelled := strings.Cut(word, ":")
		switch option, found := named(command.Options, name); {
		case labelled && found:
			arguments = append(arguments, fakediscord.Argument{Option: option.Name, Text: value})
		case len(arguments) > 0:
			arguments[len(arguments)-1].Text += " " + word
		case len(command.Options) > 0:
			arguments = append(arguments, fakediscord.Argument{Option: command.Options[0].Name, Text: word})
		default:
			return fakediscord.Response{}, errTakesNothing.with(words[0])
		}
	}
	// Discord's client drops an option that is left empty.
	arguments = slices.DeleteFunc(arguments, func(a fakediscord.Argument) bool { return a.Text == "" })
	if len(arguments) == 0 && len(command.Options) > 0 && command.Options[0].Required {
		return fakediscord.Response{}, errNeedsOption.with(words[0], command.Options[0].Name)
	}
	for i := range arguments {
		if err := p.resolve(&arguments[i], command); err != nil {
			return fakediscord.Response{}, err
		}
	}
	return p.discord.Run(user, p.place(a.Place), command.Name, arguments...)
}

func (p *playground) userCommand(user fakediscord.User, a act, target, entry string) (fakediscord.Response, error) {
	command, found := named(p.discord.Commands(), entry)
	if !found || command.Type != fakediscord.UserCommand {
		return fakediscord.Response{}, errNotACommand
	}
	other, err := p.mentioned(target)
	if err != nil {
		return fakediscord.Response{}, err
	}
	return p.discord.Run(user, p.place(a.Place), command.Name, fakediscord.Argument{User: other})
}

// resolve turns the text of a user option into that user.
func (p *playground) resolve(argument *fakediscord.Argument, command fakediscord.Command) (err error) {
	argument.Text = strings.TrimSpace(argument.Text)
	switch option, _ := named(command.Options, argument.Option); {
	case option.MaxLength > 0 && utf8.RuneCountInString(argument.Text) > option.MaxLength:
		return errTooLong.with(option.Name, option.MaxLength)
	case option.Type == fakediscord.UserOption:
		argument.User, err = p.mentioned(argument.Text)
	}
	return err
}

func (p *playground) mentioned(typed string) (fakediscord.User, error) {
	var names []string
	for _, user := range p.users() {
		if strings.EqualFold(user.Name, strings.TrimPrefix(typed, "@")) {
			return user, nil
		}
		names = append(names, "@"+user.Name)
	}
	return fakediscord.User{}, errNoSuchUser.with(typed, strings.Join(names, ", "))
}

func named(commands []fakediscord.Command, name string) (fakediscord.Command, bool) {
	for _, c := range commands {
		if strings.EqualFold(c.Name, name) || slices.Contains(slices.Collect(maps.Values(c.Names)), name) {
			return c, true
		}
	}
	return fakediscord.Command{}, false
}
