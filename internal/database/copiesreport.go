package database

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const folderAdvice = "this user must be able to write to the folder of the copies, which BACKUP_DIR can move, " +
	"and its disk must have room for eight"

// List returns the copies that could be restored, the newest first. Call it only while this process has no database open.
func (c Copies) List(now time.Time) []Copy {
	return slices.DeleteFunc(c.list(identityOf(c.database), now), func(c Copy) bool { return !c.whole })
}

// requireNotLost refuses a database file that is missing or empty, though it has copies.
func (c Copies) requireNotLost() error {
	if sizeOf(c.database) > 0 {
		return nil
	}
	list := c.List(time.Now())
	if len(list) == 0 {
		return nil
	}
	newest := cmp.Or(newestGood(list), list[0]).Path
	return fmt.Errorf("%s is missing or empty, but it has copies. To start afresh, move them out of %s; "+
		"if they are another bot's, give this one a BACKUP_DIR of its own. To get the games back, run: recess restore %s",
		c.database, filepath.Dir(newest), Quote(newest))
}

// Quote returns a path as it would be typed in a shell. %q would double the backslashes of a Windows path.
func Quote(path string) string {
	if strings.ContainsAny(path, " '&()#;") {
		return `"` + path + `"`
	}
	return path
}

// Inspect says in a line what copies there are. It fails if no copy could be written, or if the newest is overdue.
// It changes nothing, and works while the bot runs.
func (c Copies) Inspect(now time.Time) (string, error) {
	if err := tryWriting(c.folder, sizeOf(c.database)); err != nil {
		return "", fmt.Errorf("%w; %s", err, folderAdvice)
	}
	var good, damaged []Copy
	for _, found := range c.List(now) {
		if found.isGood() {
			good = append(good, found)
		} else if found.IsDamaged() {
			damaged = append(damaged, found)
		}
	}
	line := fmt.Sprintf("no daily copy yet in %s; the bot makes one as it starts", c.folder)
	if len(good) > 0 {
		line = fmt.Sprintf("%d in %s, the newest from %s UTC", len(good), c.folder, good[0].Made.UTC().Format(time.DateTime))
	}
	for _, found := range damaged {
		line += "; " + found.Path + " is damaged, and does not count"
	}
	if len(good) > 0 && now.Sub(good[0].Made) > 2*copyInterval {
		return line, errors.New("the newest is over two days old; start the bot or, if it runs, see its log for why")
	}
	return line, nil
}

// tryWriting checks that a file of some size could be written into a folder.
// If the folder has yet to be made, it tries the nearest one above it that exists.
func tryWriting(folder string, size int64) error {
	trial, err := os.CreateTemp(folder, ".recess-check-")
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		return tryWriting(parent, size)
	}
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()), requireRoom(folder, size))
}
