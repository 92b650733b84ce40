package fakediscord

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
)

// entryPoint is the type of the command that an application with Activities has.
const entryPoint = 4

var (
	errMissingAccess   = apiError{http.StatusForbidden, 50001, "Missing Access"}
	errLacksEntryPoint = apiError{http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation."}
)

func (s *Server) application(*http.Request, []byte) (any, error) {
	installs := object{"0": object{}}
	if s.options.InstallScopes != nil {
		installs["0"] = object{"oauth2_install_params": object{"scopes": s.options.InstallScopes, "permissions": "0"}}
	}
	if s.options.UserInstall {
		installs["1"] = object{}
	}
	app := object{
		"id": applicationID, "name": Bot.Name, "bot": Bot, "interactions_endpoint_url": nil, "integration_types_config": installs,
		"verify_key": hex.EncodeToString(s.key.Public().(ed25519.PublicKey)),
	}
	if s.options.EndpointURL != "" {
		app["interactions_endpoint_url"] = s.options.EndpointURL
	}
	if s.options.PrivacyURL != "" {
		app["privacy_policy_url"] = s.options.PrivacyURL
	}
	return app, nil
}

func (s *Server) listServers(*http.Request, []byte) (any, error) {
	servers := []object{}
	for _, id := range s.options.Servers {
		servers = append(servers, object{"id": id, "name": "a server", "permissions": "1024"})
	}
	return servers, nil
}

// listCommands gives commands back as Discord does: with IDs, with its defaults
// spelt out, and with their translations only if those are asked for.
func (s *Server) listCommands(r *http.Request, _ []byte) (any, error) {
	server := r.PathValue("id")
	if server != "" && !slices.Contains(s.options.Servers, server) {
		return nil, errMissingAccess
	}
	listed := []object{}
	for _, c := range s.commands[server] {
		var entry object
		encoded, err := json.Marshal(c)
		if err := errors.Join(err, json.Unmarshal(encoded, &entry)); err != nil {
			return nil, err
		}
		maps.Copy(entry, object{"application_id": applicationID, "version": "1", "dm_permission": true, "nsfw": false, "default_member_permissions": nil})
		if c.Permissions != 0 {
			entry["default_member_permissions"] = strconv.FormatInt(c.Permissions, 10)
		}
		if server != "" {
			entry["guild_id"], entry["integration_types"] = server, []int{0}
		}
		if r.Method == http.MethodGet && r.URL.Query().Get("with_localizations") != "true" {
			delete(entry, "name_localizations")
			delete(entry, "description_localizations")
		}
		listed = append(listed, entry)
	}
	return listed, nil
}

func (s *Server) register(r *http.Request, body []byte) (any, error) {
	server := r.PathValue("id")
	var commands []Command
	if err := json.Unmarshal(body, &commands); err != nil || commands == nil {
		return nil, errors.Join(errors.New("the body is not a list of commands"), err)
	}
	slash := slices.DeleteFunc(slices.Clone(commands), func(c Command) bool { return c.Type == UserCommand })
	menu := slices.DeleteFunc(slices.Clone(commands), func(c Command) bool { return c.Type != UserCommand })
	if err := errors.Join(checkCommands(slash, 100), checkUserCommands(menu)); err != nil {
		return nil, err
	}
	if !s.options.UserInstall && slices.ContainsFunc(commands, func(c Command) bool { return slices.Contains(c.IntegrationTypes, 1) }) {
		return nil, errors.New("the application does not have user installs on")
	}
	isEntryPoint := func(c Command) bool { return c.Type == entryPoint }
	switch {
	case server != "" && !slices.Contains(s.options.Servers, server):
		return nil, errMissingAccess
	case slices.ContainsFunc(s.commands[server], isEntryPoint) && !slices.ContainsFunc(commands, isEntryPoint):
		return nil, errLacksEntryPoint
	}
	for i := range commands {
		commands[i].Server, commands[i].ID = server, s.NewID()
		if !s.options.KeepsSameTranslations {
			commands[i].dropSameTranslations()
		}
	}
	s.commands[server] = commands
	s.Registrations.Add(1)
	s.announce()
	return s.listCommands(r, nil)
}

// dropSameTranslations deletes each translation that equals its default. Discord says that it ignores those.
func (c Command) dropSameTranslations() {
	maps.DeleteFunc(c.Names, func(_, name string) bool { return name == c.Name })
	maps.DeleteFunc(c.Descriptions, func(_, description string) bool { return description == c.Description })
	for _, option := range c.Options {
		option.dropSameTranslations()
	}
}

// Commands returns what the bot has registered: everywhere, and then in single servers.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []Command
	for _, server := range slices.Sorted(maps.Keys(s.commands)) {
		all = append(all, s.commands[server]...)
	}
	return all
}
