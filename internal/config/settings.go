package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Settings are the values as they were given, in the environment or the .env file.
type Settings struct {
	// Unreadable says why the file could not be read. Then the environment stands alone.
	Unreadable error

	path              string
	environment, file map[string]string
}

// Load reads an environment, as [os.Environ] gives it, and the .env file at path, which need not exist.
func Load(environment []string, path string) Settings {
	s := Settings{path: path, environment: map[string]string{}}
	s.file, s.Unreadable = readDotenv(path)
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		s.environment[name] = bare(name, strings.TrimSpace(value))
	}
	return s
}

var dressed = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|[“‘]([^”’]*)[”’]|(.*?))(?:\s+#.*)?$`)

// bare takes off the quotes and the comment that `docker run --env-file` leaves on a value.
// An earlier release took them for part of a database's name, and such a file stays in use.
func bare(name, value string) string {
	parts := dressed.FindStringSubmatch(value)
	if parts == nil {
		return value
	}
	inner := strings.TrimSpace(cmp.Or(parts[1:]...))
	if name == "DATABASE_URL" && exists(value) && !exists(inner) {
		return value
	}
	return inner
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Get is a [Source] that asks the environment first, and then the file.
func (s Settings) Get(name string) string { return cmp.Or(s.environment[name], s.file[name]) }

// names lists the settings. Parse asks for each of them once.
func names() (all []string) {
	_, _ = Parse(func(name string) string {
		all = append(all, name)
		return ""
	})
	return all
}

// Describe says in a line where each setting comes from. It gives no value.
func (s Settings) Describe() string {
	origins := []string{"from the environment", "from " + s.path, "not set"}
	from := make([][]string, len(origins))
	for _, name := range names() {
		origin := slices.IndexFunc([]string{s.environment[name], s.file[name], "the default"}, func(v string) bool { return v != "" })
		from[origin] = append(from[origin], name)
	}
	var parts []string
	for i, origin := range origins {
		if len(from[i]) > 0 {
			parts = append(parts, origin+": "+strings.Join(from[i], ", "))
		}
	}
	return strings.Join(parts, "; ")
}

// Doubts has a line for each name that is no setting, but is close to one that is not set.
func (s Settings) Doubts() (doubts []string) {
	known := names()
	given := slices.Concat(slices.Collect(maps.Keys(s.environment)), slices.Collect(maps.Keys(s.file)))
	slices.Sort(given)
	for _, name := range slices.Compact(given) {
		i := slices.IndexFunc(known, func(setting string) bool { return s.Get(setting) == "" && resembles(name, setting) })
		if i >= 0 && !slices.Contains(known, name) {
			doubts = append(doubts, fmt.Sprintf("%s is not a setting, and is ignored; did you mean %s?", name, known[i]))
		}
	}
	return doubts
}

// NoToken returns the error for a missing token, with the likeliest reasons for it.
func (s Settings) NoToken() error {
	path, _ := filepath.Abs(s.path) // it fails only if the folder has gone, and then there is none to name
	cure := fmt.Sprintf("DISCORD_TOKEN is not set: put DISCORD_TOKEN=… in a file named %s in the folder %s, or in the environment; %s. "+
		"To play without Discord, run: recess try", filepath.Base(path), filepath.Dir(path), tokenCure)
	return errors.New(strings.Join(slices.Concat([]string{cure}, s.Doubts(), strayFiles(path)), "\n"))
}
