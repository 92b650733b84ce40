package database

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const suspectAdvice = "cannot be read or is not as Recess wrote it, so it is neither counted nor ever removed"

// Inspect says in a line what the folder holds. It fails if a copy could not be written there, or
// if the newest is overdue. It changes nothing, and works while a Schedule runs.
func (f Folder) Inspect(ctx context.Context, now time.Time) (string, error) {
	path, err := filepath.Abs(f.path)
	if err != nil {
		return "", err
	}
	if err := tryWriting(path); err != nil {
		return "", fmt.Errorf("%w; %s", err, advice)
	}
	found, err := f.read(ctx)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	backups := found.asOf(now)
	newest := newestOf(backups)
	line := fmt.Sprintf("none yet in %s; the bot makes one as it starts", path)
	if len(backups) > 0 {
		line = fmt.Sprintf("%d in %s, the newest from %s UTC", len(backups), path, newest.Format(time.DateTime))
	}
	if len(found.suspect) > 0 {
		line += fmt.Sprintf("; each of these %s: %s", suspectAdvice, strings.Join(found.suspect, ", "))
	}
	if len(backups) > 0 && now.Sub(newest) > 2*interval {
		return line, errors.New("the newest is over two days old; start the bot or, if it runs, see its log for why")
	}
	return line, nil
}

// Newest returns the path of the latest whole copy, or nothing if there is none or the folder cannot be read.
func (f Folder) Newest(ctx context.Context) string {
	found, err := f.read(ctx)
	if err != nil || len(found.backups) == 0 {
		return ""
	}
	return found.backups[len(found.backups)-1].path
}

// tryWriting writes a file into a folder, and removes it again.
// If the folder has yet to be made, it tries the nearest one above it that exists.
func tryWriting(folder string) error {
	trial, err := os.CreateTemp(folder, ".recess-check-")
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		return tryWriting(parent)
	}
	if err != nil {
		return err
	}
	_, err = trial.WriteString("a full disk may take an empty file")
	return errors.Join(err, trial.Close(), os.Remove(trial.Name()))
}
