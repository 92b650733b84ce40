package play

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"recess/bot"
	"recess/commands/internal/names"
	"recess/commands/internal/sweep"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/panics"
	"recess/internal/store"
	"recess/render"
)

// A Hall leads to all the rooms, and holds what they share. It holds no match,
// so any number of processes can serve one database.
type Hall struct {
	Store       *store.Store
	Sweeper     *sweep.Sweeper
	Names       *names.Book
	Log         *slog.Logger
	Clock       func() time.Time
	PrivacyURL  string // or empty
	CommandID   func(name string) int64
	BotUser     games.UserID
	TurnTimeout time.Duration  // for new matches, unless a server has its own
	DailyZone   *time.Location // the same

	games    []Game
	commands []Command
	controls Controls
	reasons  Reasons
	workshop workshop
}

// Add opens a room to all but those whom a server has blocked. It panics if another room has
// one of the same commands, controls, refusals or games, since one of the two could never be reached.
func (h *Hall) Add(room Room) { h.add(room, unlessBlocked) }

// AddOpen is Add for a room that no block covers.
func (h *Hall) AddOpen(room Room) { h.add(room, func(handle Handler) Handler { return handle }) }

func (h *Hall) add(room Room, door func(Handler) Handler) {
	if h.controls == nil {
		h.controls, h.reasons = Controls{}, Reasons{}
	}
	if game, isGame := room.(Game); isGame {
		mustBeNew(h.Game(game.Name()) == nil, "game", game.Name())
		h.games = append(h.games, game)
		for action, form := range game.Forms() {
			mustBeNew(h.controls[action] == nil, "control", action)
			h.controls[action] = Form{Press: door(form.Press), Blind: form.Blind, Submit: door(form.Submit)}.handle
		}
	}
	for _, command := range room.Commands() {
		mustBeNew(h.command(command.Name) == nil, "command", command.Name)
		command.Handle = door(command.Handle)
		h.commands = append(h.commands, command)
	}
	for action, handler := range room.Controls() {
		mustBeNew(h.controls[action] == nil, "control", action)
		h.controls[action] = door(handler)
	}
	for refusal, reason := range room.Reasons() {
		mustBeNew(h.reasons[refusal] == locale.Text{}, "refusal", refusal)
		h.reasons[refusal] = reason
	}
}

func mustBeNew[Name ~string](isNew bool, kind string, name Name) {
	if !isNew {
		panic(fmt.Sprintf("two rooms have the %s %q", kind, name))
	}
}

// Commands lists every room's commands.
func (h *Hall) Commands() []Command { return h.commands }

// Listings names every game, in the order that they were added.
func (h *Hall) Listings() []render.Listing {
	listed := make([]render.Listing, len(h.games))
	for i, game := range h.games {
		listed[i] = render.Listing{Game: game.Name(), Title: game.Title()}
	}
	return listed
}

// Game returns the game of that name, or nil.
func (h *Hall) Game(name games.Game) Game {
	if i := slices.IndexFunc(h.games, func(g Game) bool { return g.Name() == name }); i >= 0 {
		return h.games[i]
	}
	return nil
}

func (h *Hall) command(name string) Handler {
	if i := slices.IndexFunc(h.commands, func(c Command) bool { return c.Name == name }); i >= 0 {
		return h.commands[i].Handle
	}
	return nil
}

// Screen draws in the language of a Discord locale, or in a match's stored one.
func (h *Hall) Screen(language string) render.Screen {
	return render.Screen{Language: locale.Of(language), Bot: int64(h.BotUser)}
}

// Draw returns the board of a match, in the language that it started in.
func (h *Hall) Draw(m *store.Match) *bot.Message {
	return h.Game(m.Game).Draw(h.Screen(m.Language), &m.Match)
}

// Redrawn returns the board of a match as an edit.
func (h *Hall) Redrawn(m *store.Match) *bot.Message { return render.Resolve(h.Draw(m), &m.Match) }

// Superseded returns what is left of a board once a newer one has been posted.
func (h *Hall) Superseded(m *store.Match) *bot.Message {
	return h.Screen(m.Language).Superseded(h.Draw(m))
}

// Hidden takes the place of a board that Discord has shown to one player alone.
func (h *Hall) Hidden(m *store.Match) *bot.Message {
	if m.Game.NeedsBoard() && !m.Reposted {
		return h.Screen(m.Language).Notice(locale.WasHidden)
	}
	return h.Screen(m.Language).Notice(locale.RepostHidden)
}

// Reminder pings the player whose turn it is, with a link to the board.
func (h *Hall) Reminder(m *store.Match) *bot.Message {
	return h.Screen(m.Language).Reminder(m.Awaited(), h.Entry(m))
}

// ClosedReminder takes the place of a reminder whose match has run out of time.
func (h *Hall) ClosedReminder(m *store.Match) *bot.Message {
	return h.Screen(m.Language).ClosedReminder(h.Entry(m))
}

// Entry returns m as a list or a reminder names it.
func (h *Hall) Entry(m *store.Match) render.Entry {
	return render.Entry{Match: &m.Match, Title: h.Game(m.Game).Title(), Link: render.Link(int64(m.Server), m.Channel, m.Board.Current.ID)}
}

// Answer routes an interaction to its handler, and has the fate of the reply reported to the boards.
func (h *Hall) Answer(ctx context.Context, in *bot.Interaction) (reply bot.Reply, err error) {
	r := &Request{Hall: h, Ctx: ctx, In: in, User: games.UserID(in.User), Server: store.ServerID(in.Server), Reader: h.Screen(in.Locale)}
	handler := r.route()
	watch := h.Sweeper.Watch(in, r.Control.Match)
	err = panics.Catch(func() (err error) {
		reply, err = r.run(handler)
		return err
	})
	if err != nil {
		watch.Close(bot.Receipt{Fate: bot.Undelivered})
		return bot.Reply{}, err
	}
	watch.Replying(r.showing)
	own := reply.Delivered
	reply.Delivered = func(receipt bot.Receipt) {
		watch.Close(receipt)
		if own != nil {
			own(receipt)
		}
	}
	return reply, nil
}

func (r *Request) route() Handler {
	handler, unknown := r.command(r.In.Name), errUnknownCommand
	if r.In.Kind != bot.Slash {
		r.Control, r.Subject, _ = render.ParseControlOn(r.In.Name) // a failure leaves no action, and so no handler
		handler, unknown = r.controls[r.Control.Action], ErrUnknownGame
	}
	if handler == nil {
		return func(*Request) (bot.Reply, error) { return bot.Reply{}, unknown }
	}
	return handler
}

func (r *Request) run(handler Handler) (reply bot.Reply, err error) {
	for again := true; again; again = errors.Is(err, store.ErrConflict) && r.Ctx.Err() == nil {
		r.Now = r.Clock()
		reply, err = handler(r)
	}
	if errors.Is(err, store.ErrDuplicate) {
		return r.repeat()
	}
	if refusal, refused := errors.AsType[games.Refusal](err); refused {
		reply, err = Refuse(r.Reader.Notice(r.reasons[refusal]))
	}
	if reply.Refusal {
		// A second delivery is often refused because of what the first one did.
		if first, unknown := r.Glance((*Request).repeat); unknown == nil {
			return first, nil
		}
	}
	return reply, err
}
