package bot

import (
	"cmp"
	"encoding/json"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A payload is Discord's interaction object, reduced to the fields that the bot reads.
//
// discordgo's own Interaction cannot be used. It lacks newer fields, and it fails to decode a newer kind of
// component or a permission past 63 bits.
type payload struct {
	Type      Kind                            `json:"type"`
	ID        integer                         `json:"id"`
	Token     string                          `json:"token"`
	Context   Context                         `json:"context"`
	Owners    map[installType]json.RawMessage `json:"authorizing_integration_owners"`
	Server    integer                         `json:"guild_id"`
	Locale    string                          `json:"locale"`
	ChannelID integer                         `json:"channel_id"` // Discord is replacing this field with Channel
	Channel   struct {
		ID integer `json:"id"`
	} `json:"channel"`
	User    user   `json:"user"`   // set in a direct message
	Member  member `json:"member"` // set in a server
	Message struct {
		ID    integer `json:"id"`
		Flags integer `json:"flags"`
	} `json:"message"`
	Data struct {
		Name       string                   `json:"name"`
		Options    []struct{ Value string } `json:"options"`
		Target     integer                  `json:"target_id"` // of an entry of a user's Apps menu
		CustomID   string                   `json:"custom_id"`
		Values     []string                 `json:"values"`
		Components []component              `json:"components"`
		Resolved   struct {
			Users map[string]user `json:"users"`
		} `json:"resolved"`
	} `json:"data"`
}

// A user is Discord's user object, reduced to the fields that the bot reads.
type user struct {
	ID         integer `json:"id"`
	Username   string  `json:"username"`
	GlobalName string  `json:"global_name"`
	Bot        bool    `json:"bot"`
}

func (u user) displayName() string { return cmp.Or(u.GlobalName, u.Username) }

// A member is a user in a server.
type member struct {
	User        user        `json:"user"`
	Nick        string      `json:"nick"`
	Permissions json.Number `json:"permissions"` // only an interaction has them
}

func (m member) displayName() string { return cmp.Or(m.Nick, m.User.displayName()) }

// A component is a message's or a modal's component of any kind, including kinds that Discord adds later.
type component struct {
	Type     discordgo.ComponentType `json:"type"`
	CustomID string                  `json:"custom_id"`
	Value    json.RawMessage         `json:"value"`      // its JSON type depends on Type
	Children []component             `json:"components"` // of a row
	Child    *component              `json:"component"`  // of a label
}

// controls lists the components that can be pressed or filled in, at any depth, in reading order.
func controls(components []component) []component {
	var found []component
	for _, c := range components {
		if c.CustomID != "" {
			found = append(found, c)
		}
		found = append(found, controls(c.Children)...)
		if c.Child != nil {
			found = append(found, controls([]component{*c.Child})...)
		}
	}
	return found
}

// An unreadableError names the field that keeps an interaction from being answered. It holds no value, since
// that could be a token or something that a player has typed.
type unreadableError struct{ path string }

func (e unreadableError) Error() string {
	return "its field " + e.path + " is missing, or is not as Discord documents it"
}

var errNotAnObject = errors.New("it is not a JSON object")

// decodeInteraction reads an interaction's JSON. It fails if that is malformed or of an unknown kind, or if a field
// that the answer depends on cannot be read. The error can be logged.
func decodeInteraction(raw []byte) (*Interaction, error) {
	var p payload
	err := json.Unmarshal(raw, &p)
	// The decoder skips a field of the wrong type, reads the rest, and names that field.
	mistyped, skipped := errors.AsType[*json.UnmarshalTypeError](err)
	if err != nil && (!skipped || mistyped.Field == "") {
		return nil, errNotAnObject // err is not wrapped, because it could quote the token
	}

	in := &Interaction{
		Kind:        p.Type,
		ID:          int64(p.ID),
		Token:       p.Token,
		Server:      int64(p.Server),
		Channel:     int64(cmp.Or(p.ChannelID, p.Channel.ID)),
		Message:     int64(p.Message.ID),
		InPrivate:   discordgo.MessageFlags(p.Message.Flags)&discordgo.MessageFlagsEphemeral != 0,
		User:        int64(cmp.Or(p.Member.User.ID, p.User.ID)),
		UserName:    cmp.Or(p.Member.displayName(), p.User.displayName()),
		Locale:      p.Locale,
		Permissions: parsePermissions(p.Member.Permissions.String()),
		Name:        p.Data.CustomID,
		received:    time.Now(),
	}
	if skipped {
		in.misread = mistyped.Field
	}
	p.readContext(in)

	switch in.Kind {
	case ping:
		return in, nil
	case Slash:
		p.readCommand(in)
	case Click:
		p.readMenu(in)
	case Submit:
		p.readForm(in)
	default:
		return nil, unreadableError{"type"}
	}
	if path := missingField(in); path != "" {
		return nil, unreadableError{cmp.Or(in.misread, path)}
	}
	return in, nil
}

// missingField returns the path of a field that every answer needs and that in lacks, or nothing.
func missingField(in *Interaction) string {
	switch {
	case in.ID <= 0:
		return "id"
	case in.Token == "":
		return "token"
	case in.Server < 0: // or it would pass for a direct message
		return "guild_id"
	case in.Message < 0:
		return "message.id"
	case in.User <= 0 && in.Server != 0:
		return "member.user.id"
	case in.User <= 0:
		return "user.id"
	case in.Channel <= 0: // or all interactions that lack one would share a single game
		return "channel_id"
	}
	return ""
}

// decode is decodeInteraction, with a warning in the log of whatever could not be read.
func (b *Bot) decode(raw []byte) (*Interaction, error) {
	in, err := decodeInteraction(raw)
	if err != nil {
		b.warnings.warn(warning{message: "an interaction got no answer, since " + err.Error() + "; please report this"})
	} else if in.misread != "" {
		why := unreadableError{in.misread}.Error()
		b.warnings.warn(warning{message: "an interaction may have been answered wrongly, since " + why + "; please report this"})
	}
	return in, err
}

// readContext sets in.Context and in.Outside. A payload that has neither field is taken to come from a place
// that has the bot.
func (p *payload) readContext(in *Interaction) {
	in.Context = p.Context
	if in.Context == InServer && in.Server == 0 {
		in.Context = InBotDM
	}
	_, installedInServer := p.Owners[serverInstall]
	in.Outside = !installedInServer && len(p.Owners) > 0 && in.Context != InBotDM
}

// readCommand sets the name of a command, and its value: the one option, or the user whose Apps menu it came from.
func (p *payload) readCommand(in *Interaction) {
	in.Name = p.Data.Name
	switch {
	case p.Data.Target > 0:
		in.Value, in.HasValue = formatID(int64(p.Data.Target)), true
	case len(p.Data.Options) > 0:
		in.Value, in.HasValue = p.Data.Options[0].Value, true
	}
	named, isUser := p.Data.Resolved.Users[in.Value]
	in.ValueIsUser, in.ValueIsBot = isUser, named.Bot
}

// readMenu sets in.Value to what was picked, if the click was on a menu.
func (p *payload) readMenu(in *Interaction) {
	if len(p.Data.Values) > 0 {
		in.Value = p.Data.Values[0]
		in.HasValue = true
	}
}

// readForm sets in.Name to the ID that the handler gave the modal, and in.Value to the text of its first input.
func (p *payload) readForm(in *Interaction) {
	in.Name = withoutOpeningID(in.Name)
	for _, input := range controls(p.Data.Components) {
		if input.Type != discordgo.TextInputComponent {
			continue
		}
		if err := json.Unmarshal(input.Value, &in.Value); err == nil {
			in.HasValue = true
			return
		}
	}
	in.misread = "data.components"
}

// parsePermissions returns the lowest 64 bits of a decimal number of any length, or 0 if it is not a number.
// The arithmetic overflows on purpose: wrapping round drops exactly the higher bits.
func parsePermissions(decimal string) Permissions {
	var p Permissions
	for _, digit := range decimal {
		if digit < '0' || digit > '9' {
			return 0
		}
		p = 10*p + Permissions(digit-'0')
	}
	return p
}
