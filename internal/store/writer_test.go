package store

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"recess/games"
)

// inOneBatch has the writer make changes in one transaction, in order, and returns the outcome of each.
// It must be called under synctest.
func (b bench) inOneBatch(changes ...func(Tx) error) []error {
	outcomes := make([]error, len(changes))
	allQueued := make(chan struct{})
	var writes sync.WaitGroup
	for i, change := range changes {
		writes.Go(func() {
			outcomes[i] = b.Write(b.t.Context(), func(tx Tx) error {
				<-allQueued
				return change(tx)
			})
		})
		synctest.Wait()
	}
	close(allQueued)
	writes.Wait()
	return outcomes
}

func saving(m *Match) func(Tx) error {
	return func(tx Tx) error { return tx.Save(m, noon) }
}

func (b bench) isStored(id games.MatchID) bool {
	b.t.Helper()
	_, err := b.Load(b.t.Context(), id)
	if errors.Is(err, ErrNotFound) {
		return false
	}
	check(b.t, err)
	return true
}

func TestAFailedCommitFailsEveryChangeOfItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := open(t, sqliteURL(t))
		// SQLite checks a deferred foreign key at the commit, so a row that breaks one fails nothing earlier.
		_, err := b.writer.Exec(`PRAGMA foreign_keys = ON;
			CREATE TABLE orphans (match_id INTEGER REFERENCES matches DEFERRABLE INITIALLY DEFERRED)`)
		check(t, err)
		breakCommit := func(tx Tx) error { return tx.q.exec(`INSERT INTO orphans VALUES (-1)`) }
		first, last := begun(ana, ben), begun(ana, cho)
		duplicate := new(*first) // conflicts with first, but only if first is saved

		for i, err := range b.inOneBatch(saving(first), saving(duplicate), breakCommit, saving(last)) {
			if err == nil || errors.Is(err, ErrConflict) {
				t.Errorf("change %d got %v, and not the commit's error", i, err)
			}
		}
		if b.isStored(first.ID) || b.isStored(last.ID) {
			t.Error("a match of the failed batch is stored")
		}
		b.put(duplicate)
	})
}

func TestAChangeThatFailsIsUndoneWithoutTheRestOfItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := open(t, sqliteURL(t))
		first, failing, last := begun(ana, ben), begun(ana, cho), begun(ben, cho)
		saveAndPanic := func(tx Tx) error { panic(tx.Save(failing, noon)) }

		outcomes := b.inOneBatch(saving(first), saveAndPanic, saving(last))
		if outcomes[0] != nil || outcomes[1] == nil || outcomes[2] != nil {
			t.Errorf("the outcomes are %v", outcomes)
		}
		if !b.isStored(first.ID) || b.isStored(failing.ID) || !b.isStored(last.ID) {
			t.Error("want the first and the last match stored, and no other")
		}
	})
}

func TestAWriteNeverWaitsForOthersToJoinIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := open(t, sqliteURL(t))
		began := time.Now()
		b.inOneBatch(saving(begun(ana, ben)), saving(begun(ana, cho)))
		b.put(begun(ben, cho))
		if waited := time.Since(began); waited != 0 {
			t.Errorf("the writer slept for %v", waited)
		}
	})
}
