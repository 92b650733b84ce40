package bot

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
)

// MaxServers is the most that [Bot.Servers] lists.
const MaxServers = 200

// Servers lists the IDs of the servers that the bot is in.
func (b *Bot) Servers(ctx context.Context) ([]int64, error) {
	// discordgo's own type for these cannot decode a permission past 63 bits.
	var servers []struct {
		ID string `json:"id"`
	}
	endpoint := discordgo.EndpointUserGuilds("@me")
	err := b.rest.Do(ctx, rest.BotRequest("listing the servers"), rest.Get(endpoint, &servers))
	ids := make([]int64, len(servers))
	for i, server := range servers {
		ids[i] = parseID(server.ID)
	}
	return ids, err
}

// MemberName returns what a user is called in a server that has the bot. It tries once.
// The outcome is Gone for someone who is no member.
func (b *Bot) MemberName(ctx context.Context, server, user int64) (string, error) {
	var found member
	request := rest.Request{Action: "looking up a member", Tries: 1, AsBot: true, Background: true, Bucket: server}
	endpoint := discordgo.EndpointGuildMember(formatID(server), formatID(user))
	err := b.rest.Do(ctx, request, rest.Get(endpoint, &found))
	b.logRefusal(request.Action, server, err)
	return found.displayName(), err
}
