package config

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Any text can name a file. So if a DATABASE_URL that is no path were taken for one,
// the bot would start an empty database under that name, and log the password in it.
var (
	postgresURL = regexp.MustCompile(`^postgres(ql)?://`)
	// address matches what no release has taken for a path.
	address = regexp.MustCompile(
		`(?i)://|^(file|sqlite3?|postgres|postgresql):|^:memory:|^[^/\\]{2,}:.*@|\b(host|password|dbname)=`)
	// placeholder matches ${NAME}, $NAME, $(command), %NAME%, {{name}}, <name>, [name] and a comment.
	placeholder = regexp.MustCompile("[<>{}`]|^[$#]|\\$\\(|%[A-Za-z_]\\w+%|^\\[.*\\]$")
	// settingsList matches Server=db;Pwd=secret, db:5432/recess and recess.db?mode=rw.
	settingsList = regexp.MustCompile(`[=;:]`)
	// fromFolder matches a start that only a path has: /, ./, ../, or one of Windows' such as C:\.
	fromFolder = regexp.MustCompile(`^(\.{0,2}|[A-Za-z]:)[/\\]`)
	// schemeless matches a URL with a user that has lost its scheme, such as //me:secret@db/recess.
	schemeless = regexp.MustCompile(`^//[^/]*@`)
	// sqliteName matches the usual endings of a SQLite file's name.
	sqliteName = regexp.MustCompile(`(?i)\.(db|sqlite)3?$`)
	// botToken matches a token of Discord's.
	botToken = regexp.MustCompile(`^[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}$`)
)

// isPath reports whether value may have been meant as a file's path.
func isPath(value string) bool {
	if address.MatchString(value) || schemeless.MatchString(value) || botToken.MatchString(value) {
		return false
	}
	if folder, name := filepath.Split(value); exists(folder) {
		value = "./" + name // a folder that exists was meant, however odd its name
	}
	if placeholder.MatchString(value) {
		return false
	}
	if fromFolder.MatchString(value) {
		_, value, _ = strings.Cut(value, "?") // a path can have any name, but no options after it
	}
	return !settingsList.MatchString(value)
}

// isSurelyDatabase reports whether value can hardly be anything but a database. A password or "undefined" is a
// valid path too, but no file has that name, and it does not end like a SQLite file's.
func isSurelyDatabase(value string) bool {
	return postgresURL.MatchString(value) || sqliteName.MatchString(value) || exists(value)
}

// isMisnamedFile reports whether value is no path, and yet names a file. Earlier releases made such
// files. Each holds its host's games, so it stays in use.
func isMisnamedFile(value string) bool {
	if isPath(value) || address.MatchString(value) {
		return false
	}
	info, err := os.Stat(value)
	return err == nil && info.Mode().IsRegular()
}

func (s Settings) databaseWarnings() []string {
	switch value := s.Get("DATABASE_URL"); {
	case isMisnamedFile(value):
		return []string{"DATABASE_URL does not look like a path, but a SQLite file has that name, and the games are kept in it; " +
			"to rename it, stop the bot, run recess backup games.db, and set DATABASE_URL=games.db"}
	case value != "" && isPath(value) && !isSurelyDatabase(value):
		return []string{"DATABASE_URL is no postgres:// URL, so it is taken as the name of a new SQLite file; " +
			"if you meant that, a name that ends in .db gets no warning"}
	}
	return nil
}

// Redacted returns a writer to w that leaves out the name of a misnamed SQLite file, which may hold a password.
// A database's path is otherwise printed freely. Each line must be given to the writer whole.
func (s Settings) Redacted(w io.Writer) io.Writer {
	name := s.Get("DATABASE_URL")
	if !isMisnamedFile(name) {
		return w
	}
	name = filepath.Clean(name) // as it stands in an absolute path
	asLogged := strconv.Quote(name)
	asLogged = asLogged[1 : len(asLogged)-1]
	return redactor{w, strings.NewReplacer(name, "[DATABASE_URL]", asLogged, "[DATABASE_URL]")}
}

type redactor struct {
	to       io.Writer
	replacer *strings.Replacer
}

func (r redactor) Write(text []byte) (int, error) {
	if _, err := io.WriteString(r.to, r.replacer.Replace(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
