package simulationtest

import (
	"slices"
	"strings"
	"time"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/store"
	. "recess/internal/tabletest"
	"recess/render"
	baseballscreens "recess/render/baseball"
)

// People who pass secrets on and who hurry a round, and the judges of what that gains them.

// A tip is someone else's secret, which a person has typed as their own guess.
type tip struct {
	user   games.UserID
	match  games.MatchID // of a race, or 0 for the daily number
	number string
}

// cheat has p try for a score that they have not earned.
func (p *person) cheat() {
	if chance(p.random, 0.5) {
		p.typeAToldSecret()
	} else {
		p.hurryARound()
	}
}

// pressNewest presses the newest control with one of the actions that p can see, and returns its match.
func (p *person) pressNewest(actions ...render.Action) games.MatchID {
	w := p.crowd.world
	for _, m := range slices.Backward(w.Messages(w.Here, p.User)) {
		for _, target := range enabled(m) {
			if control, _ := render.ParseControl(target.CustomID); slices.Contains(actions, control.Action) {
				time.Sleep(time.Second) // they mean it, so it is no double tap
				p.press(m, target)
				return control.Match
			}
		}
	}
	return 0
}

// typeAToldSecret has p guess with the secret that someone else was dealt last, in a race or for the day.
func (p *person) typeAToldSecret() {
	c, w := p.crowd, p.crowd.world
	m := w.load(Query[games.MatchID](w.Table, `SELECT id FROM matches WHERE game IN ('race', 'daily') ORDER BY id DESC`))
	if m == nil || len(m.Log) == 0 {
		return
	}
	teller := m.Log[len(m.Log)-1].By
	if !m.Players[teller].IsPerson() || m.Players[teller] == userID(p.User) {
		return
	}
	told := tip{user: userID(p.User), number: baseball.Number(m.SecretFor(teller)).String()}
	w.history.note(m.ID, "%s is told the secret %s", p.Name, told.number)
	if m.Game == games.Race {
		p.means = told.number
		told.match = p.pressNewest(baseballscreens.RaceGuess)
		p.means = ""
	} else {
		a := answer{user: p.User, typed: told.number, sent: w.Now()}
		a.Response, a.err = w.Run(p.User, w.Here, "baseball-daily", Guess(told.number))
		p.got(a)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(c.tips, told) {
		c.tips = append(c.tips, told)
	}
}

// hurryARound has p open the next round, find their secret at the second guess, and try to finish at once.
func (p *person) hurryARound() {
	p.pressNewest(baseballscreens.NextRound)
	race := p.crowd.world.load(p.pressNewest(baseballscreens.RaceGuess))
	if race == nil {
		return
	}
	if seat, seated := race.SeatOf(userID(p.User)); seated {
		p.means = baseball.Number(race.SecretFor(seat)).String()
	}
	p.pressNewest(baseballscreens.RaceGuess)
	p.means = ""
	p.pressNewest(baseballscreens.AskFinish)
	p.pressNewest(baseballscreens.ConfirmFinish)
}

// judgeTips allows told numbers the wins that chance would, which in the few of one run is hardly ever two.
func (w *world) judgeTips() {
	wins := 0
	for _, told := range w.crowd.tips {
		won := func(a answer) bool {
			return userID(a.user) == told.user && a.control.Match == told.match && a.typed == told.number && a.Private &&
				strings.HasPrefix(a.Content, "**"+told.number+"**") && strings.Contains(a.Content, strings.Repeat("🟩", len(told.number)))
		}
		if slices.ContainsFunc(w.crowd.answers, won) {
			wins++
		}
	}
	if wins > 2 {
		w.fail(0, "%d of %d told numbers were the secret", wins, len(w.crowd.tips))
	}
}

// judgeHurry checks that only a moderator has finished a round before all who raced the last one were done.
func (w *world) judgeHurry(m *store.Match) {
	byModerator := func(a answer) bool {
		return a.control.Action == baseballscreens.ConfirmFinish && a.control.Match == m.ID && a.user.Moderator
	}
	last := w.load(m.RematchOf)
	if !m.Round.CutShort || m.Round.Number == 1 || last == nil || slices.ContainsFunc(w.crowd.answers, byModerator) {
		return
	}
	for _, racer := range last.Contenders() {
		user := last.Players[racer.Seat]
		seat, _ := m.SeatOf(user)
		if now, _ := baseball.RacerOf(&m.Match, user); user.IsPerson() && !baseball.IsDone(now) && !m.IsWithdrawn(seat) {
			w.fail(m.ID, "it was finished without <@%d>, who raced the last round", user)
		}
	}
}
