package simulationtest

import (
	"slices"
	"strings"
	"time"

	. "recess/internal/tabletest"
)

// hosts runs the bot, and does to it what happens to real ones. Only the test's own goroutine uses it.
type hosts struct {
	world     *world
	instances []*Instance // nil where one is down
	areTwo    bool
	rate      float64 // of disturbances a second

	kills      []time.Time
	recoveries []time.Time // when an instance started with no other running
}

func startHosts(w *world, two bool) *hosts {
	h := &hosts{world: w, areTwo: two, instances: make([]*Instance, 1), rate: pick(w.random, 0, 0.05, 0.2)}
	if two {
		h.instances = make([]*Instance, 2)
	}
	h.recover()
	return h
}

// disturb stops, kills and starts instances, and takes Discord and the database away, until end.
func (h *hosts) disturb(end time.Time) {
	w := h.world
	for time.Now().Before(end) {
		time.Sleep(between(w.random, 0, 2*time.Second))
		i := w.random.IntN(len(h.instances))
		switch {
		case h.instances[i] == nil && chance(w.random, 0.4):
			h.start(i)
		case h.instances[i] != nil && chance(w.random, h.rate):
			pick(w.random, h.kill, h.killAsItSpeaks, h.stop, h.lockDatabase, h.lockDatabase, h.toggleOutage)(i)
		}
	}
}

// recover starts every instance that is down, and waits until all take interactions.
func (h *hosts) recover() {
	for i := range h.instances {
		if h.instances[i] == nil {
			h.start(i)
		}
		h.world.Eventually("the bot is ready", h.instances[i].Ready)
	}
}

func (h *hosts) start(i int) {
	if !slices.ContainsFunc(h.instances, func(in *Instance) bool { return in != nil }) {
		h.recoveries = append(h.recoveries, h.world.Now())
	}
	h.world.history.note(0, "instance %d starts", i+1)
	h.instances[i] = h.world.Launch()
	h.balance()
}

func (h *hosts) kill(i int) {
	h.instances[i].Kill()
	h.killed(i)
}

func (h *hosts) killAsItSpeaks(i int) {
	if h.instances[i].Ready() { // or else the next that it says is its first heartbeat
		h.instances[i].KillAsItSpeaks(time.Second)
		h.killed(i)
	}
}

func (h *hosts) killed(i int) {
	h.world.history.note(0, "instance %d is killed", i+1)
	h.kills = append(h.kills, h.world.Now())
	h.instances[i] = nil
	h.balance()
}

func (h *hosts) stop(i int) {
	h.world.history.note(0, "instance %d stops", i+1)
	stopping := h.instances[i]
	h.instances[i] = nil
	h.balance()
	stopping.Stop()
}

// balance sends interactions to the instances that are up. If none is, they go on going to the last.
func (h *hosts) balance() {
	var endpoints []string
	for _, in := range h.instances {
		if in != nil && in.Endpoint != "" {
			endpoints = append(endpoints, in.Endpoint)
		}
	}
	if len(endpoints) > 0 {
		h.world.SetEndpoints(endpoints...)
	}
}

// lockDatabase is long enough for replies to be deferred.
func (h *hosts) lockDatabase(int) {
	w := h.world
	if strings.HasPrefix(w.Settings["DATABASE_URL"], "postgres") {
		return // fake time stands still while the bot waits on a real socket
	}
	length := between(w.random, time.Second, 6*time.Second)
	w.history.note(0, "the database is locked for %v", length.Round(time.Millisecond))
	unlock := w.LockDatabase()
	time.Sleep(length)
	unlock()
}

func (h *hosts) toggleOutage(int) {
	h.world.network.change(func(f *faults) {
		f.outage = !f.outage
		h.world.history.note(0, "Discord's API is down: %v", f.outage)
	})
}

// killedNear reports whether an instance was killed from before ahead of at, until after it.
func (h *hosts) killedNear(at time.Time, before, after time.Duration) bool {
	return slices.ContainsFunc(h.kills, func(kill time.Time) bool {
		return !kill.Before(at.Add(-before)) && !kill.After(at.Add(after))
	})
}
