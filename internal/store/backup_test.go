package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"recess/games"
)

func (b bench) copyInto() (path string, err error) {
	path = filepath.Join(b.t.TempDir(), "copy.db")
	check(b.t, os.WriteFile(path, nil, 0o600))
	return path, b.CopyInto(b.t.Context(), path)
}

func TestACopyHasNoTraceOfAForgottenUser(t *testing.T) {
	b := open(t, sqliteURL(t))
	const users = 300
	for i := range games.UserID(users) {
		b.put(won(ana+i, ana+i+1))
	}
	for i := games.UserID(0); i < users; i += 2 {
		b.erase(Erasure{ana + i, Everywhere})
	}
	path, err := b.copyInto()
	check(t, err)
	content, err := os.ReadFile(path)
	check(t, err)
	for i := range games.UserID(users) {
		found := bytes.Contains(content, binary.BigEndian.AppendUint64(nil, uint64(ana+i)))
		if forgotten := i%2 == 0; found == forgotten {
			t.Errorf("user %d: forgotten is %v, and found is %v", i, forgotten, found)
		}
	}
}

func TestACopyThatIsDamagedOrEmptyFailsItsCheck(t *testing.T) {
	b := open(t, sqliteURL(t))
	b.put(won(ana, ben))
	path, err := b.copyInto()
	check(t, err)
	whole, err := os.ReadFile(path)
	check(t, err)
	id := func(user games.UserID) []byte { return binary.BigEndian.AppendUint64(nil, uint64(user)) }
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
	b := open(t, sqliteURL(t))
	other, err := b.copyInto()
	check(t, err)
	check(t, os.Rename(other, b.file.path))
	if _, err := b.copyInto(); !errors.Is(err, ErrReplaced) {
		t.Errorf("got %v", err)
	}
}
