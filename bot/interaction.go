package bot

import (
	"strings"
	"time"

	"recess/bot/gateway"

	"github.com/bwmarrin/discordgo"
)

// A Kind is what a user did. The numbers are Discord's.
type Kind int

// The kinds of interaction.
const (
	ping   Kind = 1 // Discord is testing the HTTP endpoint; a Handler never sees this
	Slash  Kind = 2 // a slash command, or an entry of a user's Apps menu
	Click  Kind = 3 // a button or a menu
	Submit Kind = 5 // a modal
)

// A Context is the kind of place that an interaction comes from. The numbers are Discord's.
type Context int

// The contexts.
const (
	InServer  Context = 0
	InBotDM   Context = 1
	InOtherDM Context = 2 // a DM between friends, or a group DM; only a user's own install works there
)

// An Interaction is one thing that a user did.
type Interaction struct {
	Kind  Kind
	ID    int64
	Token string // can edit the reply for 15 minutes; it is a credential, so never log it

	Context Context
	// Outside says that the bot is not there, and only a user's own install reaches the place.
	// The bot token opens nothing in such a channel.
	Outside   bool
	Server    int64 // 0 in a direct message
	Channel   int64
	Message   int64 // the one that was clicked, or whose button opened the modal
	InPrivate bool  // Message is visible only to the user

	User        int64
	UserName    string // as others in this place see it
	Locale      string
	Permissions Permissions // the user's in this channel; none in a direct message

	Name        string // of the command, or the custom_id
	Value       string // the command's option, the menu's pick or the modal's text
	HasValue    bool
	ValueIsUser bool // Value is the ID of a user
	ValueIsBot  bool // Value is the ID of a bot user

	inline   bool          // the interaction came by HTTP, so its first response goes back in the same request
	received time.Time     // when the bot decoded the interaction
	age      time.Duration // an estimate of how old the interaction was by then; 0 by HTTP
	misread  string        // the path of a field that the answer uses but has to do without, if there is one
}

// SentAt returns when Discord made the interaction, as the time since its IDs began.
func (in *Interaction) SentAt() time.Duration { return gateway.SinceEpoch(in.ID) }

// MessageAge returns how long the clicked message had stood at the click. It compares the
// times in their IDs, so neither the host's clock nor a delay on the way matters.
func (in *Interaction) MessageAge() time.Duration {
	return in.SentAt() - gateway.SinceEpoch(in.Message)
}

// LogName is as much of Name as the log may hold: what comes before its second colon.
// A custom_id can end in a user's ID, and the log must have none.
func (in *Interaction) LogName() string {
	fields := strings.SplitN(in.Name, ":", 3)
	return strings.Join(fields[:min(len(fields), 2)], ":")
}

// useExternalApps is a permission that discordgo v0.28.1 lacks.
const useExternalApps = 1 << 50

// MayPost reports whether a reply can be seen by everyone. In a server without
// the bot, Discord makes it private unless the user may use their own apps there.
func (in *Interaction) MayPost() bool {
	return !in.Outside || in.Server == 0 || in.Permissions.Has(useExternalApps)
}

// IsModerator reports whether the user may manage messages here.
func (in *Interaction) IsModerator() bool {
	return in.Permissions.Has(discordgo.PermissionManageMessages)
}

// Permissions is a set of discordgo's Permission constants.
type Permissions uint64

// Has reports whether p grants a permission. Administrator grants them all.
func (p Permissions) Has(permission int64) bool {
	return p&Permissions(permission|discordgo.PermissionAdministrator) != 0
}
