package bot

import (
	"sync"

	"recess/internal/panics"
)

// Up to maxWorkers interactions are answered at once, and maxWaiting more wait
// their turn. Past that players are told that the bot is busy, and past
// maxTurningAway of those at once an interaction is dropped.
const (
	maxWorkers     = 512
	maxWaiting     = 4096
	maxTurningAway = 512
)

// A pool runs jobs on a bounded number of goroutines. They are kept, since
// growing a fresh stack down into SQLite costs a good part of an answer.
type pool struct {
	most    int
	jobs    chan func() // has room for all that may be pending
	mu      sync.Mutex
	started int
	pending int // jobs that are waiting or running
	drained bool
	workers sync.WaitGroup
}

func newPool(workers, waiting int) *pool {
	return &pool{most: workers, jobs: make(chan func(), workers+waiting)}
}

// add reports false if there is no room for job.
func (p *pool) add(job func()) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pending == cap(p.jobs) || p.drained {
		return false
	}
	if p.pending++; p.pending > p.started && p.started < p.most {
		p.started++
		p.workers.Go(p.work)
	}
	p.jobs <- job
	return true
}

func (p *pool) work() {
	for job := range p.jobs {
		job()
		p.mu.Lock()
		p.pending--
		p.mu.Unlock()
	}
}

// drain takes no more jobs, and returns when those it has are done.
func (p *pool) drain() {
	p.mu.Lock()
	p.drained = true
	close(p.jobs)
	p.mu.Unlock()
	p.workers.Wait()
}

// dispatch has an interaction answered in the background, unless it reports
// false: then there is no room even to say so. Otherwise respond is called once
// within the response window, whatever the handler does.
func (b *Bot) dispatch(h *Handler, in *Interaction, respond responder) bool {
	e := &exchange{Interaction: in, handler: h, respond: respond, responded: make(chan struct{})}
	b.deferInTime(e)
	if b.answering.add(b.job(in, func() { b.answer(e) })) {
		return true
	}
	b.health.interrupt()
	told := b.turningAway.add(b.job(in, func() {
		b.metrics.count(in, busy)
		b.deliver(e, Reply{As: Whisper, Message: h.Busy(in)})
	}))
	if !told {
		e.timer.Stop()
		b.metrics.count(in, dropped)
	}
	return told
}

// job keeps a panic in work from ending the process.
func (b *Bot) job(in *Interaction, work func()) func() {
	return func() {
		b.report(in, "answering", panics.Catch(func() error {
			work()
			return nil
		}))
	}
}

// finish waits for the answers in flight.
func (b *Bot) finish() {
	b.answering.drain()
	b.turningAway.drain()
}
