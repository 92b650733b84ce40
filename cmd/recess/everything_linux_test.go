package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/games/baseball"
	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// BenchmarkEverything times every command, every kind of control and every subcommand.
// A size is a number of crowds: see [host.crowd].
func BenchmarkEverything(b *testing.B) {
	for _, run := range []struct {
		what, database string
		size           int
		time           func(*testing.B, *host)
	}{
		{"gateway", "sqlite", 0, timePlay}, {"gateway", "sqlite", 1, timePlay}, {"gateway", "postgres", 1, timePlay},
		{"http", "sqlite", 0, timePlay}, {"http", "sqlite", 1, timePlay}, {"http", "postgres", 1, timePlay},
		{"subcommands", "sqlite", 1, timeSubcommands}, {"subcommands", "sqlite", 10, timeSubcommands},
	} {
		b.Run(fmt.Sprintf("%s-%s-%d", run.what, run.database, run.size), func(b *testing.B) {
			tb := loadHost(b, 0, "BACKUP_DIR=off")
			if run.what == "http" {
				tb.Settings["INTERACTIONS_ADDR"] = "127.0.0.1:0"
			}
			if run.database == "postgres" {
				tb.Settings["DATABASE_URL"] = EmptyPostgres(b).String()
			}
			tb.spawn().kill() // which leaves the tables
			tb.ForgetGateway()
			if run.size > 0 {
				tb.crowd(run.size)
			}
			run.time(b, tb)
		})
	}
}

// crowd adds to the database, for each unit of size, 1,000,000 results, 100,000 finished games and 100,000 waiting ones.
// Half of the finished games are Ana's, and 10,000 results are hers against Ben. Their server has 100,000 ranked players.
func (tb *host) crowd(size int) {
	fill := strings.NewReplacer("$server", tb.Here.Server, "$ana", tb.Ana.ID, "$ben", tb.Ben.ID, "$size", fmt.Sprint(size),
		"$now", fmt.Sprint(time.Now().UnixMilli()), "$token", strings.Repeat("t", 220))
	const series = `WITH RECURSIVE series (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM series WHERE n < $size * `
	for _, statement := range []string{
		series + `500000), pairs AS (SELECT n, CASE WHEN n <= $size * 50000 THEN $server ELSE 1 + n % 900 END AS server,
			CASE WHEN n <= $size * 10000 THEN $ana ELSE 1000 + 2 * (n % ($size * 90000)) END AS winner,
			CASE WHEN n <= $size * 10000 THEN $ben ELSE 1001 + 2 * (n % ($size * 90000)) END AS loser FROM series)
		INSERT INTO results (user_id, server_id, opponent_id, game, outcome, match_id, level, innings, day, season)
			SELECT winner, server, loser, 'tictactoe', 'win', -n, 0, 0, 0, 1 FROM pairs
			UNION ALL SELECT loser, server, winner, 'tictactoe', 'loss', -n, 0, 0, 0, 1 FROM pairs ORDER BY 1, 2, 3, 6`,
		`INSERT INTO records SELECT user_id, server_id, game, 0, count(*) FILTER (WHERE outcome = 'win'), 0,
			count(*) FILTER (WHERE outcome = 'loss'), 0, 0, 'null' FROM results GROUP BY 1, 2, 3`,
		series + `100000) INSERT INTO standings SELECT 1000 + n, $server, 1, 'tictactoe', 1 + n % 7, 7 + n % 50, 0 FROM series`,
		series + `200000), made AS (SELECT n, CASE WHEN n > $size * 100000 THEN $now + 86400000 + n END AS deadline FROM series)
		INSERT INTO matches (id, version, game, server_id, channel_id, language, touched_at, deadline, due_at, ended_at, board, state)
			SELECT n, 1, 'tictactoe', 1, 1, 'en', $now, deadline, deadline, CASE WHEN deadline IS NULL THEN $now END,
			'{"current":{"token":"$token"}}', '{}' FROM made`,
		`INSERT INTO participants SELECT id, 0, CASE WHEN id <= $size * 50000 THEN $ana ELSE 1000 + id END, count(deadline)
			FROM matches GROUP BY id UNION ALL SELECT id, 1, 2000 + id, count(deadline) FROM matches GROUP BY id`,
	} {
		tb.Execute(fill.Replace(statement))
	}
	if strings.HasPrefix(tb.Settings["DATABASE_URL"], "postgres") {
		tb.Execute(`ANALYZE`) // which it would do by itself in time
	}
}

