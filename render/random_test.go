package render_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"recess/games"
	"recess/games/baseball"
	"recess/games/tictactoe"
	"recess/internal/locale"
	. "recess/render"
	baseballscreens "recess/render/baseball"
)

// IDs as long as Discord's can get, for the sake of the length limit.
var people = []games.UserID{9_000_000_000_000_000_001, 9_000_000_000_000_000_002, 9_000_000_000_000_000_003}

// A walk is random people doing random things to one match, fixed by its seed.
type walk struct {
	*rand.Rand
	m     *games.Match
	clock games.Clock
}

func one[T any](w walk, of ...T) T { return of[w.IntN(len(of))] }

func (w walk) rule() baseball.Rule {
	return baseball.Rule{Digits: one(w, 3, 4), Zero: one(w, games.ZeroNotFirst, games.ZeroAnywhere, games.NoZero)}
}

func (w walk) start() *games.Match {
	switch game := one(w, games.TicTacToe, games.TicTacToe, games.Duel, games.Baseball, games.Daily); game {
	case games.Baseball:
		rule := w.rule()
		return new(rule.Start(1, people[0], rule.Deal(w.Rand), w.clock.Now))
	case games.Daily:
		return new(baseball.StartDaily(1, people[0], 20_000, baseball.DefaultRule.Deal(w.Rand), w.clock.Now))
	default:
		m, _ := games.Challenge(1, game, games.Setup{Digits: 3}, people[0], one(w, people[1], games.Nobody, games.Computer), w.clock)
		return &m
	}
}

func (w walk) act() error {
	m, user, level := w.m, one(w, people...), games.Level(w.IntN(7))
	number := one(w, baseball.RuleOf(m.Setup), baseball.RuleOf(m.Setup), w.rule()).Deal(w.Rand).String()
	if secret := one(w, m.Setup.Secrets[:]...); w.IntN(12) == 0 {
		number = baseball.Number(secret).String()
	}
	seen, to := m.Position-w.IntN(10)/9, w.IntN(len(m.Timeline())+2)
	if m.History.Request != nil && w.IntN(4) > 0 {
		to = m.History.Request.To
	}

	type action = func() error
	usual := []action{func() error { return baseball.Guess(m, user, number, w.clock.Now) }}
	rare := []action{func() error { return baseball.GiveUp(m, user, false, w.clock.Now) }}
	if m.Game.HasTwoSeats() {
		rare = []action{func() error { return m.Cancel(user) }, func() error { return m.Resign(user) }}
	}
	rare = append(rare, func() error { m.TimeOut(); return nil }, func() error { m.Forget(user); return nil })
	switch m.Game {
	case games.TicTacToe:
		play := func() error { return tictactoe.Play(m, user, w.IntN(one(w, 11, 18)), seen, w.clock) }
		setMode := func() error { return tictactoe.SetMode(m, user, tictactoe.Mode(w.IntN(4))) }
		usual = []action{
			play, play, play, play, play, play, play, play,
			setMode, setMode, setMode,
			func() error { return m.SetPace(user, one(w, games.Paces()...), w.clock) },
			func() error { return tictactoe.SetLevel(m, user, level) },
			func() error { return m.SeatComputer(user, w.clock) },
			func() error { return m.RollBack(user, to, seen, w.clock) },
			func() error { return m.Allow(user, to, seen, w.clock) },
			func() error { return m.Decline(user, to) },
		}
	case games.Duel:
		usual = []action{
			func() error { return baseball.Throw(m, user, number, w.clock) },
			func() error { return baseball.EnterSecret(m, user, number, w.clock) },
			func() error {
				return baseball.SetRule(m, user, baseball.Rule{Digits: 2 + w.IntN(4), Zero: m.Setup.Zero})
			},
			func() error { return baseball.SetRule(m, user, w.rule()) },
			func() error { return baseball.SetLevel(m, user, level) },
			func() error { return m.SeatComputer(user, w.clock) },
		}
	case games.Daily:
		user = people[0]
	case games.Baseball:
		usual = append(usual, func() error { return w.rule().Redeal(m, user, w.Rand) })
	}
	if w.IntN(150) == 0 {
		return one(w, rare...)()
	}
	return one(w, usual...)()
}

func (w walk) answer() {
	switch w.m.Game {
	case games.TicTacToe:
		tictactoe.Answer(w.m, w.Rand, w.clock)
	case games.Duel:
		baseball.Answer(w.m, w.Rand, w.clock)
	}
}

// messages draws everything that m can show, its own message first.
func (w walk) messages(s every) []*Message {
	m := w.m
	switch {
	case m.Game == games.TicTacToe && m.Over():
		return []*Message{s.TicTacToe(m), s.Replay(m, w.IntN(len(m.Log)+1))}
	case m.Game == games.TicTacToe:
		return []*Message{s.TicTacToe(m), s.History(m)}
	}
	var all []*Message
	v := baseball.ViewOf(m)
	switch m.Game {
	case games.Duel:
		all = []*Message{s.Duel(v)}
	case games.Daily:
		all = []*Message{s.Daily(v, baseballscreens.Calendar{}), s.Shared(v)}
	default:
		all = []*Message{s.Scoreboard(v)}
	}
	if review, err := baseball.Review(v); err == nil {
		all = append(all, s.Review(v, review, games.First))
	}
	return all
}

