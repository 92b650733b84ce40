package bot

import (
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A Kind is what a user did. The numbers are Discord's.
type Kind int

// The kinds of interaction.
const (
	ping   Kind = 1
	Slash  Kind = 2 // a slash command
	Click  Kind = 3 // a button or a menu
	Submit Kind = 5 // a modal
)

// A Context is the kind of place that an interaction comes from. The numbers are Discord's.
type Context int

// The contexts.
const (
	InServer  Context = 0
	InBotDM   Context = 1
	InOtherDM Context = 2 // between friends, or a group's; only a user's own install reaches it
)

// An Interaction is one thing that a user did.
type Interaction struct {
	Kind  Kind
	ID    int64
	Token string // edits the reply for 15 minutes; a credential, never to be logged

	Context      Context
	Installs     Installs
	Server       int64 // 0 in a direct message
	ServerLocale string
	Channel      int64
	Message      int64 // the one that was clicked, or whose button opened the modal
	InPrivate    bool  // that message is one that only the user sees

	User        int64
	UserName    string // as the others here see it
	Locale      string
	Permissions Permissions // the user's in this channel; none in a direct message
	Moderator   bool        // the user may manage messages here

	Name       string   // of the command, or the custom_id
	Subcommand string   // if the command has one; after its group's name and a space, if it has a group
	Options    []Option // of the command, or of its subcommand
	Value      string   // the first option, the menu's pick or the modal's text
	HasValue   bool
	ValueIsBot bool     // Value is the ID of a bot user
	Buttons    []string // for a Submit, the custom_ids that Message has now

	inline   bool // it came by HTTP, so its first response goes back in the same request
	received time.Time
	age      time.Duration // when it was received, as far as can be told
}

// useExternalApps is a permission that discordgo v0.28.1 lacks.
const useExternalApps = 1 << 50

// MayPost reports whether a reply can be seen by everyone. In a server without
// the bot, Discord makes it private unless the user may use their own apps there.
func (in *Interaction) MayPost() bool {
	return in.Installs.Bot || in.Server == 0 || in.Permissions.Has(useExternalApps)
}

// Installs says which installs of the application an interaction came through.
type Installs struct {
	// Bot is true if the bot itself is there: in the server, or as the other side
	// of the direct message. Otherwise the bot token opens nothing in that channel.
	Bot bool
	// User is whoever has added the application to their own account, or 0. For a
	// click that is the one who ran the command, not the one who clicked.
	User int64
}

// Permissions is a set of discordgo's Permission constants.
type Permissions uint64

// Has reports whether p grants a permission, as Administrator does every one.
func (p Permissions) Has(permission int64) bool {
	return p&Permissions(permission|discordgo.PermissionAdministrator) != 0
}

// An Option is one that a user gave to a command.
type Option struct {
	Name string
	Type discordgo.ApplicationCommandOptionType
	// Value is the text, the ID of a user, channel or role, "true" or "false", or a number in decimal.
	Value string
	IsBot bool // Value is the ID of a bot user
}

// Option returns the option of that name, if it was given.
func (in *Interaction) Option(name string) (Option, bool) {
	if i := slices.IndexFunc(in.Options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return in.Options[i], true
	}
	return Option{}, false
}
