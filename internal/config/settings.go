package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Settings are the values as they were given, in the environment or the .env file. They have not been checked.
type Settings struct {
	// Unreadable says why a file or a value could not be read, or was not found. If it is set,
	// some values are missing, and a default must not be taken in their place.
	Unreadable error

	path        string          // of the .env file
	environment map[string]line // by name
	file        dotenv
	values      map[string]string // by setting
}

// Load reads an environment, as [os.Environ] gives it, and the .env file at path, which need not exist.
func Load(environment []string, path string) Settings {
	s := Settings{path: path, environment: map[string]line{}, values: map[string]string{}}
	s.file, s.Unreadable = readDotenv(path)
	for _, entry := range environment {
		name, written, _ := strings.Cut(entry, "=")
		// `docker run --env-file` leaves the quotes and comments on the values that it passes.
		value, _ := unquote(trim(written))
		s.environment[name] = line{name: name, written: trim(written), value: value}
	}
	for _, setting := range settingNames() {
		value, err := s.find(setting).read(setting)
		s.values[setting], s.Unreadable = value, errors.Join(s.Unreadable, err)
	}
	if s.Unreadable == nil {
		s.Unreadable = s.requireNoStrayURL()
	}
	return s
}

// unsureComment matches a # that could as well be part of a path or a password as start a comment.
var unsureComment = regexp.MustCompile(`^[^#]*[\s\pZ]#[^\s\pZ]`)

// read returns the value that l gives a setting. A path that exists is taken just as it is written.
func (l line) read(setting string) (string, error) {
	namesFile := strings.EqualFold(l.name, setting+fileSuffix)
	value := l.value
	switch isPath := namesFile || setting == "DATABASE_URL" || setting == "BACKUP_DIR"; {
	case !isPath:
	case exists(l.written):
		value = l.written
	case !isQuoted(l.written) && unsureComment.MatchString(l.written):
		return "", fmt.Errorf("%s has a # that may or may not start a comment; "+
			"put the value in quotes, or put a space after the # of a comment", l.name)
	}
	if namesFile {
		return readSecret(setting, value)
	}
	return value, nil
}

// settingNames returns the name of everything that Recess reads.
func settingNames() (names []string) {
	for _, setting := range definitions {
		names = append(names, setting.name)
	}
	return append(names, proxyNames...)
}

// spellings returns the names under which a setting can be given. In one place, the first that is set counts.
func spellings(setting string) []string {
	switch {
	case slices.Contains(secretNames, setting):
		return []string{setting, setting + fileSuffix}
	case slices.Contains(proxyNames, setting):
		return []string{setting, strings.ToLower(setting)}
	}
	return []string{setting}
}

// find returns the line from which a setting is taken: in the environment, or else in the file.
// It returns a zero line if the setting is unset.
func (s Settings) find(setting string) line {
	for _, name := range spellings(setting) {
		if l := s.environment[name]; l.value != "" {
			return l
		}
	}
	for _, name := range spellings(setting) {
		if l := s.file.last(name); l.value != "" {
			return l
		}
	}
	return line{}
}

// Get is a [Source] that asks the environment first, and then the file.
func (s Settings) Get(name string) string { return s.values[name] }

// Describe says in one line where each setting comes from. It includes no value.
func (s Settings) Describe() string {
	var fromEnvironment, fromFile, unset []string
	for _, setting := range settingNames() {
		switch from := s.find(setting); {
		case from.number > 0:
			fromFile = append(fromFile, from.name)
		case from.name != "":
			fromEnvironment = append(fromEnvironment, from.name)
		case !slices.Contains(proxyNames, setting):
			unset = append(unset, setting)
		}
	}

	var parts []string
	addPart := func(origin string, names []string) {
		if len(names) > 0 {
			parts = append(parts, origin+": "+strings.Join(names, ", "))
		}
	}
	addPart("from the environment", fromEnvironment)
	addPart("from "+s.path, fromFile)
	addPart("not set", unset)
	return strings.Join(parts, "; ")
}

// NoToken returns the error for a missing token. The first line says how to set one, and any further line is a
// warning, which may show why the host's attempt was missed.
func (s Settings) NoToken() error {
	path, _ := filepath.Abs(s.path) // it fails only if the folder has gone, and then there is none to name
	advice := fmt.Sprintf("DISCORD_TOKEN is not set: put DISCORD_TOKEN=… in a file named %s in the folder %s, "+
		"or in the environment; %s. To play without Discord, run: recess try",
		filepath.Base(path), filepath.Dir(path), tokenAdvice)
	return errors.New(strings.Join(append([]string{advice}, s.Warnings()...), "\n"))
}
