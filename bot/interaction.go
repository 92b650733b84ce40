package bot

import (
	"encoding/json"
	"errors"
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

// An Interaction is one thing that a user did.
type Interaction struct {
	Kind  Kind
	ID    int64
	Token string // edits the reply for 15 minutes; a credential, never to be logged

	Server  int64 // 0 in a direct message
	Channel int64
	Message int64 // the one that was clicked, or whose button opened the modal

	User      int64
	Locale    string
	Moderator bool // the user may manage messages here

	Name       string // of the command, or the custom_id
	Value      string // the command's option, the menu's pick or the modal's text
	HasValue   bool
	ValueIsBot bool     // Value is the ID of a bot user
	Buttons    []string // for a Submit, the custom_ids that Message has now

	received time.Time
}

type user struct {
	ID  int64 `json:"id,string"`
	Bot bool  `json:"bot"`
}

type row struct {
	Components []struct {
		CustomID string `json:"custom_id"`
		Value    string `json:"value"`
	} `json:"components"`
}

// payload is the small part of Discord's interaction object that the bot reads.
type payload struct {
	Type    Kind   `json:"type"`
	ID      int64  `json:"id,string"`
	Token   string `json:"token"`
	Server  int64  `json:"guild_id,string"`
	Channel int64  `json:"channel_id,string"`
	Locale  string `json:"locale"`
	User    user   `json:"user"`
	Member  struct {
		User        user  `json:"user"`
		Permissions int64 `json:"permissions,string"`
	} `json:"member"`
	Message struct {
		ID   int64           `json:"id,string"`
		Rows json.RawMessage `json:"components"`
	} `json:"message"`
	Data struct {
		Name     string   `json:"name"`
		CustomID string   `json:"custom_id"`
		Values   []string `json:"values"`
		Rows     []row    `json:"components"`
		Options  []struct {
			Value json.RawMessage `json:"value"`
		} `json:"options"`
		Resolved struct {
			Users map[string]user `json:"users"`
		} `json:"resolved"`
	} `json:"data"`
}

var errUnanswerable = errors.New("not an interaction that the bot can answer")

func decodeInteraction(raw []byte) (*Interaction, error) {
	var p payload
	if json.Unmarshal(raw, &p) != nil { // its error could quote the token
		return nil, errUnanswerable
	}
	return p.interaction()
}

func (p *payload) interaction() (*Interaction, error) {
	in := &Interaction{
		Kind: p.Type, ID: p.ID, Token: p.Token,
		Server: p.Server, Channel: p.Channel, Message: p.Message.ID,
		User: max(p.Member.User.ID, p.User.ID), Locale: p.Locale, // a payload has one user or the other
		Moderator: p.Member.Permissions&(discordgo.PermissionManageMessages|discordgo.PermissionAdministrator) != 0,
		Name:      p.Data.CustomID,
		received:  time.Now(),
	}
	switch p.Type {
	case ping:
		return in, nil
	case Slash:
		in.Name = p.Data.Name
		if len(p.Data.Options) > 0 {
			in.HasValue = json.Unmarshal(p.Data.Options[0].Value, &in.Value) == nil
			in.ValueIsBot = p.Data.Resolved.Users[in.Value].Bot
		}
	case Click:
		if len(p.Data.Values) > 0 {
			in.Value, in.HasValue = p.Data.Values[0], true
		}
	case Submit:
		if len(p.Data.Rows) > 0 && len(p.Data.Rows[0].Components) > 0 {
			in.Value, in.HasValue = p.Data.Rows[0].Components[0].Value, true
		}
		var rows []row
		_ = json.Unmarshal(p.Message.Rows, &rows) // a modal need not come from a message
		for _, row := range rows {
			for _, button := range row.Components {
				in.Buttons = append(in.Buttons, button.CustomID)
			}
		}
	default:
		return nil, errUnanswerable
	}
	if in.ID <= 0 || in.User <= 0 || in.Token == "" {
		return nil, errUnanswerable
	}
	return in, nil
}
