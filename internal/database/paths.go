package database

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// realPath returns the absolute path of a SQLite file, past any symbolic links. SQLite puts its log beside that.
func realPath(url string) (string, error) {
	if IsPostgres(url) {
		return "", errors.New("this works on a SQLite file; for PostgreSQL use pg_dump and pg_restore")
	}
	path, err := filepath.Abs(url)
	return resolveSymlinks(path), err
}

// resolveSymlinks follows path until it is not a symbolic link.
// Unlike filepath.EvalSymlinks, it works when the last link's target does not exist.
func resolveSymlinks(path string) string {
	const maxLinks = 40 // Linux's own limit
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

// withFileAdvice adds what to do about a database file that cannot be opened or created.
func withFileAdvice(path string, err error) error {
	advice := ownerAdvice(path)
	if advice != "" && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return fmt.Errorf("%w; name a file in a folder that exists and that this user may write to", err)
}

// requireAccess fails if the file cannot be opened with the given flag. Its error is clearer than SQLite's.
func requireAccess(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if errors.Is(err, fs.ErrPermission) {
		return withFileAdvice(path, err)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// sizeOf returns a file's size, which is 0 if it is missing.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// makePrivate makes the file if it is missing. An empty one becomes its owner's alone.
// Any other keeps its group's rights, which a host may have given on purpose.
func makePrivate(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(path, nil, 0o600)
	}
	if err != nil || info.IsDir() {
		return err
	}
	mode := info.Mode().Perm() &^ 0o007
	if info.Size() == 0 {
		mode &^= 0o070
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Chmod(path+suffix, mode) // the file may be missing, or another user's
	}
	return requireAccess(path, os.O_RDWR)
}

// requireOwnFolder refuses a file that is mounted without its folder, where its log would go with the container.
// It tells by a hard link, which cannot lead from one mount to another.
func requireOwnFolder(path string) error {
	link := path + ".recess-link"
	err := os.Link(path, link)
	_ = os.Remove(link) // if it was made, now or before a kill
	if errors.Is(err, syscall.EXDEV) {
		return fmt.Errorf("%s is mounted without its folder, but SQLite keeps the latest moves in a second file "+
			"beside it, which would be lost; mount the whole folder instead", path)
	}
	return nil
}

// roomForMoves is what a copy must leave free on its disk: twice the size at which the write-ahead log starts again.
const roomForMoves = 32 << 20

// requireRoom fails if writing so many bytes into a folder would leave too little for moves.
func requireRoom(folder string, size int64) error {
	free, err := freeSpace(folder)
	if err == nil && free < size+roomForMoves {
		return fmt.Errorf("the disk of %s has too little room: %d MiB are free, and this needs %d",
			folder, free>>20, (size+roomForMoves)>>20+1)
	}
	return err
}
