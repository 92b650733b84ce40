package bot

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
)

// entryPointCommand is the type of the command that Discord creates for an application with Activities. Discord
// refuses any list that leaves that command out.
const entryPointCommand discordgo.ApplicationCommandType = 4

// A Registration says how the commands that Discord has, globally or in one server, compare with ours.
type Registration struct {
	Ours    int  // how many of Discord's commands have the name of one of ours
	Current bool // Discord's commands are exactly ours

	listed []json.RawMessage // the commands that Discord has
	wanted []json.RawMessage // the list to send in order to make them current
}

// Registered compares commands with those that Discord has: in one server, or globally if server is 0. It changes
// nothing.
func (b *Bot) Registered(ctx context.Context, commands []Command, server int64) (Registration, error) {
	found := Registration{wanted: []json.RawMessage{}} // not nil, which would be sent as null
	unmatched := map[string]fingerprint{}              // by name, our commands that have not been found in Discord's
	for _, command := range commands {
		if isMenuEntry(command) && b.menuRefused.Load() {
			continue
		}
		ours := b.definitionOf(command, server)
		encoded, err := json.Marshal(ours)
		if err != nil {
			return found, err
		}
		found.wanted = append(found.wanted, encoded)
		unmatched[ours.Name] = ours.fingerprint(server)
	}

	endpoint := b.commandsEndpoint(server) + "?with_localizations=true"
	err := b.rest.Do(ctx, rest.BotRequest("reading the commands"), rest.Get(endpoint, &found.listed))
	if err != nil {
		return found, registrationError(err, server)
	}

	differs := false
	for _, raw := range found.listed {
		var theirs definition
		_ = json.Unmarshal(raw, &theirs) // a command that cannot be read will differ from ours
		if theirs.Type == entryPointCommand {
			found.wanted = append(found.wanted, raw)
			continue
		}
		want, isOurs := unmatched[theirs.Name]
		delete(unmatched, theirs.Name)
		if isOurs {
			found.Ours++
		}
		if !isOurs || theirs.fingerprint(server) != want {
			differs = true
		}
	}
	found.Current = !differs && len(unmatched) == 0
	return found, nil
}

// Register replaces the application's commands: in one server, or globally if server is 0. It sends them only if they
// differ from those that Discord has.
//
// After any error but ErrTokenRefused, ErrNotInServer or ErrCommandsRefused it may be called again, no sooner than
// [RetryAfter].
func (b *Bot) Register(ctx context.Context, commands []Command, server int64) error {
	found, err := b.Registered(ctx, commands, server)
	if err != nil {
		return err
	}
	if len(commands) > 0 { // the IDs of a list that is being removed must not replace those in use
		b.commandIDs.record(found.listed)
	}
	if found.Current {
		return nil
	}

	var registered []json.RawMessage
	put := rest.Send(http.MethodPut, b.commandsEndpoint(server), &found.wanted, &registered)
	err = b.rest.Do(ctx, rest.BotRequest("registering the commands"), put)
	b.commandIDs.record(registered)

	if rest.Status(err) == http.StatusBadRequest && b.askForLess(commands, server, err) {
		return b.Register(ctx, commands, server)
	}
	return registrationError(err, server)
}

// askForLess gives up something that Discord may be objecting to, so that servers still get the slash commands.
// That is the Apps menu, then user installs in its place, and then both. It reports false once nothing is left to give up.
func (b *Bot) askForLess(commands []Command, server int64, refusal error) bool {
	switch {
	case slices.ContainsFunc(commands, isMenuEntry) && !b.menuRefused.Swap(true):
		b.log.Warn("Discord refused the commands, so they are sent again without the entries of the Apps menu", "error", refusal)
	case server == 0 && b.UserInstall && !b.userInstallRefused.Swap(true):
		b.menuRefused.Store(false)
		b.log.Warn("Discord refused the commands, so they are sent again for servers alone, without user installs", "error", refusal)
	default:
		return false
	}
	return true
}

func isMenuEntry(command Command) bool {
	return command.Definition.Type == discordgo.UserApplicationCommand
}

func (b *Bot) commandsEndpoint(server int64) string {
	if server == 0 {
		return discordgo.EndpointApplicationGlobalCommands(formatID(b.applicationID))
	}
	return discordgo.EndpointApplicationGuildCommands(formatID(b.applicationID), formatID(server))
}

// registrationError wraps a permanent refusal in ErrNotInServer or ErrCommandsRefused. It returns any other error, or
// nil, unchanged.
func registrationError(err error, server int64) error {
	if !rest.IsPermanent(err) {
		return err
	}
	status := rest.Status(err)
	if server != 0 && (status == http.StatusForbidden || status == http.StatusNotFound) {
		return fmt.Errorf("%w: %w", ErrNotInServer, err)
	}
	return fmt.Errorf("%w: %w", ErrCommandsRefused, err)
}

// CommandID returns the ID that Discord gave a command at [Bot.Register], or 0. A message needs the ID in order to
// show the command as a link.
func (b *Bot) CommandID(name string) int64 { return b.commandIDs.get(name) }

// commandIDs holds the IDs of the registered commands. The zero value is empty.
type commandIDs struct {
	mu     sync.RWMutex
	byName map[string]int64
}

// record notes the ID of each command in a list from Discord.
func (c *commandIDs) record(listed []json.RawMessage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byName == nil {
		c.byName = map[string]int64{}
	}
	for _, raw := range listed {
		var command struct{ ID, Name string }
		if err := json.Unmarshal(raw, &command); err == nil {
			c.byName[command.Name] = parseID(command.ID)
		}
	}
}

func (c *commandIDs) get(name string) int64 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.byName[name]
}
