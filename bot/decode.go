package bot

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A payload is Discord's interaction object, in discordgo's types wherever they
// are safe. Its own Interaction, Member and Message are not: they lack fields, and
// fail altogether on a newer kind of component or a permission past 63 bits.
type payload struct {
	Type         discordgo.InteractionType `json:"type"`
	ID           string                    `json:"id"`
	Token        string                    `json:"token"`
	Context      *Context                  `json:"context"`
	Owners       map[installType]string    `json:"authorizing_integration_owners"`
	Server       string                    `json:"guild_id"`
	ServerLocale discordgo.Locale          `json:"guild_locale"`
	Locale       discordgo.Locale          `json:"locale"`
	ChannelID    string                    `json:"channel_id"` // on its way out, in favour of Channel
	Channel      struct {
		ID string `json:"id"`
	} `json:"channel"`
	User   discordgo.User `json:"user"`
	Member struct {
		member
		Permissions string `json:"permissions"`
	} `json:"member"`
	Message struct {
		ID         string                 `json:"id"`
		Flags      discordgo.MessageFlags `json:"flags"`
		Components jsontext.Value         `json:"components"` // only a submit needs them
	} `json:"message"`
	Data struct {
		Name       string                                               `json:"name"`
		Options    []*discordgo.ApplicationCommandInteractionDataOption `json:"options"`
		CustomID   string                                               `json:"custom_id"`
		Values     []string                                             `json:"values"`
		Components []component                                          `json:"components"`
		Resolved   struct {
			Users map[string]discordgo.User `json:"users"`
		} `json:"resolved"`
	} `json:"data"`
}

// A component is of any kind, known or not. A row holds several others, and a label one.
type component struct {
	Type     discordgo.ComponentType `json:"type"`
	CustomID string                  `json:"custom_id"`
	Value    jsontext.Value          `json:"value"`
	Several  []component             `json:"components"`
	One      *component              `json:"component"`
}

// controls lists what can be pressed or filled in, in reading order.
func controls(components []component) (found []component) {
	for _, c := range components {
		if c.CustomID != "" {
			found = append(found, c)
		}
		if c.One != nil {
			c.Several = append(c.Several, *c.One)
		}
		found = append(found, controls(c.Several)...)
	}
	return found
}

// Interactions are decoded by the module that is to become encoding/json/v2, which reads one in
// a single pass. lenient makes it take what encoding/json would, such as half of an emoji in a name.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

var errUnanswerable = errors.New("not an interaction that the bot can answer")

func decodeInteraction(raw []byte) (*Interaction, error) {
	var p payload
	if json.Unmarshal(raw, &p, lenient) != nil { // its error could quote the token
		return nil, errUnanswerable
	}
	in := &Interaction{
		Kind: Kind(p.Type), ID: parseID(p.ID), Token: p.Token,
		Server: parseID(p.Server), ServerLocale: string(p.ServerLocale),
		Channel: parseID(cmp.Or(p.ChannelID, p.Channel.ID)), Message: parseID(p.Message.ID),
		User: parseID(cmp.Or(p.Member.User.ID, p.User.ID)), Locale: string(p.Locale),
		Permissions: parsePermissions(p.Member.Permissions),
		UserName:    cmp.Or(p.Member.name(), member{User: p.User}.name()),
		InPrivate:   p.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
		Name:        p.Data.CustomID,
		received:    time.Now(),
	}
	in.Moderator = in.Permissions.Has(discordgo.PermissionManageMessages)
	p.readPlace(in)
	switch in.Kind {
	case ping:
		return in, nil
	case Slash:
		p.readCommand(in)
	case Click:
		if len(p.Data.Values) > 0 {
			in.Value, in.HasValue = p.Data.Values[0], true
		}
	case Submit:
		p.readForm(in)
	default:
		return nil, errUnanswerable
	}
	// With no channel, everyone would share one game.
	if in.ID == 0 || in.User == 0 || in.Channel == 0 || in.Token == "" {
		return nil, errUnanswerable
	}
	return in, nil
}

func (p *payload) readPlace(in *Interaction) {
	switch {
	case p.Context != nil:
		in.Context = *p.Context
	case in.Server == 0:
		in.Context = InBotDM
	}
	_, byServer := p.Owners[serverInstall]
	in.Installs = Installs{Bot: byServer || len(p.Owners) == 0 || in.Context == InBotDM, User: parseID(p.Owners[userInstall])}
}

func (p *payload) readCommand(in *Interaction) {
	in.Name = p.Data.Name
	for options := p.Data.Options; len(options) > 0; {
		option := options[0]
		switch options = options[1:]; {
		case option == nil:
		case option.Type == discordgo.ApplicationCommandOptionSubCommand, option.Type == discordgo.ApplicationCommandOptionSubCommandGroup:
			in.Subcommand, options = strings.TrimSpace(in.Subcommand+" "+option.Name), option.Options
		default:
			value := optionText(option)
			in.Options = append(in.Options, Option{Name: option.Name, Type: option.Type, Value: value, IsBot: p.Data.Resolved.Users[value].Bot})
		}
	}
	if len(in.Options) > 0 {
		in.Value, in.HasValue, in.ValueIsBot = in.Options[0].Value, true, in.Options[0].IsBot
	}
}

// optionText does without discordgo's getters, which panic on a value of another type.
func optionText(option *discordgo.ApplicationCommandInteractionDataOption) string {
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

func (p *payload) readForm(in *Interaction) {
	for _, input := range controls(p.Data.Components) {
		if input.Type == discordgo.TextInputComponent && !in.HasValue {
			in.HasValue = json.Unmarshal(input.Value, &in.Value, lenient) == nil
		}
	}
	var rows []component
	_ = json.Unmarshal(p.Message.Components, &rows, lenient) // a modal need not come from a message
	for _, button := range controls(rows) {
		in.Buttons = append(in.Buttons, button.CustomID)
	}
}

// parsePermissions keeps the lowest 64 bits of a decimal number of any length,
// since those are what is left when the arithmetic wraps round.
func parsePermissions(decimal string) (p Permissions) {
	for _, digit := range decimal {
		if digit < '0' || digit > '9' {
			return 0
		}
		p = 10*p + Permissions(digit-'0')
	}
	return p
}
