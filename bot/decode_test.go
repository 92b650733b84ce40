package bot

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
)

const common = `"id":"1","token":"secret-token","channel_id":"2","member":{"user":{"id":"3"},"permissions":"8192"}`

func TestWhatAnInteractionCarries(t *testing.T) {
	base := Interaction{
		ID: 1, Token: "secret-token", Channel: 2, User: 3, Permissions: 8192, Context: InBotDM,
	}
	for name, test := range map[string]struct {
		payload string
		want    func(*Interaction)
	}{
		"a channel with no channel_id": {
			`"type":3,"channel_id":"","channel":{"id":"7"},"data":{"id":2,"custom_id":"a"}`,
			func(in *Interaction) { in.Kind, in.Channel, in.Name = Click, 7, "a" },
		},
		"permissions past 63 bits": {
			`"type":3,"member":{"permissions":"1180591620717411303456"},` + // 2⁷⁰ + 32
				`"app_permissions":"1180591620717411303424"`,
			func(in *Interaction) {
				in.Kind, in.Permissions = Click, discordgo.PermissionManageServer
			},
		},
		"text inside a label, on a message of unknown components": {
			`"type":5,"data":{"components":[{"type":10,"content":"hi"},` +
				`{"type":18,"component":{"type":4,"custom_id":"n","value":"172"}}]},` +
				`"message":{"id":"9","components":[{"type":17,"components":[` +
				`{"type":1,"components":[{"type":2,"custom_id":"b"}]}]}]}`,
			func(in *Interaction) {
				in.Kind, in.Value, in.HasValue, in.Message = Submit, "172", true, 9
			},
		},
		"a form with an ID of its own": {
			`"type":5,"data":{"custom_id":"a:1~77"}`,
			func(in *Interaction) { in.Kind, in.Name, in.misread = Submit, "a:1", "data.components" },
		},
		"numbers in place of text": {
			`"type":3,"context":0,"guild_id":5,"authorizing_integration_owners":{"0":0,"1":8},"member":{"permissions":32},` +
				`"message":{"flags":"64"}`,
			func(in *Interaction) {
				in.Kind, in.Context, in.Server = Click, InServer, 5
				in.Permissions, in.InPrivate = discordgo.PermissionManageServer, true
			},
		},
		"other types in the fields that an answer can do without": {
			`"type":2,"locale":{},"guild_locale":[],"context":"dm","channel":"2","member":{"nick":7,"roles":{}},` +
				`"authorizing_integration_owners":{"0":{},"new":[]},"entitlements":7,"version":"one",` +
				`"data":{"name":"a","type":"chat","components":7,"options":[{"type":6,"value":"4","focused":"no"}],` +
				`"resolved":{"users":{"4":{"id":"4","username":7,"bot":true}},"members":[]}}`,
			func(in *Interaction) {
				in.Kind, in.Name, in.Value, in.HasValue, in.ValueIsUser, in.ValueIsBot = Slash, "a", "4", true, true, true
				in.misread = "locale"
			},
		},
		"a user's own install, in a server without the bot": {
			`"type":3,"context":0,"guild_id":"5","guild_locale":"ko","locale":"de",` +
				`"authorizing_integration_owners":{"1":"8"}`,
			func(in *Interaction) {
				in.Kind, in.Context, in.Server, in.Outside = Click, InServer, 5, true
				in.Locale = "de"
			},
		},
	} {
		want := base
		test.want(&want)
		got, err := decodeInteraction([]byte(`{` + common + `,` + test.payload + `}`))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got.received = time.Time{}
		if !reflect.DeepEqual(*got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, *got, want)
		}
	}
}

func TestAnInteractionThatCannotBeReadNamesTheField(t *testing.T) {
	for path, payload := range map[string]string{
		"channel_id":     `"type":3,"channel_id":""`,
		"guild_id":       `"type":3,"guild_id":{"id":"5"}`, // or it would pass for a direct message
		"member.user.id": `"type":3,"guild_id":"5","member":{"user":{"id":"hunter2"}}`,
		"message.id":     `"type":3,"message":{"id":[]}`,
		"token":          `"type":3,"token":""`,
		"type":           `"type":4`,
	} {
		if _, err := decodeInteraction([]byte(`{` + common + `,` + payload + `}`)); !errors.Is(err, unreadableError{path}) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestHalfAnEmojiInANameLosesNoInteraction(t *testing.T) {
	in, err := decodeInteraction([]byte(`{"type":2,"id":"1","token":"t","channel_id":"2","guild_id":"3",` +
		`"member":{"nick":"a\ud83d","user":{"id":"4"}},"message":null}`))
	if err != nil || in.UserName != "a\ufffd" {
		t.Errorf("got %+v, %v", in, err)
	}
}

func FuzzDecodeInteraction(f *testing.F) {
	for _, seed := range []string{
		`{"type":1}`, `null`, `{"type":3,"id":1}`, `{"type":4,` + common + `}`,
		`{"type":2,` + common + `,"data":{"name":"a","options":[{"value":"4"}],` +
			`"resolved":{"users":{"4":{"id":"4","bot":true}}}}}`,
		`{"type":2,` + common + `,"data":{"name":"a","options":[{"value":4}]}}`,
		`{"type":3,` + common + `,"message":{"id":"5"},"data":{"custom_id":"a","values":[]}}`,
		`{"type":5,` + common + `,"message":{"components":[{"components":[{}]}]},` +
			`"data":{"components":[{"components":[]}]}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		in, err := decodeInteraction(body)
		switch {
		case err != nil:
			if strings.Contains(err.Error(), "secret-token") {
				t.Errorf("the error holds the token: %v", err)
			}
		case in.Kind != ping && (in.ID <= 0 || in.User <= 0 || in.Token == "" || kindLabels[in.Kind] == ""):
			t.Errorf("accepted what cannot be answered: %+v", in)
		}
	})
}
