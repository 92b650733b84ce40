package database

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// stampLayout is a time in UTC that sorts as text, and that every file system takes in a name.
const stampLayout = "2006-01-02T150405Z"

// A Folder is where the copies of one database are kept. It may hold any other files too.
//
// A copy is called recess-TIME-SUM.db, for a database called recess.db. SUM is a checksum of the rest of the name
// and of the contents. It tells a copy from any file that only looks like one, and from a copy that has changed.
type Folder struct {
	path   string
	prefix string
	names  *regexp.Regexp // matches what may be a copy, whole or partial, and captures its time
}

// NewFolder returns the folder at path, for the copies of the SQLite file database.
func NewFolder(path, database string) Folder {
	prefix := "recess-"
	if name := filepath.Base(database); name != "recess.db" {
		// A checksum tells two databases apart without repeating a name, which may hold a password.
		prefix += fmt.Sprintf("%08x-", crc32.ChecksumIEEE([]byte(name)))
	}
	pattern := `^` + regexp.QuoteMeta(prefix) + `(.{18})-[0-9a-f]{8}\.(db|partial|partial-journal)$`
	return Folder{path: path, prefix: prefix, names: regexp.MustCompile(pattern)}
}

// A backup is a whole copy, as Recess wrote it.
type backup struct {
	path string
	made time.Time
}

// contents are the files of a folder that concern Recess.
type contents struct {
	backups []backup // the oldest first
	partial []string // the paths of what killed copies have left
	suspect []string // the paths of files that have a copy's name, but cannot be read or fail its checksum
}

// read lists the folder, and checks each copy against its checksum. It follows no symbolic link in the folder.
func (f Folder) read(ctx context.Context) (found contents, err error) {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return found, err
	}
	for _, entry := range entries {
		parts := f.names.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		made, err := time.Parse(stampLayout, parts[1])
		if err != nil {
			continue
		}
		path := filepath.Join(f.path, entry.Name())
		if parts[2] != "db" {
			if strings.TrimSuffix(path, "-journal") == f.partialPath(made) {
				found.partial = append(found.partial, path)
			}
			continue
		}
		if proper, err := f.properPath(path, made); err == nil && proper == path {
			found.backups = append(found.backups, backup{path, made})
		} else {
			found.suspect = append(found.suspect, path)
		}
		if err := ctx.Err(); err != nil {
			return found, err
		}
	}
	return found, nil
}

// stem returns the part of a name that comes before its checksum.
func (f Folder) stem(made time.Time) string { return f.prefix + made.UTC().Format(stampLayout) }

// partialPath returns where a copy is written until it has been checked. That checksum covers only the name.
func (f Folder) partialPath(made time.Time) string {
	stem := f.stem(made)
	return filepath.Join(f.path, fmt.Sprintf("%s-%08x.partial", stem, crc32.ChecksumIEEE([]byte(stem))))
}

// properPath returns the path that the file at path would have, as a copy that was made at the given time.
func (f Folder) properPath(path string, made time.Time) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stem, sum := f.stem(made), crc32.NewIEEE()
	if _, err := io.Copy(sum, io.MultiReader(strings.NewReader(stem), file)); err != nil {
		return "", err
	}
	return filepath.Join(f.path, fmt.Sprintf("%s-%08x.db", stem, sum.Sum32())), nil
}

// add makes a copy of source that only this user can read. The copy gets its proper name last, when it is
// checked and on the disk, so no failure or kill leaves a file that passes for a whole one.
func (f Folder) add(ctx context.Context, source Source, made time.Time) (backup, error) {
	partial, err := os.OpenFile(f.partialPath(made), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return backup{}, err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()
	if err := source.CopyInto(ctx, partial.Name()); err != nil {
		return backup{}, err
	}
	if err := partial.Sync(); err != nil {
		return backup{}, err
	}
	if err := partial.Close(); err != nil {
		return backup{}, err
	}
	path, err := f.properPath(partial.Name(), made)
	if err != nil {
		return backup{}, err
	}
	return backup{path, made}, os.Rename(partial.Name(), path)
}
