package bot

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"

	"recess/internal/fakediscord"
)

func TestAPanicOrAnErrorBecomesAPrivateApology(t *testing.T) {
	discord, err := fakediscord.Start(fakediscord.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer discord.Close()
	h := &Handler{
		Apology: func(*Interaction) *Message { return &Message{Content: "sorry"} },
		Answer: func(_ context.Context, in *Interaction) (Reply, error) {
			switch in.Name {
			case "panic":
				panic("oops")
			case "fail":
				return Reply{}, errors.New("oops")
			}
			return Reply{Message: &Message{Content: "hello"}}, nil
		},
	}
	names := []string{"panic", "fail", "hello"}
	for _, name := range names {
		h.Commands = append(h.Commands, Command{Definition: discordgo.ApplicationCommand{Name: name, Description: name}})
	}
	b, err := Connect(t.Context(), Options{
		Token: fakediscord.Token, APIURL: discord.URL, Log: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(),
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := b.Register(t.Context(), h.Commands, 0); err != nil {
		t.Fatal(err)
	}
	go func() { _ = b.ListenGateway(t.Context(), h) }()
	for !discord.Connected() {
		time.Sleep(time.Millisecond)
	}

	for i, want := range []string{"sorry", "sorry", "hello"} {
		r, err := discord.Run(discord.NewUser("ana"), fakediscord.Channel{ID: "1"}, names[i])
		if err != nil || r.Content != want || r.Private != (want == "sorry") {
			t.Errorf("/%s gave %q, private %v, %v", names[i], r.Content, r.Private, err)
		}
	}
}

func TestQueuesKeepTheirOrderPastOneWhoGaveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var line queues
		first, _ := line.wait(1, 0)
		if _, inOrder := line.wait(1, time.Second); inOrder {
			t.Error("the second went while the first held the turn")
		}
		other, inOrder := line.wait(2, 0)
		if other(); !inOrder {
			t.Error("another ID had to wait")
		}

		began := time.Now()
		time.AfterFunc(time.Minute, first)
		third, inOrder := line.wait(1, time.Hour)
		if third(); !inOrder || time.Since(began) != time.Minute || len(line.last) != 0 {
			t.Errorf("the third went after %v (in turn: %v), leaving %d entries", time.Since(began), inOrder, len(line.last))
		}
	})
}

func FuzzDecodeInteraction(f *testing.F) {
	const common = `"id":"1","token":"secret-token","channel_id":"2","member":{"user":{"id":"3"},"permissions":"8192"}`
	for _, seed := range []string{
		`{"type":1}`, `null`, `{"type":3,"id":1}`, `{"type":4,` + common + `}`,
		`{"type":2,` + common + `,"data":{"name":"a","options":[{"value":"4"}],"resolved":{"users":{"4":{"id":"4","bot":true}}}}}`,
		`{"type":2,` + common + `,"data":{"name":"a","options":[{"value":4}]}}`,
		`{"type":3,` + common + `,"message":{"id":"5"},"data":{"custom_id":"a","values":[]}}`,
		`{"type":5,` + common + `,"message":{"components":[{"components":[{}]}]},"data":{"components":[{"components":[]}]}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		in, err := decodeInteraction(body)
		switch {
		case err != nil && strings.Contains(err.Error(), "secret-token"):
			t.Errorf("the error holds the token: %v", err)
		case err == nil && in.Kind != ping && (in.ID <= 0 || in.User <= 0 || in.Token == "" || kindLabels[in.Kind] == ""):
			t.Errorf("accepted what cannot be answered: %+v", in)
		}
	})
}
