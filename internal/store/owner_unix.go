//go:build unix

package store

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// ownerOf returns the user and group of the file at path or, if there is none, of its folder.
func ownerOf(path string) (of string, user, group int, err error) {
	info, err := os.Stat(path)
	if err != nil {
		path = filepath.Dir(path)
		if info, err = os.Stat(path); err != nil {
			return "", 0, 0, err
		}
	}
	stat := info.Sys().(*syscall.Stat_t)
	return path, int(stat.Uid), int(stat.Gid), nil
}

// matchOwner gives file the owner that a database at path has. Only root needs to, and only root can.
func matchOwner(file, path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	_, user, group, err := ownerOf(path)
	if err == nil && user == 0 {
		// A file that root has put in the bot's folder is the mistake that a restore is to mend.
		_, user, group, err = ownerOf(filepath.Dir(path))
	}
	if err != nil {
		return err
	}
	return os.Chown(file, user, group)
}

// otherOwner says whose a database is, if it is not this user's.
func otherOwner(path string) string {
	of, user, _, err := ownerOf(path)
	if err != nil || user == os.Geteuid() {
		return ""
	}
	return fmt.Sprintf("its owner is user %[2]d, and Recess runs as user %[3]d: run it as the owner, or mend that with: chown %[3]d %[1]s", of, user, os.Geteuid())
}
