package bot

import (
	"context"
	"time"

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

// A Member is a user as a server has them.
type Member struct {
	Name string
	// TimedOutUntil is the end of a moderator's time-out, in which they can click nothing. It may have passed.
	TimedOutUntil time.Time
}

// Member looks a user up in a server. It tries once. The outcome is Gone
// for someone who is no member, and NoAccess if the bot is none.
func (b *Bot) Member(ctx context.Context, server, user int64) (Member, error) {
	var found struct {
		member
		TimedOutUntil time.Time `json:"communication_disabled_until"`
	}
	request := rest.Request{Action: "looking up a member", Tries: 1, AsBot: true, Background: true, Bucket: server}
	endpoint := discordgo.EndpointGuildMember(formatID(server), formatID(user))
	err := b.rest.Do(ctx, request, rest.Get(endpoint, &found))
	b.logRefusal(request.Action, server, err)
	return Member{found.displayName(), found.TimedOutUntil}, err
}
