package bot

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"
)

// ErrNotMember means that a user is not in a server, or no longer exists.
var ErrNotMember = errors.New("not a member of the server")

// MemberName returns what a user is called in a server that has the bot. It tries once.
func (b *Bot) MemberName(ctx context.Context, server, user int64) (string, error) {
	var found member
	// Discord limits this route by server, as it limits edits by channel.
	r := request{doing: "looking up a member", tries: 1, asBot: true, background: true, channel: server}
	err := b.rest.do(ctx, r, get(discordgo.EndpointGuildMember(formatID(server), formatID(user)), &found))
	if code := errorCode(err); code == discordgo.ErrCodeUnknownMember || code == discordgo.ErrCodeUnknownUser {
		return "", ErrNotMember
	}
	return found.displayName(), err
}
