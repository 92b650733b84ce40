package database

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/database/databasetest"
)

// inOneBatch has the writer make changes in one transaction, in order, and returns the outcome of each.
// It must be called under synctest.
func (b bench) inOneBatch(changes ...func(Session) error) []error {
	outcomes := make([]error, len(changes))
	allQueued := make(chan struct{})
	var writes sync.WaitGroup
	for i, change := range changes {
		writes.Go(func() {
			outcomes[i] = b.Write(b.t.Context(), func(q Session) error {
				<-allQueued
				return change(q)
			})
		})
		synctest.Wait()
	}
	close(allQueued)
	writes.Wait()
	return outcomes
}

func TestAFailedCommitFailsEveryChangeOfItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := open(t, databasetest.SQLite(t))
		// SQLite checks a deferred foreign key at the commit, so a row that breaks one fails nothing earlier.
		_, err := b.writer.Exec(`PRAGMA foreign_keys = ON;
			CREATE TABLE orphans (match_id INTEGER REFERENCES matches DEFERRABLE INITIALLY DEFERRED)`)
		check(t, err)
		breakCommit := func(q Session) error { return q.Exec(`INSERT INTO orphans VALUES (-1)`) }
		errRefused := errors.New("refused for what an earlier change has done")
		refuse := func(Session) error { return errRefused }
		for i, err := range b.inOneBatch(addRow, refuse, breakCommit, addRow) {
			if err == nil || errors.Is(err, errRefused) {
				t.Errorf("change %d got %v, and not the commit's error", i, err)
			}
		}
		b.add()
		if b.rows() != 1 {
			t.Error("a row of the failed batch is stored")
		}
	})
}

func TestAChangeThatFailsIsUndoneWithoutTheRestOfItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := open(t, databasetest.SQLite(t))
		outcomes := b.inOneBatch(addRow, func(q Session) error { panic(addRow(q)) }, addRow)
		if outcomes[0] != nil || outcomes[1] == nil || outcomes[2] != nil {
			t.Errorf("the outcomes are %v", outcomes)
		}
		if b.rows() != 2 {
			t.Error("want the first and the last row stored, and no other")
		}
	})
}

func TestAWriteNeverWaitsForOthersToJoinIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := open(t, databasetest.SQLite(t))
		began := time.Now()
		b.inOneBatch(addRow, addRow)
		b.add()
		if waited := time.Since(began); waited != 0 {
			t.Errorf("the writer slept for %v", waited)
		}
	})
}
