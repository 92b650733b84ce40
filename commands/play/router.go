package play

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"recess/bot"
	"recess/commands/sweep"
	"recess/games"
	"recess/internal/board"
	"recess/internal/fifo"
	"recess/internal/panics"
	"recess/internal/store"
	"recess/render"
)

// Config is what a Router needs in order to make a Request.
type Config struct {
	Store   *store.Store
	Sweeper *sweep.Sweeper
	Members *Members
	Log     *slog.Logger
	Clock   func() time.Time
	Random  *rand.Rand // safe for concurrent use
	Games   Games
	Host    Host
}

// Host is what the person who runs the bot has set, and what Discord has said of the application.
type Host struct {
	TurnTimeout time.Duration  // for new matches, unless a server has its own
	DailyZone   *time.Location // the same
	PrivacyURL  string         // or empty
	CommandID   func(name string) int64
}

// shared is what all requests have in common. A handler reaches it only through the methods of its Request.
type shared struct {
	Config
	cpu        cpuLimiter
	submits    fifo.Locks // by match
	background sync.WaitGroup
	cards      *lru.Cache[cardKey, board.Ref]
	lists      *lru.Cache[listKey, int64] // the interaction that last asked for each
}

// A Router leads each interaction to its handler. It holds no match, so any number of processes can serve one database.
type Router struct {
	shared     *shared
	commands   map[string]Command
	controls   Controls
	reasons    Reasons
	forms      []render.Action
	repeatable []render.Action
	taps       taps
}

// NewRouter returns a router for the routes of every game, and for others. It panics if two of them have
// the same game, command, control or refusal, since one of the two could never be reached.
func NewRouter(config Config, others ...Routes) *Router {
	cards, _ := lru.New[cardKey, board.Ref](maxCards) // it fails only for a size under 1
	lists, _ := lru.New[listKey, int64](maxCards)
	router := &Router{
		shared:   &shared{Config: config, cards: cards, lists: lists},
		commands: map[string]Command{},
		controls: Controls{},
		reasons:  Reasons{},
	}
	named := map[games.Game]Game{}
	for _, game := range config.Games.List {
		addOnce(named, game.Name(), game)
		router.add(game.Routes())
	}
	for _, routes := range others {
		router.add(routes)
	}
	return router
}

func (router *Router) add(routes Routes) {
	middleware := unlessBlocked
	if routes.EvenIfBlocked {
		middleware = func(handle Handler) Handler { return handle }
	}
	for _, command := range routes.Commands {
		command.Handle = middleware(command.Handle)
		addOnce(router.commands, command.Name, command)
		if name := command.MenuName(); name != "" {
			addOnce(router.commands, name, command)
		}
	}
	for action, handle := range routes.Controls {
		handle = middleware(handle)
		if action.IsYes() {
			handle = onceRead(handle)
		}
		addOnce(router.controls, action, handle)
	}
	for action, form := range routes.Forms {
		form.Press = middleware(form.Press)
		form.Submit = middleware(form.Submit)
		addOnce(router.controls, action, form.handle)
		router.forms = append(router.forms, action)
	}
	router.repeatable = append(router.repeatable, routes.Repeatable...)
	for refusal, reason := range routes.Reasons {
		addOnce(router.reasons, refusal, reason)
	}
}

func addOnce[Key ~string, Value any](table map[Key]Value, key Key, value Value) {
	if _, taken := table[key]; taken {
		panic(fmt.Sprintf("the %T %q is registered twice", key, key))
	}
	table[key] = value
}

// Commands returns every command, by each name that an interaction can carry.
func (router *Router) Commands() map[string]Command { return router.commands }

// IsMove reports whether an interaction may belong to a running game: it is a guess, or a control of a match.
// A form counts even if it names no match, as a daily game's does not.
func (router *Router) IsMove(in *bot.Interaction) bool {
	if in.Kind == bot.Slash {
		return in.HasValue && !in.ValueIsUser
	}
	control, _ := render.ParseControl(in.Name) // a failure leaves no match, and no action
	return control.Match != 0 && control.Action != render.Rematch || slices.Contains(router.forms, control.Action)
}

// Handle runs the handler of an interaction, and has the outcome of its reply reported to the sweep.
func (router *Router) Handle(ctx context.Context, in *bot.Interaction) (bot.Reply, error) {
	r := newRequest(ctx, in, router.shared)
	watch := router.shared.Sweeper.Watch(in, r.Control.Match)
	var reply bot.Reply
	err := panics.Catch(func() (err error) {
		reply, err = router.run(r)
		return err
	})
	if err != nil {
		watch.Close(bot.Receipt{Outcome: bot.Failed})
		return bot.Reply{}, err
	}

	watch.Replying(r.board)
	handlersOwn := reply.Delivered
	reply.Delivered = func(receipt bot.Receipt) {
		watch.Close(receipt)
		if handlersOwn != nil {
			handlersOwn(receipt)
		}
	}
	return reply, nil
}

// run calls r's handler until it meets no conflict, and turns a refusal into a reply.
func (router *Router) run(r *Request) (bot.Reply, error) {
	handle := router.route(r)
	reply, err := handle(r)
	for errors.Is(err, store.ErrConflict) && r.Ctx.Err() == nil {
		r.Now = router.shared.Clock()
		reply, err = handle(r)
	}
	if errors.Is(err, store.ErrDuplicate) {
		return r.repeat()
	}
	if refusal, refused := errors.AsType[games.Refusal](err); refused {
		reply, err = Refuse(r.Reader.Notice(router.reasons[refusal]))
	}
	if err == nil && (reply.Refusal || reply.As == bot.Ignore) {
		return r.commitRefusal(reply), nil
	}
	return reply, err
}

func (router *Router) route(r *Request) Handler {
	if r.In.Kind == bot.Slash {
		if command, known := router.commands[r.In.Name]; known {
			return command.Handle
		}
		return func(*Request) (bot.Reply, error) { return bot.Reply{}, errUnknownCommand }
	}
	if r.In.Kind == bot.Click && router.taps.isSlip(r.In, slices.Contains(router.repeatable, r.Control.Action)) {
		return ignore
	}
	if handle, known := router.controls[r.Control.Action]; known {
		return handle
	}
	return unlessBlocked(redrawBoard)
}

// redrawBoard answers a control that is no longer drawn. The board then has today's controls.
func redrawBoard(r *Request) (bot.Reply, error) {
	m, err := r.Load()
	if err != nil {
		return bot.Reply{}, err
	}
	if r.In.InPrivate {
		return bot.Reply{}, games.ErrOutdated // that message is no board
	}
	return r.CatchUp(m)
}

// Wait returns once the work that handlers have left to [Request.InBackground] is done.
func (router *Router) Wait() { router.shared.background.Wait() }

func newRequest(ctx context.Context, in *bot.Interaction, shared *shared) *Request {
	r := &Request{
		Ctx: ctx, In: in, Now: shared.Clock(),
		User: games.UserID(in.User), Server: store.ServerID(in.Server), Reader: shared.Games.Screen(in.Locale),
		Store: shared.Store, Games: &shared.Games, Host: &shared.Host, Log: shared.Log,
		shared: shared,
	}
	if in.Kind != bot.Slash {
		r.Control, _ = render.ParseControl(in.Name) // a failure leaves no action, and so no handler
	}
	return r
}
