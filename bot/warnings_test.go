package bot

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestEachCauseOfARefusalIsLoggedOnceAnHour(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		edit := func(status int, body string) {
			r.fail("/channels/", status, body)
			want(r, "the edit fails", r.bot.Edit(r.t.Context(), &Location{Channel: 1, Message: 2}, &Message{}) != nil, true)
		}
		for range 3 {
			edit(http.StatusForbidden, `{"code":50001}`)
			edit(http.StatusBadRequest, `{"code":50083}`)
			edit(http.StatusForbidden, `{"code":50005}`)
			edit(http.StatusNotFound, `{"code":10008}`)
			edit(http.StatusBadGateway, "")
		}
		want(r, "warnings", strings.Count(r.logged(), "level=WARN"), 3)
		time.Sleep(time.Hour)
		edit(http.StatusForbidden, `{"code":50001}`)
		want(r, "a later one counts those between", strings.Contains(r.logged(), "in=1 more_since_last_logged=2"), true)
		edit(http.StatusUnauthorized, `{"code":0}`)
		want(r, "a token that was reset", strings.Contains(r.logged(), "token has been reset"), true)
	})
}

func TestAnInteractionThatCannotBeReadIsLoggedWithThePathAndNoValue(t *testing.T) {
	const unreadable = `{"type":3,"id":"1","token":"t","data":{"custom_id":["hunter2"]}}`
	check := func(r *rig) {
		want(r, "warnings", strings.Count(r.logged(), "its field data.custom_id "), 1)
		want(r, "the value is logged", strings.Contains(r.logged(), "hunter2"), false)
	}
	onRig(t, fakediscord.Options{}, func(r *rig) {
		for range 2 {
			r.bot.receive(r.handler, []byte(unreadable), nil)
		}
		check(r)
	})
	onRig(t, fakediscord.Options{}, func(r *rig) {
		client := http.Client{Transport: &http.Transport{DialContext: r.network.DialContext, DisableKeepAlives: true}}
		response, err := client.Do(r.Signed(r.listenHTTP(), []byte(unreadable), time.Now()))
		r.check(err)
		r.check(response.Body.Close())
		check(r)
	})
}

func TestAFieldThatAnAnswerHasToDoWithoutIsLogged(t *testing.T) {
	const from = `"id":"1","token":"t","channel_id":"2","guild_id":"3","member":{"user":{"id":"4"}`
	for raw, path := range map[string]string{
		`{"type":3,` + from + `,"permissions":["hunter2"]}}`:                                                 "member.permissions",
		`{"type":5,` + from + `},"data":{"components":[{"type":4,"custom_id":"a","value":["hunter2"]}]}}`:    "data.components",
		`{"type":5,` + from + `,"nick":7},"data":{"components":[{"type":4,"custom_id":"a","value":"172"}]}}`: "member.nick",
	} {
		onRig(t, fakediscord.Options{}, func(r *rig) {
			_, err := r.bot.decode([]byte(raw))
			r.check(err)
			want(r, "a warning", strings.Contains(r.logged(), "wrongly, since its field "+path), true)
			want(r, "the value is logged", strings.Contains(r.logged(), "hunter2"), false)
		})
	}
}
