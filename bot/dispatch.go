package bot

import (
	"runtime/debug"
	"sync"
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
// false: then there is no room even to say so.
func (b *Bot) dispatch(h *Handler, in *Interaction, respond responder) bool {
	e := &exchange{Interaction: in, handler: h, respond: respond}
	b.deferInTime(e)
	if b.answering.add(b.surviving(func() { b.answer(e) })) {
		return true
	}
	e.timer.Stop()
	b.outages.Add(1)
	told := b.turningAway.add(b.surviving(func() {
		b.metrics.count(in, busy)
		b.report(in, "saying that the bot is busy", respond(in, firstResponse(Reply{As: Whisper, Message: h.Busy(in)})))
	}))
	if !told {
		b.metrics.count(in, dropped)
	}
	return told
}

func (b *Bot) surviving(job func()) func() {
	return func() {
		defer func() {
			if cause := recover(); cause != nil {
				b.log.Error("panic while delivering a reply", "panic", cause, "stack", string(debug.Stack()))
			}
		}()
		job()
	}
}

// finish waits for the answers in flight.
func (b *Bot) finish() {
	b.answering.drain()
	b.turningAway.drain()
}
