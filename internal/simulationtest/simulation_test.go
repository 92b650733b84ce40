package simulationtest

import (
	"flag"
	"fmt"
	"hash/fnv"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"testing/cryptotest"
	"time"

	"recess/internal/database"
	"recess/internal/fakediscord"
	"recess/internal/store"
	. "recess/internal/tabletest"
)

var (
	oneSeed = flag.Uint64("seed", 0, "play this seed alone")
	fresh   = flag.Duration("fresh", 0, "play new seeds for this long")
)

// settleTime is how long the bot has, once faults stop, to put every board right.
const settleTime = 10 * time.Second

// maxFailures ends a run of fresh seeds early.
const maxFailures = 10

func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(1) // so that a seed plays the same way again, as nearly as it can
	m.Run()
}

func TestOnSQLite(t *testing.T) {
	// One of these plays an evening of races to its champion, which few do. With -v it says so.
	seeds := run(31, 30)
	// These have a long turn, which an outage swallows in two and only shortens in the third.
	seeds = append(seeds, 825440608236, 568397781482, 346244778828)
	// In these a refused guess, and an ignored slip, are delivered again when they could be played.
	seeds = append(seeds, 511395484593, 990892547824)
	playSeeds(t, seeds, func(*testing.T) []string { return nil })
}

func TestOnPostgreSQL(t *testing.T) {
	EmptyPostgres(t) // which skips the test if there is no server
	playSeeds(t, run(1001, 3), func(t *testing.T) []string { return []string{"DATABASE_URL=" + EmptyPostgres(t).String()} })
}

func run(first, count uint64) (seeds []uint64) {
	for n := range count {
		seeds = append(seeds, first+n)
	}
	return seeds
}

// playSeeds plays the fixed seeds, or those that the flags ask for.
func playSeeds(t *testing.T, fixed []uint64, database func(*testing.T) []string) {
	play := func(seed uint64) bool {
		return t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { simulate(t, seed, database(t)) })
	}
	switch {
	case *oneSeed != 0:
		play(*oneSeed)
	case *fresh != 0:
		passed := map[bool]int{}
		for began := time.Now(); time.Since(began) < *fresh && passed[false] < maxFailures; {
			passed[play(rand.Uint64N(1e12)+1)]++
		}
		fmt.Printf("%s: %d fresh seeds passed, and %d did not\n", t.Name(), passed[true], passed[false])
	default:
		for _, seed := range fixed {
			play(seed)
		}
	}
}

// A world is one seed's run.
type world struct {
	*Table
	seed    uint64
	random  *rand.Rand   // for the test's own goroutine
	store   *store.Store // to compare the messages with
	history *history
	network *network
	hosts   *hosts
	crowd   *crowd
	bars    []bar
}

func simulate(t *testing.T, seed uint64, settings []string) {
	cryptotest.SetGlobalRandom(t, seed) // the bot's secrets, and the computer's moves
	w := &world{seed: seed, random: stream(seed, "world")}
	w.history, w.network = newHistory(w), newNetwork(w)

	byHTTP := chance(w.random, 0.6)
	if byHTTP {
		settings = append(settings, ByHTTP)
	}
	settings = append(settings, "TURN_TIMEOUT="+pick(w.random, "15s", "15s", "25s", "25s", "40s", "24h"))
	options := fakediscord.Options{
		Intercept: w.network.intercept, Inline: w.network.inline, Observe: w.history.observe,
		// If a heartbeat fails, discordgo sleeps with a lock that its reader wants, and fake time cannot move on.
		Heartbeat: 24 * time.Hour, Busy: true,
	}

	InFakeTime(t, options, func(tb *Table) {
		tb.Random = nil // for the system's source, which is seeded above
		w.Table = pick(w.random, tb, tb, tb, tb.In(""), tb.Outside(""), tb.Outside(tb.NewID()))
		w.history.began = w.Now()
		w.history.note(0, "%s with a turn of %s, by HTTP: %v", w.place(), tb.Settings["TURN_TIMEOUT"], byHTTP)
		db, err := database.Open(tb.T.Context(), database.Location{URL: tb.Settings["DATABASE_URL"]}, slog.New(slog.DiscardHandler))
		if err != nil {
			tb.T.Fatal(err)
		}
		tb.T.Cleanup(func() { _ = db.Close() })
		w.store = store.New(db)
		if tidy := chance(stream(seed, "tidy"), 0.4); tidy && w.Here.Server != "" {
			w.history.note(0, "Tidy is on")
			w.Execute(`INSERT INTO servers (server_id, settings) VALUES (` + w.Here.Server + `, '{"tidy":true}')`)
		}
		w.hosts = startHosts(w, byHTTP && chance(w.random, 0.5))
		w.crowd = newCrowd(w)
		for range 8 {
			w.round()
		}
		w.judgeTheWholeRun()
	}, settings...)
}

