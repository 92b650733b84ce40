package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// An installType says who has installed the application. Discord also uses it as a key, in text.
type installType int

const (
	serverInstall installType = 0
	userInstall   installType = 1
)

// entryPoint is the type of the command that Discord makes for an application
// with Activities. It refuses any list that leaves that command out.
const entryPoint discordgo.ApplicationCommandType = 4

// A definition has the fields that discordgo v0.28.1 lacks, beside its own.
type definition struct {
	discordgo.ApplicationCommand
	Installs []installType `json:"integration_types,omitempty"`
	Contexts []Context     `json:"contexts,omitempty"`
	// Needs hides discordgo's field, which is always text. Discord's OpenAPI description asks for a number, and answers with text.
	Needs json.Number `json:"default_member_permissions,omitempty"`
}

// gist returns what matters of d. Discord's copy of a command differs from ours
// in its IDs, and in which defaults it spells out.
func (d definition) gist(server int64) string {
	c := &d.ApplicationCommand
	c.ID, c.ApplicationID, c.GuildID, c.Version, c.DefaultPermission, c.DMPermission = "", "", "", "", nil, nil
	c.Type = max(c.Type, discordgo.ChatApplicationCommand)
	if server != 0 {
		d.Installs, d.Contexts = nil, nil
	}
	var tree any
	encoded, _ := json.Marshal(d) // it has nothing that cannot be encoded
	_ = json.Unmarshal(encoded, &tree)
	return fmt.Sprint(withoutDefaults(tree))
}

// withoutDefaults drops every field of decoded JSON that is null, false or empty.
func withoutDefaults(tree any) any {
	switch node := tree.(type) {
	case []any:
		for _, item := range node {
			withoutDefaults(item)
		}
	case map[string]any:
		maps.DeleteFunc(node, func(_ string, value any) bool {
			return slices.Contains([]string{"<nil>", "false", "[]", "map[]"}, fmt.Sprint(withoutDefaults(value)))
		})
	}
	return tree
}

// A Registration is how the commands that Discord has in one scope compare with ours.
type Registration struct {
	Ours    int  // how many of them have the name of one of ours
	Current bool // they are ours exactly

	listed, wanted []json.RawMessage // what Discord has, and the list that would make it current
}

func (b *Bot) commandsEndpoint(server int64) string {
	if server == 0 {
		return discordgo.EndpointApplicationGlobalCommands(formatID(b.id))
	}
	return discordgo.EndpointApplicationGuildCommands(formatID(b.id), formatID(server))
}

// reachOf says where a global command is offered. It may list only the installs that the application has on.
func (b *Bot) reachOf(command Command) ([]installType, []Context) {
	if command.ServerOnly {
		return []installType{serverInstall}, []Context{InServer}
	}
	if b.UserInstall && !b.serversOnly.Load() {
		return []installType{serverInstall, userInstall}, []Context{InServer, InBotDM, InOtherDM}
	}
	return []installType{serverInstall}, []Context{InServer, InBotDM}
}

// Registered compares commands with those that Discord has: in one server, or
// everywhere if server is 0. It changes nothing.
func (b *Bot) Registered(ctx context.Context, commands []Command, server int64) (Registration, error) {
	var (
		found   Registration
		missing = map[string]string{} // by name, the gist of each command that Discord has yet to be seen to have
	)
	for _, command := range commands {
		d := definition{ApplicationCommand: command.Definition}
		if needs := d.DefaultMemberPermissions; needs != nil {
			d.Needs = json.Number(strconv.FormatInt(*needs, 10))
		}
		if server == 0 {
			d.Installs, d.Contexts = b.reachOf(command)
		}
		encoded, err := json.Marshal(d)
		if err != nil {
			return found, err
		}
		found.wanted, missing[d.Name] = append(found.wanted, encoded), d.gist(server)
	}

	err := b.rest.do(ctx, botRequest("reading the commands"), get(b.commandsEndpoint(server)+"?with_localizations=true", &found.listed))
	if err != nil {
		return found, blame(err, server)
	}
	found.Current = true
	for _, raw := range found.listed {
		var d definition
		_ = json.Unmarshal(raw, &d) // what cannot be read differs
		if d.Type == entryPoint {
			found.wanted = append(found.wanted, raw)
			continue
		}
		gist, ours := missing[d.Name]
		if ours {
			found.Ours++
		}
		found.Current = found.Current && gist == d.gist(server)
		delete(missing, d.Name)
	}
	found.Current = found.Current && len(missing) == 0
	return found, nil
}

// Register makes commands the application's own: in one server, or everywhere if
// server is 0. It sends them only if they differ from what Discord has. After any
// error but ErrTokenRefused, ErrNotInServer or ErrCommandsRefused it may be called
// again, no sooner than [RetryAfter].
func (b *Bot) Register(ctx context.Context, commands []Command, server int64) error {
	found, err := b.Registered(ctx, commands, server)
	if err != nil {
		return err
	}
	if len(commands) > 0 { // a list that is being removed has no ID worth keeping
		b.noteIDs(found.listed)
	}
	if found.Current {
		return nil
	}
	wanted := append([]json.RawMessage{}, found.wanted...) // an empty list must not be sent as null
	var taken []json.RawMessage
	err = b.rest.do(ctx, botRequest("registering the commands"), fetch(http.MethodPut, b.commandsEndpoint(server), &wanted, &taken))
	b.noteIDs(taken)
	if refusal, ok := errors.AsType[*apiError](err); ok && refusal.status == http.StatusBadRequest && server == 0 && b.UserInstall && !b.serversOnly.Swap(true) {
		b.log.Warn("Discord refused the commands, so they are sent again for servers alone, without user installs", "error", err)
		return b.Register(ctx, commands, server)
	}
	return blame(err, server)
}

func (b *Bot) noteIDs(listed []json.RawMessage) {
	for _, raw := range listed {
		var command struct{ ID, Name string }
		if json.Unmarshal(raw, &command) == nil {
			b.commandIDs.Store(command.Name, parseID(command.ID))
		}
	}
}

// CommandID returns the ID that Discord gave a command at [Bot.Register], or 0.
// With it a message can show the command so that it can be clicked.
func (b *Bot) CommandID(name string) int64 {
	id, _ := b.commandIDs.Load(name)
	known, _ := id.(int64)
	return known
}

// blame says whose fault a refusal of the commands is.
func blame(err error, server int64) error {
	refusal, ok := errors.AsType[*apiError](err)
	switch {
	case !ok || !isFinal(err):
		return err
	case server != 0 && (refusal.status == http.StatusForbidden || refusal.status == http.StatusNotFound):
		return fmt.Errorf("%w: %w", ErrNotInServer, err)
	}
	return fmt.Errorf("%w: %w", ErrCommandsRefused, err)
}
