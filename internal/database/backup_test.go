package database

import (
	"bytes"
	"encoding/binary"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"recess/internal/database/databasetest"
)

// backedUp returns the bytes of a backup that has one participant, ana.
func backedUp(t *testing.T) []byte {
	path, backup := databasetest.SQLite(t), databasetest.SQLite(t)
	check(t, open(t, path).Exec(t.Context(), `INSERT INTO participants VALUES (1, 0, $1, 0)`, ana))
	check(t, Backup(t.Context(), path, backup))
	whole, err := os.ReadFile(backup)
	check(t, err)
	return whole
}

const ana, ben = 1<<60 + 1, 1<<60 + 2

func bytesOf(id int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

func TestAFileThatIsDamagedOrEmptyIsNeitherBackedUpNorRestored(t *testing.T) {
	whole := backedUp(t)
	for name, content := range map[string][]byte{
		"cut in half":                      whole[:len(whole)/2],
		"100 bytes short":                  whole[:len(whole)-100],
		"a row that its index contradicts": bytes.Replace(whole, bytesOf(ana), bytesOf(ben), 1),
		"empty":                            nil,
	} {
		path, to := databasetest.SQLite(t), databasetest.SQLite(t)
		check(t, os.WriteFile(path, content, 0o600))
		if _, err := Restore(t.Context(), path, Location{URL: to}, noon, asItIs); err == nil {
			t.Errorf("%s: it was restored", name)
		}
		if Backup(t.Context(), path, to) == nil && name != "100 bytes short" { // those may be a page's unused end
			t.Errorf("%s: it was backed up", name)
		}
	}
}

func TestABackupIsRestoredFromAFolderThatStaysAsItWas(t *testing.T) {
	plain, to := databasetest.SQLite(t), Location{URL: databasetest.SQLite(t)}
	b := open(t, plain)
	b.add()
	check(t, errors.Join(b.Close(), os.Chmod(filepath.Dir(plain), 0o500)))
	t.Cleanup(func() { _ = os.Chmod(filepath.Dir(plain), 0o700) })
	_, err := Restore(t.Context(), plain, to, noon, asItIs)
	check(t, err)
	if beside, _ := os.ReadDir(filepath.Dir(plain)); len(beside) != 1 || open(t, to.URL).rows() != 1 {
		t.Errorf("the backup's folder has %v", beside)
	}
}

func TestNoCopyIsBegunThatWouldLeaveNoRoomForMoves(t *testing.T) {
	folder := t.TempDir()
	free, err := freeSpace(folder)
	check(t, err)
	name := filepath.Join(folder, "copy.db")
	wantError(t, createPrivate(name, name, 2*free, func(*os.File) error { return nil }), "too little room")
	if exists(name) {
		t.Error("it has left a file")
	}
}

func TestADamagedFileFailsItsCheckAndTheLogSaysToRestore(t *testing.T) {
	at := Location{URL: databasetest.SQLite(t)}
	b := open(t, at.URL)
	root, err := Value[int64](b.Read(t.Context()), `SELECT rootpage FROM sqlite_schema WHERE name = 'results'`)
	check(t, errors.Join(err, b.Close()))
	content, _ := os.ReadFile(at.URL)
	clear(content[(root-1)*2048:][:2048])
	check(t, os.WriteFile(at.URL, content, 0o600))

	var log strings.Builder
	db, err := Open(t.Context(), at, slog.New(slog.NewTextHandler(&log, nil)))
	check(t, err)
	defer db.Close()
	NewUpkeep(db, copiesOf(t, at), false, nil).round(t.Context(), noon)
	if err := db.Check(t.Context()); !errors.Is(err, ErrCorrupt) || !strings.Contains(log.String(), "recess restore") {
		t.Errorf("the check gives %v, and the log is %s", err, &log)
	}
}
