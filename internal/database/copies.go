package database

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// copyLife is how long a copy is kept, provided that there is a newer good one.
	copyLife = 7 * 24 * time.Hour
	// stampLayout is a time in UTC that sorts as text, and that every file system takes in a name.
	stampLayout = "2006-01-02T150405Z"
)

// Copies are those that Recess makes by itself of one SQLite database: each day, before an upgrade and before a restore.
// Their folder may hold any other files too.
//
// A copy of recess.db is called recess-TIME-SUM.db. SUM is a checksum of the rest of the name and of the contents.
// The file that a restore has replaced has -replaced after that. It is kept as it was, and never counts as a good copy.
type Copies struct {
	folder   string
	database string // its real path
	prefix   string
}

// CopiesOf returns the copies of a SQLite database.
func CopiesOf(at Location) (Copies, error) {
	path, err := realPath(at.URL)
	if err != nil {
		return Copies{}, err
	}
	folder, err := filepath.Abs(cmp.Or(at.BackupDir, filepath.Join(filepath.Dir(path), "backups")))
	c := Copies{folder: folder, database: path, prefix: "recess-"}
	if name := filepath.Base(at.URL); name != "recess.db" {
		// A checksum tells two databases apart without repeating a name, which may hold a password.
		c.prefix += fmt.Sprintf("%08x-", crc32.ChecksumIEEE([]byte(name)))
	}
	return c, err
}

// copyName captures the prefix, the time, the checksum and the ending of a file in the folder.
// A partial file has its database's identity in place of a checksum.
var copyName = regexp.MustCompile(
	`^(recess-(?:[0-9a-f]{8}-)?)(.{18})-([0-9a-f]{8})(\.db|-replaced\.db(?:-wal)?|\.partial(?:-journal)?)$`)

// bakName matches what follows the database's name in a copy that an earlier release left beside it.
var bakName = regexp.MustCompile(`^\.(?:v\d+|replaced)-(\d{8}T\d{6}\.\d{3})\.bak(-wal|-shm|\.partial-.*)?$`)

// A Copy is one file that Recess has made by itself.
type Copy struct {
	Path string
	Made time.Time

	whole bool // it is a database, and no companion of one or remains of a kill
}

// IsDamaged reports whether the file has a checksum in its name, and does not match it.
func (c Copy) IsDamaged() bool {
	parts := copyName.FindStringSubmatch(filepath.Base(c.Path))
	if parts == nil {
		return false
	}
	sum, err := checksum(parts[1]+parts[2], c.Path)
	return err != nil || sum != parts[3]
}

// isGood reports whether a restore of c would bring back the database as it was.
func (c Copy) isGood() bool {
	return c.whole && !strings.Contains(filepath.Base(c.Path), "replaced") && !c.IsDamaged()
}

func checksum(stem, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, io.MultiReader(strings.NewReader(stem), file))
	return fmt.Sprintf("%08x", sum.Sum32()), err
}

// list returns the files of the database with that identity, the newest first. It follows no symbolic link.
// A copy that is dated a day ahead of now is left out, since either its date or the clock is wrong.
func (c Copies) list(own identity, now time.Time) (found []Copy) {
	for name, path := range filesIn(c.folder) {
		parts := copyName.FindStringSubmatch(name)
		if parts == nil || parts[1] != c.prefix {
			continue
		}
		made, err := time.Parse(stampLayout, parts[2])
		if err == nil && own.mayBe(identityOf(strings.TrimSuffix(path, "-wal"))) {
			found = append(found, Copy{Path: path, Made: made, whole: strings.HasSuffix(name, ".db")})
		}
	}
	for name, path := range filesIn(filepath.Dir(c.database)) {
		ending, isBeside := strings.CutPrefix(name, filepath.Base(c.database))
		if parts := bakName.FindStringSubmatch(ending); isBeside && parts != nil {
			made, _ := time.ParseInLocation("20060102T150405.000", parts[1], time.Local)
			found = append(found, Copy{Path: path, Made: made, whole: parts[2] == ""})
		}
	}
	slices.SortFunc(found, func(a, b Copy) int { return b.Made.Compare(a.Made) })
	return slices.DeleteFunc(found, func(c Copy) bool { return c.Made.Sub(now) >= copyInterval })
}

// filesIn returns the path of each regular file in a folder, by name. One that cannot be listed has none.
func filesIn(folder string) map[string]string {
	entries, _ := os.ReadDir(folder)
	files := map[string]string{}
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			files[entry.Name()] = filepath.Join(folder, entry.Name())
		}
	}
	return files
}

// newestGood returns the first good one of a list, or a zero Copy.
func newestGood(list []Copy) Copy {
	if i := slices.IndexFunc(list, Copy.isGood); i >= 0 {
		return list[i]
	}
	return Copy{}
}

// expire removes the files of a list that have had their week, and are older than a good copy.
func expire(list []Copy, good Copy, now time.Time) (failures error) {
	for _, old := range list {
		if now.Sub(old.Made) >= copyLife && old.Made.Before(good.Made) {
			failures = errors.Join(failures, os.Remove(old.Path))
		}
	}
	return failures
}

// A draft is a copy that has been written, and does not have its proper name yet.
// So no failure or kill leaves a file that passes for a whole one.
type draft struct{ partial, stem, ending string }

// draft writes a copy of q's database, which has that identity. The caller must keep it or discard it.
func (c Copies) draft(q Session, own identity, now time.Time) (draft, error) {
	return c.draftWith(own, now, ".db", func(to string) error { return writeCopy(q, c.database, to) })
}

func (c Copies) draftWith(own identity, now time.Time, ending string, write func(to string) error) (draft, error) {
	if !exists(c.folder) {
		if err := errors.Join(os.MkdirAll(c.folder, 0o700), copyOwner(c.folder, c.database)); err != nil {
			return draft{}, err
		}
	}
	partialEnding := fmt.Sprintf("-%08x.partial", uint32(own))
	for name, path := range filesIn(c.folder) {
		if strings.HasPrefix(name, c.prefix) && strings.Contains(name, partialEnding) {
			_ = os.Remove(path) // a kill has left it, and if it stays it expires
		}
	}
	stem := filepath.Join(c.folder, c.prefix+now.UTC().Format(stampLayout))
	d := draft{partial: stem + partialEnding, stem: stem, ending: ending}
	if err := write(d.partial); err != nil {
		d.discard()
		return draft{}, err
	}
	return d, nil
}

// keep gives the copy its proper name, and returns its path.
func (d draft) keep() (string, error) {
	sum, err := checksum(filepath.Base(d.stem), d.partial)
	if err != nil {
		return "", err
	}
	path := d.stem + "-" + sum + d.ending
	return path, os.Rename(d.partial, path)
}

// discard does nothing after keep.
func (d draft) discard() { _ = os.Remove(d.partial) }
