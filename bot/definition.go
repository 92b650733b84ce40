package bot

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// An installType says who has installed the application. The numbers are Discord's.
type installType int

const (
	serverInstall installType = 0
	userInstall   installType = 1
)

// A definition is a command as Discord's API has it: discordgo's type, with the fields that v0.28.1 lacks.
type definition struct {
	discordgo.ApplicationCommand
	Installs []installType `json:"integration_types,omitempty"`
	Contexts []Context     `json:"contexts,omitempty"`
	// Permissions hides discordgo's DefaultMemberPermissions, which is always encoded as text. Discord's OpenAPI
	// description asks for a number in requests, but responses have text. A json.Number sends one and reads both.
	Permissions json.Number `json:"default_member_permissions,omitempty"`
}

// definitionOf returns a command as it is to be registered: in one server, or globally if server is 0.
func (b *Bot) definitionOf(command Command, server int64) definition {
	d := definition{ApplicationCommand: command.Definition}
	if d.DefaultMemberPermissions != nil {
		d.Permissions = json.Number(strconv.FormatInt(*d.DefaultMemberPermissions, 10))
	}
	if server != 0 {
		return d // only a global command has installs and contexts
	}
	switch {
	case command.ServerOnly:
		d.Installs = []installType{serverInstall}
		d.Contexts = []Context{InServer}
	case b.UserInstall && !b.userInstallRefused.Load(): // a command may list only installs that the application has on
		d.Installs = []installType{serverInstall, userInstall}
		d.Contexts = []Context{InServer, InBotDM, InOtherDM}
	default:
		d.Installs = []installType{serverInstall}
		d.Contexts = []Context{InServer, InBotDM}
	}
	return d
}

// A fingerprint is a text that is equal for two definitions if they mean the same.
type fingerprint string

// fingerprint leaves out whatever differs between our definition and Discord's copy of it. Discord adds IDs, spells
// out some defaults that we omit, and may drop a translation that equals the default text.
func (d definition) fingerprint(server int64) fingerprint {
	d.ID = ""
	d.ApplicationID = ""
	d.GuildID = ""
	d.Version = ""
	d.DefaultPermission = nil
	d.DMPermission = nil
	d.Type = max(d.Type, discordgo.ChatApplicationCommand)
	if server != 0 {
		d.Installs = nil
		d.Contexts = nil
	}
	encoded, _ := json.Marshal(d) // the caller has just encoded or decoded d, so this cannot fail
	var tree any
	_ = json.Unmarshal(encoded, &tree)
	pruneDefaults(tree)
	return fingerprint(fmt.Sprint(tree)) // fmt prints a map's keys in order
}

// pruneDefaults deletes every field of decoded JSON that is null, false, or an empty array or object, at any depth.
// It reports whether the tree itself is then such a default.
func pruneDefaults(tree any) (isDefault bool) {
	switch node := tree.(type) {
	case nil:
		return true
	case bool:
		return !node
	case []any:
		for _, item := range node {
			pruneDefaults(item)
		}
		return len(node) == 0
	case map[string]any:
		pruneSameTranslations(node, "name")
		pruneSameTranslations(node, "description")
		maps.DeleteFunc(node, func(_ string, value any) bool { return pruneDefaults(value) })
		return len(node) == 0
	}
	return false
}

// pruneSameTranslations deletes the translations of one field of an object that say the same as the field itself.
func pruneSameTranslations(object map[string]any, field string) {
	text, _ := object[field].(string)
	translations, _ := object[field+"_localizations"].(map[string]any)
	maps.DeleteFunc(translations, func(_ string, translation any) bool { return translation == text })
}
