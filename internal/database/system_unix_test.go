//go:build unix

package database

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"recess/internal/database/databasetest"
)

// Only root can give a file away. Anyone else can check only that a restore leaves the file theirs.
func TestARestoredFileBelongsToTheOwnerOfItsFolder(t *testing.T) {
	source, backup, path := databasetest.SQLite(t), databasetest.SQLite(t), databasetest.SQLite(t)
	open(t, source).add()
	check(t, Backup(t.Context(), source, backup))
	owner := os.Geteuid()
	if owner == 0 {
		owner = 4242
		check(t, os.Chown(filepath.Dir(path), owner, owner))
		copyFile(t, backup, path) // as root, by hand
	}
	wantOwned := func(path string) {
		if of, user, _, err := ownerOf(path); err != nil || of != path || user != owner {
			t.Errorf("%s belongs to %d, %v", of, user, err)
		}
	}
	_, err := Restore(t.Context(), backup, Location{URL: path}, noon, func(*DB, []*DB, bool) error {
		wantOwned(workFolder(path)) // which a kill now would leave for the bot to remove
		return nil
	})
	check(t, err)
	wantOwned(path)
}

func TestAnothersFileIsRefusedWithAWordOfItsOwner(t *testing.T) {
	path := "/etc/passwd" // root's
	if os.Geteuid() == 0 {
		path = databasetest.SQLite(t)
		check(t, os.WriteFile(path, nil, 0o600))
		check(t, os.Chown(path, 4242, 4242))
	}
	got := withFileAdvice(path, os.ErrPermission).Error()
	if !strings.Contains(got, "its owner is user") || !strings.Contains(got, "chown") {
		t.Errorf("got %s", got)
	}
}

func TestARestoreGoesWhereALinkLeadsKeepsAGroupsRightsAndSparesAFolder(t *testing.T) {
	source, backup, link, target := databasetest.SQLite(t), databasetest.SQLite(t), databasetest.SQLite(t), databasetest.SQLite(t)
	open(t, source).add()
	check(t, errors.Join(Backup(t.Context(), source, backup), os.Symlink(target, link)))
	if done, err := Restore(t.Context(), backup, Location{URL: link}, noon, asItIs); err != nil || done.Path != target || done.Kept != "" {
		t.Fatalf("got %+v, %v", done, err)
	}
	check(t, os.Chmod(target, 0o666))
	_, err := Restore(t.Context(), backup, Location{URL: link}, noon, asItIs)
	if info, _ := os.Stat(target); err != nil || info.Mode().Perm() != 0o660 || open(t, link).rows() != 1 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
	if done, err := Restore(t.Context(), backup, Location{URL: t.TempDir()}, noon, asItIs); err == nil {
		t.Errorf("a folder was replaced: %+v", done)
	}
}

func TestAFileThatWasMadeByTouchBecomesPrivate(t *testing.T) {
	path := databasetest.SQLite(t)
	check(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, 0o644)))
	open(t, path).add()
	for _, file := range []string{path, path + "-wal"} {
		if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", file, info.Mode(), err)
		}
	}
}
