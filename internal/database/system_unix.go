//go:build unix

package database

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// ownerOf returns the user and group of the file at path or, if there is none, of its folder.
// It also returns which of those two paths it looked at.
func ownerOf(path string) (owned string, user, group int, err error) {
	info, err := os.Stat(path)
	if err != nil {
		path = filepath.Dir(path)
		info, err = os.Stat(path)
	}
	if err != nil {
		return "", 0, 0, err
	}
	stat := info.Sys().(*syscall.Stat_t)
	return path, int(stat.Uid), int(stat.Gid), nil
}

// copyOwner gives file the owner of the database at path, or else of its folder.
// It does nothing unless the process runs as root, because no other user can give a file away.
func copyOwner(file, path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	_, user, group, err := ownerOf(path)
	if err == nil && user == 0 {
		// Use the folder's owner. A database that belongs to root was probably copied there by hand,
		// and the bot could not open a new one with the same owner.
		_, user, group, err = ownerOf(filepath.Dir(path))
	}
	if err != nil {
		return err
	}
	return os.Chown(file, user, group)
}

// ownerAdvice says what to do about a database that belongs to another user. Otherwise it returns "".
func ownerAdvice(path string) string {
	owned, user, _, err := ownerOf(path)
	if err != nil || user == os.Geteuid() {
		return ""
	}
	return fmt.Sprintf("its owner is user %[2]d, and Recess runs as user %[3]d: "+
		"run it as the owner, or mend that with: chown %[3]d %[1]s", owned, user, os.Geteuid())
}

// freeSpace returns how many bytes an ordinary user may still write to the disk of a folder.
func freeSpace(folder string) (int64, error) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(folder, &disk)
	return int64(disk.Bavail * uint64(disk.Bsize)), err
}
