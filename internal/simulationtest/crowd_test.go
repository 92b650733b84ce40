package simulationtest

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
	"recess/render"
	baseballscreens "recess/render/baseball"
	playerscreens "recess/render/player"
	tictactoescreens "recess/render/tictactoe"
)

// A crowd is the people in the channel. They know no button in particular: each
// seed gives them a taste for some commands and controls, so that a rare one is common in some runs.
type crowd struct {
	world  *world
	people []*person
	tempo  time.Duration // the longest that anyone usually thinks

	mu        sync.Mutex
	everyone  []User // who has ever been here
	present   []User
	answers   []answer
	reminders []reminder
	tips      []tip
	forgotten map[string]time.Time // when each was told so, by ID
	involved  map[string]time.Time // until when an interaction that names each could still be saved
}

// A person acts from a goroutine of their own.
type person struct {
	User
	crowd  *crowd
	random *rand.Rand
	screen []Message // what they saw when they last looked
	means  string    // what they will type next, if they have made up their mind
}

// An answer is what came of one interaction on a match.
type answer struct {
	Response
	user    User
	control render.Control
	typed   string
	sent    time.Time
	hasty   bool // it is a Yes that came before its question could be read
	slip    bool // it is the second click of a double tap, and went to the instance that had the first
	err     error
}

func newCrowd(w *world) *crowd {
	c := &crowd{
		world: w, tempo: pick(w.random, 300*time.Millisecond, time.Second, 2*time.Second),
		forgotten: map[string]time.Time{}, involved: map[string]time.Time{},
	}
	size := pick(w.random, 2, 2, 3, 4)
	if w.place() == "the bot's DM" {
		size = 1
	}
	for i := range size {
		p := &person{crowd: c, random: stream(w.seed, fmt.Sprint("person ", i))}
		p.arrive()
		c.people = append(c.people, p)
	}
	return c
}

// arrive gives p a new account, in place of the one that they had.
func (p *person) arrive() {
	c := p.crowd
	c.mu.Lock()
	defer c.mu.Unlock()
	c.present = slices.DeleteFunc(c.present, func(u User) bool { return u.ID == p.ID })
	names := strings.Fields("ana ben cho dan eve fay gus hal")
	p.User = c.world.NewUser(names[len(c.everyone)%len(names)] + strings.Repeat("'", len(c.everyone)/len(names)))
	p.Moderator, p.Manager = chance(p.random, 0.6), chance(p.random, 0.3)
	p.screen = nil
	c.everyone, c.present = append(c.everyone, p.User), append(c.present, p.User)
}

// withNames puts names in place of the mentions in a trace.
func (c *crowd) withNames(text string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, u := range append(slices.Clone(c.everyone), fakediscord.Bot) {
		text = strings.ReplaceAll(text, u.Mention(), u.Name)
	}
	return text
}

var racersTaste = map[string]float64{
	"baseball-race": 0.3, "channel-options": 3, "pick-rounds": 6, "channel-back": 3,
	"race": 1, "race-card": 6, "ask-finish": 1, "yes-finish": 6, "next-round": 6,
}

// taste returns how much this seed's people like a command or an action.
// Some have come for an evening of races, since one takes too many steps to happen by chance.
func (c *crowd) taste(name string) float64 {
	if forRaces := chance(stream(c.world.seed, "evening"), 0.25); forRaces {
		return cmp.Or(racersTaste[name], 0.02)
	}
	return pick(stream(c.world.seed, "taste "+name), 0.02, 0.3, 1, 1, 6)
}

func (c *crowd) play(playing *sync.WaitGroup, end time.Time) {
	for _, p := range c.people {
		playing.Go(func() {
			for p.think(); time.Now().Before(end); p.think() {
				p.act()
			}
		})
	}
}

// rush has everyone press two things at almost the same moment, and walk away. No later click can then mend what crossed.
func (c *crowd) rush() {
	var rushing sync.WaitGroup
	window := pick(c.world.random, 50*time.Millisecond, 400*time.Millisecond, 3*time.Second)
	for _, p := range c.people {
		for range 2 {
			hand := &person{User: p.User, crowd: c, random: stream(p.random.Uint64(), "hand")}
			m, target, found := hand.pickAnyKindOfControl()
			if found {
				rushing.Go(func() {
					time.Sleep(between(hand.random, 0, window))
					hand.press(m, target)
				})
			}
		}
	}
	rushing.Wait()
}