func snapshot(m *games.Match) string {
	state, _ := json.Marshal(m)
	return fmt.Sprint(string(state), m.Players, m.Deadline)
}

var verdict = regexp.MustCompile(`(?m)^## (🏆 [^<\n]*<@\d+>|🏆 [^<\n]*\*|🤝)`)

// variant names a match's game with its board or its rule.
func variant(m *games.Match) string {
	if m.Game == games.TicTacToe {
		return fmt.Sprint(m.Game, tictactoe.ModeOf(m.Setup))
	}
	return fmt.Sprint(m.Game, baseball.RuleOf(m.Setup))
}

func breaksItsRule(m *games.Match) bool {
	numbers := slices.Clone(m.Setup.Secrets[:])
	for _, move := range m.Log {
		numbers = append(numbers, move.Play)
	}
	return m.Game != games.TicTacToe && slices.ContainsFunc(numbers, func(n int) bool {
		_, err := baseball.RuleOf(m.Setup).Parse(baseball.Number(n).String())
		return n != 0 && err != nil
	})
}

// broken returns the first invariant that does not hold after an action.
func (w walk) broken(was games.Match) error {
	m := w.m
	switch {
	case was.Begun && !m.Begun, was.LevelFixed && m.Setup.Level != was.Setup.Level, was.Begun && variant(m) != variant(&was):
		return errors.New("the set-up came back")
	case m.Position < was.Position, len(m.Log) != len(was.Log) && m.Position == was.Position:
		return errors.New("the board changed and its position did not rise")
	case m.Game.HasTwoSeats() && !m.Over() && m.Players[m.Turn()] == games.Computer && (m.Begun || m.Game == games.TicTacToe):
		return errors.New("the computer is left to move")
	case m.Game == games.Duel && (m.Result.Ending == games.Won || m.Result.Ending == games.Drawn) && len(m.Log)%2 != 0:
		return errors.New("a duel was decided on unequal innings")
	case len(m.Log) > map[games.Game]int{games.TicTacToe: 60, games.Duel: 22, games.Baseball: 11, games.Daily: 11}[m.Game]:
		return errors.New("the game went on too long")
	case breaksItsRule(m):
		return errors.New("a secret or a guess is not legal")
	case !m.Result.Counts() && len(m.Credits()) > 0:
		return errors.New("a match with no result counts")
	case !m.Over() && baseball.ViewOf(m).Setup.Secrets != [2]int{}:
		return errors.New("a secret is in view")
	case m.Game == games.TicTacToe && m.Setup.Level == games.Perfect && !m.Setup.Vanishing && !m.History.RolledBack &&
		m.Result.Ending == games.Won && m.Players[m.Result.Winner] != games.Computer:
		return errors.New("a person beat Perfect")
	}
	hasVerdict := m.Result.Counts() && (m.Game != games.Daily || m.Result.Ending != games.Resigned)
	for i, message := range w.messages(everyScreen(Screen{Language: one(w, locale.Languages()...), Bot: 9e18})) {
		verdicts := len(verdict.FindAllString(message.Content, -1))
		switch {
		case utf8.RuneCountInString(message.Content) > 2000, len(message.Components) > 5, strings.Contains(message.Content, "<no value>"):
			return fmt.Errorf("a message is malformed or over the limits:\n%s", message.Content)
		case m.Game == games.TicTacToe && !m.Over() && strings.Count(message.Content, "\n") > 3:
			return fmt.Errorf("a running board has over four lines:\n%s", message.Content)
		case i == 0 && (verdicts > 1 || (verdicts == 1) != hasVerdict):
			return fmt.Errorf("the message misstates the result:\n%s", message.Content)
		}
	}
	return nil
}

func TestRandomActionsBreakNoInvariant(t *testing.T) {
	endings, playedOut := map[games.Ending]int{}, map[string]bool{}
	for seed := range uint64(400) {
		w := walk{Rand: rand.New(rand.NewPCG(seed, 0)), clock: games.Clock{Now: time.Unix(0, 0), Limit: time.Minute}}
		w.m = w.start()
		for step := range 400 {
			was, before := *w.m, snapshot(w.m)
			w.clock.Now = w.clock.Now.Add(time.Second)
			err := w.act()
			if _, refused := errors.AsType[games.Refusal](err); refused && snapshot(w.m) == before {
				continue
			}
			if w.answer(); err == nil {
				err = w.broken(was)
			}
			if err != nil {
				t.Fatalf("seed %d, step %d: %v\nbefore: %s\nafter:  %s", seed, step, err, before, snapshot(w.m))
			}
			if w.m.Over() {
				endings[w.m.Result.Ending]++
				if w.m.Result.Ending == games.Won {
					playedOut[variant(w.m)] = true
				}
				next, err := w.m.Rematch(2, one(w, people[:2]...), w.clock)
				if err != nil {
					break
				}
				w.m = &next
				w.answer()
			}
		}
	}
	if len(endings) != 7 {
		t.Errorf("the walks reached only these endings: %v", endings)
	}
	if boards, rules := 3, 6; len(playedOut) != boards+2*rules+1 {
		t.Errorf("the walks played out only these: %v", playedOut)
	}
}
