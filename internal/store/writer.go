package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"recess/internal/panics"
)

const (
	// maxBatch bounds how long the first change of a batch waits for its commit.
	maxBatch = 64
	// gatherFor is the least time between two commits in a crowd, so that more changes share each.
	gatherFor = 10 * time.Millisecond
	// lockRetry is the pause between tries while another program has the file locked.
	lockRetry = 20 * time.Millisecond
)

// A job is a change on its way to SQLite's one writer.
type job struct {
	ctx    context.Context
	change func(session) error
	done   chan error
}

// submit has the writer make a change, and returns once that is committed or has failed.
func (s *Store) submit(ctx context.Context, change func(session) error) error {
	j := job{ctx: ctx, change: change, done: make(chan error, 1)}
	select {
	case s.jobs <- j:
		return <-j.done
	case <-ctx.Done():
		return ctx.Err()
	case <-s.closed:
		return sql.ErrConnDone
	}
}

// runWriter takes the changes in order of arrival. Those that queue up behind
// one share its commit, which is most of a write's cost. A change waits for
// company only if the last commit had some, and was not full.
func (s *Store) runWriter() {
	var gatherUntil time.Time
	flushes := time.NewTicker(flushEvery)
	defer flushes.Stop()
	for {
		select {
		case <-flushes.C:
			if s.file.check() == nil {
				_ = s.file.flush() // whatever is wrong, the next write meets it too
			}
		case first := <-s.jobs:
			time.Sleep(time.Until(gatherUntil))
			began := time.Now()
			batch, errs, err := s.commitBatch(first)
			if len(batch) > 1 && len(batch) < maxBatch {
				gatherUntil = began.Add(gatherFor)
			}
			for i, j := range batch {
				if err != nil {
					// Even a refusal may have rested on a change that is now undone.
					errs[i] = err
				}
				j.done <- errs[i]
			}
		case <-s.closed:
			return
		}
	}
}

// commitBatch returns the jobs that it took with the error of each, and an
// error that fails them all.
func (s *Store) commitBatch(first job) (batch []job, errs []error, err error) {
	batch, errs = []job{first}, []error{nil}
	var tx *sql.Tx
	err = whileLocked(first.ctx, func() (err error) {
		if err = s.file.check(); err == nil {
			tx, err = s.writer.Begin()
		}
		return err
	})
	if err != nil {
		return batch, errs, err
	}
	defer tx.Rollback() // does nothing after a commit

	q := s.session(first.ctx, tx)
	s.tended.review(q)
	if errs[0] = attempt(q, first.change); errs[0] != nil {
		return batch, errs, nil
	}
	for len(batch) < maxBatch {
		select {
		case next := <-s.jobs:
			failure, err := attemptApart(q, next.change)
			if batch, errs = append(batch, next), append(errs, failure); err != nil {
				return batch, errs, errors.Join(failure, err)
			}
		default:
			return batch, errs, tx.Commit()
		}
	}
	return batch, errs, tx.Commit()
}

// attemptApart undoes a change that fails, and leaves the rest of the
// transaction standing. If it cannot, it returns err as well.
func attemptApart(q session, change func(session) error) (failure, err error) {
	if err := q.exec(`SAVEPOINT change`); err != nil {
		return nil, err
	}
	if failure = attempt(q, change); failure != nil {
		if err := q.exec(`ROLLBACK TO change`); err != nil {
			return failure, err
		}
	}
	return failure, q.exec(`RELEASE change`)
}

// attempt keeps a panic, which only a match that makes no sense can cause, from ending the writer.
func attempt(q session, change func(session) error) error {
	return panics.Catch(func() error { return change(q) })
}

// whileLocked calls try until SQLite is no longer locked against it, or ctx ends.
// SQLite's own wait for a lock is not used, since nothing can cancel it.
func whileLocked(ctx context.Context, try func() error) error {
	for {
		err := try()
		if !isLocked(err) {
			return err
		}
		select {
		case <-time.After(lockRetry):
		case <-ctx.Done():
			return err
		}
	}
}