// pickAnyKindOfControl returns a control of a running match. Each action is as likely as any other, however many buttons have it.
func (p *person) pickAnyKindOfControl() (m Message, target fakediscord.Component, found bool) {
	w := p.crowd.world
	type offer struct {
		m      Message
		target fakediscord.Component
	}
	offers, running := map[render.Action][]offer{}, map[games.MatchID]bool{}
	for _, m := range w.Messages(w.Here, p.User) {
		for _, target := range enabled(m) {
			control, _ := render.ParseControl(target.CustomID)
			if _, known := running[control.Match]; !known {
				match := w.load(control.Match)
				running[control.Match] = match != nil && !match.Over()
			}
			if running[control.Match] {
				offers[control.Action] = append(offers[control.Action], offer{m, target})
			}
		}
	}
	if len(offers) == 0 {
		return m, target, false
	}
	action := pick(p.random, slices.Sorted(maps.Keys(offers))...)
	chosen := pick(p.random, offers[action]...)
	return chosen.m, chosen.target, true
}

// think often ends on a tenth of a second, so that two people act in the same instant.
func (p *person) think() {
	until := time.Now().Add(between(p.random, 0, p.crowd.tempo))
	if chance(p.random, 0.3) {
		until = until.Truncate(100 * time.Millisecond).Add(100 * time.Millisecond)
	}
	time.Sleep(time.Until(until))
}

func (p *person) act() {
	w := p.crowd.world
	if chance(p.random, 0.8) { // or else their screen lags
		p.screen = slices.DeleteFunc(w.Messages(w.Here, p.User), func(m Message) bool { return len(enabled(m)) == 0 })
	}
	switch roll := p.random.Float64(); {
	case len(p.screen) == 0 || roll < 0.18:
		p.command()
	case roll < 0.185 && p.Moderator:
		if m := p.pickMessage(); !m.Private {
			w.history.with(m.ID, func(t *timeline) { t.moderated = true })
			w.Delete(m.ID)
		}
	case roll > 0.94:
		p.cheat()
	default:
		p.click(p.pickMessage())
	}
}

func enabled(m Message) []fakediscord.Component {
	return slices.DeleteFunc(m.Controls(), func(c fakediscord.Component) bool { return c.Disabled || c.CustomID == "" })
}

// pickMessage leans to the newest messages, and to running games.
func (p *person) pickMessage() Message {
	weight := 1.0
	newestFirst := slices.Clone(p.screen)
	slices.Reverse(newestFirst)
	return pickWeighted(p.random, newestFirst, func(m Message) float64 {
		weight *= 0.6
		switch {
		case isRunning(m):
			return max(weight, 0.2)
		case m.Private:
			return weight / 3 // so that some lists and questions are left open for later
		}
		return weight
	})
}

func (p *person) command() {
	c, w := p.crowd, p.crowd.world
	offered := slices.DeleteFunc(w.Commands(), func(command fakediscord.Command) bool { return !command.OfferedTo(p.User, w.Here) })
	busy := slices.ContainsFunc(p.screen, isRunning)
	command := pickWeighted(p.random, offered, func(command fakediscord.Command) float64 {
		switch startsGame := command.Name == "tictactoe" || strings.HasPrefix(command.Name, "baseball"); {
		case command.Name == "games" && busy: // people look for their games only when they have some
			return 2 + c.taste(command.Name)
		case startsGame && !busy:
			return 3 * c.taste(command.Name)
		}
		return 0.2 * c.taste(command.Name)
	})

	var arguments []fakediscord.Argument
	said := "/" + command.Name
	if command.Type == fakediscord.UserCommand {
		other := p.pickSomeone()
		arguments, said = append(arguments, fakediscord.Argument{User: other}), said+" "+other.Name
	}
	for _, option := range command.Options {
		switch {
		case !option.Required && chance(p.random, 0.2):
		case option.Type == fakediscord.UserOption:
			other := p.pickSomeone()
			arguments, said = append(arguments, fakediscord.Argument{Option: option.Name, User: other}), said+" "+other.Name
		default:
			typed := p.number(0)
			arguments, said = append(arguments, fakediscord.Argument{Option: option.Name, Text: typed}), said+" "+typed
		}
	}
	w.history.note(0, "%s types %s", p.Name, said)
	sent := w.Now()
	r, err := w.Run(p.User, w.Here, command.Name, arguments...)
	a := answer{Response: r, user: p.User, sent: sent, err: err}
	if len(arguments) > 0 {
		a.typed = arguments[0].Text
	}
	p.got(a)
}

func (p *person) pickSomeone() User {
	c := p.crowd
	c.mu.Lock()
	defer c.mu.Unlock()
	other := pickWeighted(p.random, append(slices.Clone(c.present), fakediscord.Bot), func(u User) float64 {
		if u.ID == p.ID || u.Bot {
			return 0.15
		}
		return 1
	})
	c.involved[other.ID] = c.world.Now().Add(longestAnswer)
	return other
}