// round is a spell of play and faults, the time to recover from them, and a pause.
func (w *world) round() {
	end := time.Now().Add(between(w.random, 2*time.Second, 10*time.Second))
	var playing sync.WaitGroup
	w.network.startFaults()
	if chance(w.random, 0.1) {
		w.timeOutSomeone()
	}
	w.crowd.play(&playing, end)
	w.hosts.disturb(end)
	playing.Wait()
	stuck := chance(w.random, 0.12)
	if stuck {
		w.history.note(0, "Discord refuses every write for a while")
		w.network.change(func(f *faults) { f.readOnly = true })
		w.crowd.play(&playing, time.Now().Add(5*time.Second))
		playing.Wait()
	}
	w.crowd.rush()
	if stuck {
		time.Sleep(between(w.random, 5*time.Second, 15*time.Second))
	}
	if chance(w.random, 0.1) {
		w.history.note(0, "people stop, and the faults go on")
		w.hosts.disturb(time.Now().Add(between(w.random, 0, 45*time.Second)))
	}
	time.Sleep(between(w.random, 0, maxDelay))
	w.network.stopFaults()
	w.hosts.recover()

	w.history.note(0, "the faults stop")
	w.judgeBoards()
	if stuck {
		w.judgeThatClocksRunOut()
	}
	w.pause()
}

// pause lets a turn or some days go by, or nothing.
func (w *world) pause() {
	switch roll := w.random.Float64(); {
	case roll < 0.2:
		w.judgeThatClocksRunOut()
	case roll < 0.27:
		w.idle(between(w.random, 10*time.Minute, 80*time.Hour))
	case roll < 0.3:
		w.history.note(0, "Discord drops every token early")
		w.ExpireTokens()
		w.history.tokensDied()
	case roll < 0.36:
		w.stayAway()
	case roll < 0.42:
		w.timeOutSomeone()
		w.judgeThatClocksRunOut()
	case roll < 0.52:
		w.shutEveryoneOut()
	}
}

// idle lets a long time go by with the bot running, and then lets the bot catch up.
func (w *world) idle(d time.Duration) {
	w.history.note(0, "everyone idles for %v", d.Round(time.Minute))
	w.Pass(d)
	w.history.tokensDied()
	time.Sleep(settleTime)
}

func (w *world) place() string {
	switch {
	case w.Here.Outside && w.Here.Server != "":
		return "a server without the bot"
	case w.Here.Outside:
		return "a friends' DM"
	case w.Here.Server == "":
		return "the bot's DM"
	}
	return "a server"
}

// stream returns a source of its own for each name. With one shared source, a
// change in the order of two goroutines would change every draw after it.
func stream(seed uint64, name string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

func chance(random *rand.Rand, p float64) bool { return random.Float64() < p }

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)+1))
}

// pickWeighted returns one of from, which must not be empty.
func pickWeighted[T any](random *rand.Rand, from []T, weight func(T) float64) T {
	chosen, total := from[0], 0.0
	for _, item := range from {
		w := weight(item)
		total += w
		if random.Float64()*total < w {
			chosen = item
		}
	}
	return chosen
}
