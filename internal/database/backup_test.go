package database

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"recess/internal/database/databasetest"
)

func (b bench) copyInto() (path string, err error) {
	path = filepath.Join(b.t.TempDir(), "copy.db")
	check(b.t, os.WriteFile(path, nil, 0o600))
	return path, b.CopyInto(b.t.Context(), path)
}

func TestACopyThatIsDamagedOrEmptyFailsItsCheck(t *testing.T) {
	b := open(t, databasetest.SQLite(t))
	const ana, cho = 1<<60 + 1, 1<<60 + 3
	check(t, b.Exec(t.Context(), `INSERT INTO participants VALUES (1, 0, $1, 0)`, ana))
	path, err := b.copyInto()
	check(t, err)
	whole, err := os.ReadFile(path)
	check(t, err)
	id := func(user int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(user)) }
	for name, content := range map[string][]byte{
		"cut short":                        whole[:len(whole)/2],
		"a row that its index contradicts": bytes.Replace(whole, id(ana), id(cho), 1),
		"empty":                            nil,
	} {
		check(t, os.WriteFile(path, content, 0o600))
		if checkCopy(t.Context(), path) == nil {
			t.Errorf("%s: it passed", name)
		}
	}
}

func TestAFileThatHasTakenTheDatabasesPlaceIsNotCopied(t *testing.T) {
	b := open(t, databasetest.SQLite(t))
	other, err := b.copyInto()
	check(t, err)
	check(t, os.Rename(other, b.file.path))
	if _, err := b.copyInto(); !errors.Is(err, ErrReplaced) {
		t.Errorf("got %v", err)
	}
}
