package database

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"recess/internal/panics"
	"recess/internal/retry"
)

// SQLite allows one write transaction at a time, so one goroutine, the writer, makes the store's writes.

const (
	// maxBatch is the most jobs that share a commit. It bounds how long the first of them waits.
	maxBatch = 64
	// lockRetry is the pause between tries while another program has the file locked.
	lockRetry = 20 * time.Millisecond
)

// A job is a change that a caller has asked the writer to make.
type job struct {
	ctx    context.Context
	change func(Session) error
	err    error      // what change returned
	done   chan error // receives the outcome once the transaction has ended
}

// writeSQLite hands change to the writer, and returns once it is committed or has failed.
func (db *DB) writeSQLite(ctx context.Context, change func(Session) error) error {
	j := &job{ctx: ctx, change: change, done: make(chan error, 1)}
	select {
	case db.jobs <- j:
		return <-j.done
	case <-ctx.Done():
		return ctx.Err()
	case <-db.closed:
		return sql.ErrConnDone
	}
}

// runWriter runs jobs in order of arrival, and flushes the write-ahead log, until the database is closed.
func (db *DB) runWriter() {
	flushes := time.NewTicker(flushEvery)
	defer flushes.Stop()
	for {
		select {
		case first := <-db.jobs:
			batch, err := db.commitBatch(first)
			finishJobs(batch, err)
		case <-flushes.C:
			// Errors are dropped here, because the next write meets them too and reports them.
			if err := db.file.check(); err == nil {
				_ = db.emptyLog(0)
				_ = db.file.startFlush()
			}
		case <-db.closed:
			return
		}
	}
}

// finishJobs gives each job of a batch its outcome.
//
// If the transaction failed, every job gets txErr. A job whose change succeeded has not been saved,
// and a job whose change was refused may have been refused because of a change that is now undone.
func finishJobs(batch []*job, txErr error) {
	for _, j := range batch {
		if txErr != nil {
			j.err = txErr
		}
		j.done <- j.err
	}
}

// commitBatch runs first, and the jobs that queue up meanwhile, in one transaction. The commit is most
// of the cost of a write, so sharing it lets a busy writer catch up. An idle writer waits for nobody.
//
// It returns the jobs that it ran, and an error if the transaction as a whole failed.
func (db *DB) commitBatch(first *job) ([]*job, error) {
	batch := []*job{first}
	conn, err := db.beginBatch(first.ctx)
	if err != nil {
		return batch, err
	}
	defer conn.Close()

	q := db.session(first.ctx, conn)
	committed := false
	defer func() {
		if !committed {
			_ = q.Exec(`ROLLBACK`) // fails if SQLite has already rolled back by itself
		}
	}()

	// The first job needs no savepoint, because the transaction holds nothing else to keep.
	first.run(q)
	if first.err != nil {
		return batch, nil
	}
	for len(batch) < maxBatch {
		next := db.queuedJob()
		if next == nil {
			break
		}
		batch = append(batch, next)
		if err := next.runInSavepoint(q); err != nil {
			return batch, errors.Join(next.err, err)
		}
	}
	err = q.Exec(`COMMIT`)
	committed = err == nil
	return batch, err
}

// beginBatch checks the file, and returns the writer's connection with a transaction open on it.
// While another program has the file locked, it tries again until ctx ends.
//
// The transaction is begun in SQL. A sql.Tx would start a goroutine for itself and
// one for each query, and the driver would parse BEGIN and COMMIT anew each time.
func (db *DB) beginBatch(ctx context.Context) (*sql.Conn, error) {
	var conn *sql.Conn
	err := whileLocked.Do(ctx, func() error {
		err := db.file.check()
		if err != nil {
			return err
		}
		conn, err = db.writer.Conn(context.Background())
		if err != nil {
			return err
		}
		err = db.session(ctx, conn).Exec(`BEGIN IMMEDIATE`)
		if err != nil {
			_ = conn.Close() // only returns conn to its pool
		}
		return err
	})
	return conn, err
}

// queuedJob returns a job that is waiting for the writer, or nil if there is none.
func (db *DB) queuedJob() *job {
	select {
	case j := <-db.jobs:
		return j
	default:
		return nil
	}
}

// run makes the job's change, and sets j.err. A panic becomes an error, so that one bad match cannot end the writer.
func (j *job) run(q Session) {
	j.err = panics.Catch(func() error { return j.change(q) })
}

// runInSavepoint is like run, but undoes a change that fails and keeps the rest of the transaction.
// It returns an error only if the savepoint itself fails, in which case the transaction is lost.
func (j *job) runInSavepoint(q Session) error {
	if err := q.Exec(`SAVEPOINT change`); err != nil {
		return err
	}
	j.run(q)
	if j.err != nil {
		if err := q.Exec(`ROLLBACK TO change`); err != nil {
			return err
		}
	}
	return q.Exec(`RELEASE change`)
}

// whileLocked tries again while another program has the file locked.
// SQLite's own busy timeout is not used, because nothing can cancel it.
var whileLocked = retry.Policy{While: isLocked, First: lockRetry}