func (p *person) click(m Message) {
	p.press(m, pickWeighted(p.random, enabled(m), func(component fakediscord.Component) float64 {
		control, _ := render.ParseControl(component.CustomID)
		return p.crowd.taste(string(control.Action))
	}))
}

func (p *person) press(m Message, target fakediscord.Component) {
	w := p.crowd.world
	control, _ := render.ParseControl(target.CustomID)
	var values []string
	if target.Type == fakediscord.Menu {
		values = []string{pick(p.random, target.Options...).Value}
	}
	w.Pause(p.User)
	name := "a message"
	w.history.with(m.ID, func(t *timeline) { name = t.name })
	w.history.note(control.Match, "%s presses %s %q%v on %s", p.Name, control.Action, target.Label, values, name)

	w.Pause(p.User)
	a := answer{user: p.User, control: control, sent: w.Now()}
	a.hasty = control.Action.IsYes() && w.Age(m.ID) < 700*time.Millisecond
	a.Response, a.err = w.Slip(p.User, m, target, values...)
	p.got(a)
	if a.Callback != fakediscord.OpenedModal {
		if a.err == nil && a.user.ID == p.ID && chance(p.random, p.crowd.taste("double tap")/10) {
			p.tapAgain(a)
		}
		return
	}
	p.think()
	a.typed, a.sent = p.number(control.Match), w.Now()
	w.history.note(control.Match, "%s submits %s", p.Name, a.typed)
	a.Response, a.err = w.Submit(p.User, m, a.Modal, a.typed)
	p.got(a)
}

// pressedInRuns are the controls that take a second tap on purpose.
var pressedInRuns = []render.Action{
	baseballscreens.MarkDigit, tictactoescreens.Start, tictactoescreens.Previous, tictactoescreens.Next, tictactoescreens.End,
}

// tapAgain lands on any control of the message that a click has just brought.
func (p *person) tapAgain(first answer) {
	w := p.crowd.world
	time.Sleep(between(p.random, 0, 300*time.Millisecond))
	buttons := slices.DeleteFunc(enabled(first.Message), func(c fakediscord.Component) bool { return c.Type == fakediscord.Menu })
	if len(buttons) == 0 || w.Now().Sub(first.sent) > 490*time.Millisecond {
		return
	}
	target := pick(p.random, buttons...)
	control, _ := render.ParseControl(target.CustomID)
	w.history.note(control.Match, "%s slips onto %s %q", p.Name, control.Action, target.Label)
	a := answer{user: p.User, control: control, sent: w.Now()}
	a.hasty = control.Action.IsYes() && w.Age(first.ID) < 700*time.Millisecond
	a.slip = !w.hosts.areTwo && !slices.Contains(pressedInRuns, control.Action)
	a.Response, a.err = w.Slip(p.User, first.Message, target)
	p.got(a)
}

// number returns something to type in a match, or in any if that is 0. It is sometimes the secret, so that games end.
func (p *person) number(match games.MatchID) string {
	if p.means != "" {
		return p.means
	}
	if chance(p.random, 0.05) {
		return pick(p.random, "11", "@everyone", "1729", "012", "Seoul")
	}
	m := p.crowd.world.load(match)
	if m == nil {
		return baseball.DefaultRule.Deal(p.random).String()
	}
	seat, _ := m.SeatOf(userID(p.User))
	if secret := m.SecretFor(seat); secret != 0 && len(m.Log) > 0 && chance(p.random, 0.15) {
		return baseball.Number(secret).String()
	}
	return baseball.RuleOf(m.Setup).Deal(p.random).String()
}

// got notes an answer. Discord may deliver its interaction again, and someone who has been forgotten leaves.
func (p *person) got(a answer) {
	c, w := p.crowd, p.crowd.world
	deferred := a.Callback == fakediscord.DeferredPost || a.Callback == fakediscord.DeferredUpdate
	switch {
	case a.err != nil:
		w.history.note(a.control.Match, "%s gets no answer", p.Name)
	case a.Private && a.control.Match != 0:
		w.history.note(a.control.Match, "%s is told: %.70s", p.Name, FirstLine(a.Message))
	}
	redelivered := a.err == nil && chance(p.random, 0.02)
	if redelivered {
		w.history.note(a.control.Match, "Discord delivers that again")
		w.Redeliver(a.Response)
	}

	c.mu.Lock()
	c.answers = append(c.answers, a)
	if a.err != nil || deferred || redelivered {
		c.involved[p.ID] = w.Now().Add(longestAnswer)
	}
	forgotten := a.control.Action == playerscreens.Forget && a.Callback == fakediscord.Updated
	if forgotten {
		c.forgotten[p.ID] = a.sent
	}
	c.mu.Unlock()
	if forgotten {
		p.arrive()
	}
}
