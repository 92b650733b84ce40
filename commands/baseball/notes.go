package baseball

import (
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"

	"recess/bot"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

// maxNotesCards is for how many cards the latest marks are cached. An entry matters only for a moment after a tap.
const maxNotesCards = 10_000

// notesCards has the handlers of Notes. The marks live in a card's buttons, and are never stored.
//
// A quick second tap is made on buttons that lack the first one's mark, and would wipe it.
// So the marks last sent to each card are cached, by its message's ID.
type notesCards struct {
	latest *lru.Cache[int64, rules.Notes]
}

// NotesRoutes returns those of the Notes card, which all four games have.
func NotesRoutes() play.Routes {
	latest, _ := lru.New[int64, rules.Notes](maxNotesCards) // it fails only for a size under 1
	cards := notesCards{latest}
	return play.Routes{
		Repeatable: []render.Action{screens.MarkDigit},
		Controls:   play.Controls{screens.OpenNotes: openNotes, screens.MarkDigit: cards.markDigit},
		Forms: play.Forms{screens.NotesGuess: {
			Press:    cards.pressGuess,
			Fallback: func(r *play.Request) *bot.Message { return cards.form(r, nil) },
			Submit:   play.WithView(cards.drawClicked, cards.submitGuess),
		}},
	}
}

// current returns the marks of the clicked card: those in the control, unless later ones have been sent.
func (c notesCards) current(r *play.Request) rules.Notes {
	pressed := rules.NotesOfCode(r.Control.Arg2)
	if sent, cached := c.latest.Get(r.In.Message); cached && sent.Taps > pressed.Taps {
		return sent
	}
	return pressed
}

// loadForNotes returns the clicked match, if the user is one who could guess in it.
func loadForNotes(r *play.Request) (*store.Match, error) {
	m, err := r.Load(games.Baseball, games.Duel, games.Race, games.Daily)
	if err != nil {
		return nil, err
	}
	_, seated := m.SeatOf(r.User)
	switch {
	case isAnothers(r, m):
		return nil, play.ErrUnknownGame
	case m.Game == games.Duel && !seated:
		return nil, games.ErrOnlooker
	}
	return m, nil
}

// isDone reports whether m has no guess left for the user.
func isDone(r *play.Request, m *store.Match) bool {
	return m.Over() || m.Game == games.Race && errors.Is(rules.MayRace(&m.Match, r.User), rules.ErrRacerDone)
}

// drawNotes draws the card, or what takes its place once the user is done.
func drawNotes(r *play.Request, m *store.Match, notes rules.Notes) (*bot.Message, error) {
	switch view := rules.ViewOf(&m.Match); {
	case !isDone(r, m):
		return reader(r).Notes(view, r.User, notes), nil
	case m.Game == games.Race:
		return racerCard(r, m), nil
	case m.Game == games.Daily:
		return drawCard(r, m)
	default:
		return reader(r).NotesOver(view, r.User, r.Games.Entry(m).Link), nil
	}
}

func (c notesCards) drawClicked(r *play.Request, m *store.Match) (*bot.Message, error) {
	return drawNotes(r, m, c.current(r))
}

func openNotes(r *play.Request) (bot.Reply, error) {
	m, err := loadForNotes(r)
	if err != nil {
		return bot.Reply{}, err
	}
	card, err := drawNotes(r, m, rules.Notes{})
	return bot.Reply{As: bot.Whisper, Message: card}, err
}

// markDigit moves a digit on from the mark that its button showed. So a second
// delivery of the tap, or another try after a lost reply, gives the same mark again.
func (c notesCards) markDigit(r *play.Request) (bot.Reply, error) {
	m, err := loadForNotes(r)
	if err != nil {
		return bot.Reply{}, err
	}
	notes, digit := c.current(r), r.Control.Arg
	if digit < 0 || digit >= len(notes.Marks) {
		return bot.Reply{}, play.ErrUnknownGame
	}
	notes.Marks[digit] = rules.NotesOfCode(r.Control.Arg2).Marks[digit].Next()
	notes.Taps++
	c.latest.Add(r.In.Message, notes)
	card, err := drawNotes(r, m, notes)
	return bot.Reply{As: bot.Update, Message: card}, err
}

// tellDone turns the card into what takes its place, for a user who has no guess left.
func tellDone(r *play.Request, m *store.Match) (bot.Reply, error) {
	card, err := drawNotes(r, m, rules.Notes{})
	return bot.Reply{As: bot.Update, Message: card, Refusal: true}, err
}

func (c notesCards) form(r *play.Request, known []rules.Inning) *bot.Message {
	control := r.Control
	control.Arg2 = c.current(r).Code()
	return reader(r).NumberForm(control, rules.RuleOfCode(control.Arg), known)
}

func (c notesCards) pressGuess(r *play.Request) (bot.Reply, error) {
	m, err := loadForNotes(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if isDone(r, m) {
		return tellDone(r, m)
	}
	if m.Game == games.Duel {
		if err := rules.MayThrow(&m.Match, r.User); err != nil {
			return bot.Reply{}, err
		}
	}
	return play.Modal(c.form(r, rules.ViewOf(&m.Match).Known(r.User)))
}

// submitGuess plays the guess as the game's own Guess would, and keeps the card. The sweep redraws the board.
func (c notesCards) submitGuess(r *play.Request, card play.View) (bot.Reply, error) {
	m, err := loadForNotes(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if isDone(r, m) {
		return tellDone(r, m)
	}
	if call := earlierCall(r, m, r.In.Value); call != nil {
		return play.Refuse(call)
	}
	switch m.Game {
	case games.Duel:
		return seats.Apply(r, m, throw(r, r.In.Value), card.InPlace())
	case games.Race:
		return runInning(r, m, r.In.Value, card)
	case games.Daily:
		return pitchDaily(r, m, card.InPlace())
	default:
		return pitch(r, m, card.InPlace(), r.In.Value)
	}
}
