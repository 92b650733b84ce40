package bot

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A payload is Discord's interaction object, reduced to the fields that the bot reads.
//
// discordgo's own Interaction cannot be used. It lacks newer fields, and it fails to decode a newer kind of
// component or a permission past 63 bits.
type payload struct {
	Type         Kind                   `json:"type"`
	ID           string                 `json:"id"`
	Token        string                 `json:"token"`
	Context      *Context               `json:"context"`
	Owners       map[installType]string `json:"authorizing_integration_owners"`
	Server       string                 `json:"guild_id"`
	ServerLocale string                 `json:"guild_locale"`
	Locale       string                 `json:"locale"`
	ChannelID    string                 `json:"channel_id"` // Discord is replacing this field with Channel
	Channel      struct {
		ID string `json:"id"`
	} `json:"channel"`
	User    user   `json:"user"`   // set in a direct message
	Member  member `json:"member"` // set in a server
	Message struct {
		ID    string                 `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"`
	Data struct {
		Name       string           `json:"name"`
		Options    []*commandOption `json:"options"`
		CustomID   string           `json:"custom_id"`
		Values     []string         `json:"values"`
		Components []component      `json:"components"`
		Resolved   struct {
			Users map[string]user `json:"users"`
		} `json:"resolved"`
	} `json:"data"`
}

type commandOption = discordgo.ApplicationCommandInteractionDataOption

// A user is Discord's user object, reduced to the fields that the bot reads.
type user struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

func (u user) displayName() string { return cmp.Or(u.GlobalName, u.Username) }

// A member is a user in a server.
type member struct {
	User        user   `json:"user"`
	Nick        string `json:"nick"`
	Permissions string `json:"permissions"` // in decimal; only an interaction has them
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

var errUnanswerable = errors.New("not an interaction that the bot can answer")

// decodeInteraction reads an interaction's JSON. It fails with errUnanswerable if the JSON is malformed, is of an
// unknown kind, or lacks a field that every answer needs.
func decodeInteraction(raw []byte) (*Interaction, error) {
	var p payload
	if err := json.Unmarshal(raw, &p); err != nil {
		return nil, errUnanswerable // err is not wrapped, because it could quote the token
	}
	in := &Interaction{
		Kind:         p.Type,
		ID:           parseID(p.ID),
		Token:        p.Token,
		Server:       parseID(p.Server),
		ServerLocale: p.ServerLocale,
		Channel:      parseID(cmp.Or(p.ChannelID, p.Channel.ID)),
		Message:      parseID(p.Message.ID),
		InPrivate:    p.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
		User:         parseID(cmp.Or(p.Member.User.ID, p.User.ID)),
		UserName:     cmp.Or(p.Member.displayName(), p.User.displayName()),
		Locale:       p.Locale,
		Permissions:  parsePermissions(p.Member.Permissions),
		Name:         p.Data.CustomID,
		received:     time.Now(),
	}
	in.Moderator = in.Permissions.Has(discordgo.PermissionManageMessages)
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
		in.Buttons = messageButtons(raw)
	default:
		return nil, errUnanswerable
	}
	// The channel is required too, or all interactions that lack one would share a single game.
	if in.ID == 0 || in.User == 0 || in.Channel == 0 || in.Token == "" {
		return nil, errUnanswerable
	}
	return in, nil
}

// readContext sets in.Context and in.Installs. A payload that has neither field is taken to come from a place
// that has the bot.
func (p *payload) readContext(in *Interaction) {
	switch {
	case p.Context != nil:
		in.Context = *p.Context
	case in.Server == 0:
		in.Context = InBotDM
	}
	_, installedInServer := p.Owners[serverInstall]
	in.Installs.Bot = installedInServer || len(p.Owners) == 0 || in.Context == InBotDM
	in.Installs.User = parseID(p.Owners[userInstall])
}

// readCommand sets the name, the subcommand and the options of a slash command.
func (p *payload) readCommand(in *Interaction) {
	in.Name = p.Data.Name
	p.readOptions(in, p.Data.Options)
	if len(in.Options) > 0 {
		in.Value = in.Options[0].Value
		in.HasValue = true
		in.ValueIsBot = in.Options[0].IsBot
	}
}

// readOptions appends options to in.Options. Discord sends a subcommand, or a group of them, as an option that
// holds the other options.
func (p *payload) readOptions(in *Interaction, options []*commandOption) {
	for _, option := range options {
		if option == nil {
			continue
		}
		switch option.Type {
		case discordgo.ApplicationCommandOptionSubCommand, discordgo.ApplicationCommandOptionSubCommandGroup:
			in.Subcommand = strings.TrimSpace(in.Subcommand + " " + option.Name)
			p.readOptions(in, option.Options)
			return
		}
		value := optionText(option)
		isBot := p.Data.Resolved.Users[value].Bot
		in.Options = append(in.Options, Option{Name: option.Name, Type: option.Type, Value: value, IsBot: isBot})
	}
}

// optionText returns an option's value as text. It avoids discordgo's getters, which panic on a value of an
// unexpected type.
func optionText(option *commandOption) string {
	switch value := option.Value.(type) {
	case string:
		return value
	case bool:
		return strconv.FormatBool(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// readMenu sets in.Value to what was picked, if the click was on a menu.
func (p *payload) readMenu(in *Interaction) {
	if len(p.Data.Values) > 0 {
		in.Value = p.Data.Values[0]
		in.HasValue = true
	}
}

// readForm sets in.Value to the text of a modal's first input.
func (p *payload) readForm(in *Interaction) {
	for _, input := range controls(p.Data.Components) {
		if input.Type != discordgo.TextInputComponent {
			continue
		}
		if err := json.Unmarshal(input.Value, &in.Value); err == nil {
			in.HasValue = true
			break
		}
	}
}

// messageButtons lists the buttons of the message in an interaction's JSON. They are most of a click's JSON, and only
// a Submit needs them, so they are no part of a payload.
func messageButtons(raw []byte) (customIDs []string) {
	var p struct {
		Message struct {
			Components []component `json:"components"`
		} `json:"message"`
	}
	_ = json.Unmarshal(raw, &p) // a component of an unexpected shape is no reason to drop the form
	for _, button := range controls(p.Message.Components) {
		customIDs = append(customIDs, button.CustomID)
	}
	return customIDs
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