func timeSubcommands(b *testing.B, tb *host) {
	timed := func(name string, args ...string) {
		began := time.Now()
		p := tb.launch(args...)
		if err := p.wait(); err != nil {
			b.Fatalf("%s failed:\n%s", name, tb.Log)
		}
		b.ReportMetric(time.Since(began).Seconds(), name+"-s")
	}
	forget := func(where string) {
		timed("count-user"+where, "forget", "user", tb.Ana.ID)
		timed("forget-user"+where, "forget", "user", tb.Ana.ID, "--yes")
		timed("count-server"+where, "forget", "server", tb.Here.Server)
		timed("forget-server"+where, "forget", "server", tb.Here.Server, "--yes")
	}
	tb.Settings["METRICS_ADDR"] = "127.0.0.1:0"
	began := time.Now()
	bot := tb.spawn()
	b.ReportMetric(time.Since(began).Seconds(), "start-s")
	bot.kill()
	backup := filepath.Join(tb.Dir, "copy.db")
	timed("check", "check")
	timed("backup", "backup", backup)
	timed("restore", "restore", backup)
	forget("")
	tb.Settings["DATABASE_URL"] = EmptyPostgres(b).String()
	timed("copy", "copy", backup)
	forget("-pg")
}

// A wander is pairs of people who press whatever has been timed least, and the times that their answers took.
type wander struct {
	*host
	mu   sync.Mutex
	took map[string][]time.Duration // by command or action
}

// timePlay reports the median answer to each command and control, and the slowest of all.
func timePlay(b *testing.B, tb *host) {
	tb.spawn()
	w, end := &wander{host: tb, took: map[string][]time.Duration{}}, time.Now().Add(40*time.Second)
	var pairs sync.WaitGroup
	for n := range 40 {
		pairs.Go(func() {
			for pair := [2]User{tb.Ana, tb.Ben}; time.Now().Before(end); {
				if n > 0 {
					pair = [2]User{tb.NewUser("a"), tb.NewUser("b")}
				}
				w.visit(pair, fakediscord.Channel{ID: tb.NewID(), Server: tb.Here.Server}, end)
			}
		})
	}
	pairs.Wait()
	for name, took := range w.took {
		slices.Sort(took)
		b.ReportMetric(took[len(took)/2].Seconds()*1000, name+"-ms")
	}
	slowest := slices.MaxFunc(slices.Collect(maps.Keys(w.took)), func(a, b string) int {
		return cmp.Compare(slices.Max(w.took[a]), slices.Max(w.took[b]))
	})
	b.ReportMetric(slices.Max(w.took[slowest]).Seconds()*1000, "slowest:"+slowest+"-ms")
	b.ReportMetric(float64(len(w.took)), "kinds")
}

func (w *wander) note(name string, r Response, err error) Response {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil {
		w.took[name] = append(w.took[name], r.Took)
	}
	return r
}

// leastTimed returns the index of one of names, leaning to those that have been timed least.
func (w *wander) leastTimed(names []string) (chosen int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var best float64
	for i, name := range names {
		if score := rand.Float64() / float64(1+len(w.took[name])); score > best {
			chosen, best = i, score
		}
	}
	return chosen
}

// visit has a pair type one command, and follow it for some clicks.
func (w *wander) visit(pair [2]User, here fakediscord.Channel, end time.Time) {
	pair[0].Manager, pair[0].Moderator = true, true
	guess := func() string { return baseball.DefaultRule.Deal(rand.New(rand.NewPCG(rand.Uint64(), 0))).String() }
	commands := w.Commands()
	command := commands[rand.IntN(len(commands))]
	var arguments []fakediscord.Argument
	for _, option := range command.Options {
		if other := []User{pair[1], fakediscord.Bot}[rand.IntN(2)]; option.Type == fakediscord.UserOption {
			arguments = append(arguments, fakediscord.Argument{Option: option.Name, User: other})
		} else if rand.IntN(2) == 0 {
			arguments = append(arguments, Guess(guess()))
		}
	}
	r, err := w.Run(pair[0], here, command.Name, arguments...)
	w.note("/"+command.Name, r, err)

	for click := 0; click < 25 && time.Now().Before(end); click++ {
		u := pair[rand.IntN(2)]
		var (
			on       []Message
			controls []fakediscord.Component
			actions  []string
		)
		for _, m := range w.Messages(here, u) {
			for _, c := range m.Controls() {
				if action, _, _ := strings.Cut(c.CustomID, ":"); action != "" && !c.Disabled {
					on, controls, actions = append(on, m), append(controls, c), append(actions, action)
				}
			}
		}
		if len(actions) == 0 {
			continue
		}
		i := w.leastTimed(actions)
		var picked []string
		if options := controls[i].Options; len(options) > 0 {
			picked = []string{options[rand.IntN(len(options))].Value}
		}
		w.Read(on[i])
		r, err := w.Click(u, on[i], controls[i], picked...)
		if w.note(actions[i], r, err).Callback == fakediscord.OpenedModal {
			r, err = w.Submit(u, on[i], r.Modal, guess())
			w.note(actions[i]+"-form", r, err)
		}
	}
}
