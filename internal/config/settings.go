package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Settings are the values as they were given, in the environment or the .env file. They have not been checked.
type Settings struct {
	// Unreadable says why the .env file, or a file that a setting names, could not be read. If it is set, that
	// file's values are missing, and a default must not be taken in their place.
	Unreadable error

	path        string            // of the .env file
	environment map[string]string // values by name
	file        dotenv
	secrets     map[string]string // what was read through NAME_FILE, by NAME
}

// Load reads an environment, as [os.Environ] gives it, and the .env file at path, which need not exist.
func Load(environment []string, path string) Settings {
	s := Settings{path: path, environment: map[string]string{}, secrets: map[string]string{}}
	s.file, s.Unreadable = readDotenv(path)
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		s.environment[name] = environmentValue(name, strings.TrimSpace(value))
	}
	for _, name := range secretNames {
		if from := s.find(name); from.name == name+fileSuffix {
			var err error
			s.secrets[name], err = readSecret(name, from.value)
			s.Unreadable = errors.Join(s.Unreadable, err)
		}
	}
	return s
}

// An origin is the variable or the line from which a setting is taken. The zero origin means that it is unset.
type origin struct {
	name  string // one of the setting's spellings
	value string
	line  int // of the .env file, or 0 for the environment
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

// find looks for a setting in the environment first, and then in the file.
func (s Settings) find(setting string) origin {
	for _, name := range spellings(setting) {
		if value := s.environment[name]; value != "" {
			return origin{name: name, value: value}
		}
	}
	for _, name := range spellings(setting) {
		if l := s.file.last(name); l.value != "" {
			return origin{name: name, value: l.value, line: l.number}
		}
	}
	return origin{}
}

// environmentValue returns a variable's value without quotes or a trailing comment. `docker run --env-file` leaves
// both on the values that it reads from a .env file.
func environmentValue(name, value string) string {
	unquoted := unquote(value)
	// An earlier release took the quotes for part of a SQLite file's name. Such a file holds the host's games, so
	// it stays in use.
	if name == "DATABASE_URL" && exists(value) && !exists(unquoted) {
		return value
	}
	return unquoted
}

// quoted matches a value in double, single, curly or no quotes, and then an optional comment. It has one group for
// each of those four forms.
var quoted = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|[“‘]([^”’]*)[”’]|(.*?))(?:\s+#.*)?$`)

func unquote(value string) string {
	groups := quoted.FindStringSubmatch(value)
	if groups == nil {
		return value
	}
	return strings.TrimSpace(cmp.Or(groups[1:]...))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Get is a [Source] that asks the environment first, and then the file.
func (s Settings) Get(name string) string {
	if secret, inFile := s.secrets[name]; inFile {
		return secret
	}
	return s.find(name).value
}

// Describe says in one line where each setting comes from. It includes no value.
func (s Settings) Describe() string {
	var fromEnvironment, fromFile, unset []string
	for _, setting := range settingNames() {
		switch from := s.find(setting); {
		case from.line > 0:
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

// NoToken returns the error for a missing token. The first line says how to set one, and each further line gives a
// likely reason why the host's attempt was missed.
func (s Settings) NoToken() error {
	path, _ := filepath.Abs(s.path) // it fails only if the folder has gone, and then there is none to name
	advice := fmt.Sprintf("DISCORD_TOKEN is not set: put DISCORD_TOKEN=… in a file named %s in the folder %s, "+
		"or in the environment; %s. To play without Discord, run: recess try",
		filepath.Base(path), filepath.Dir(path), tokenAdvice)
	lines := slices.Concat([]string{advice}, s.Warnings(), misplacedFileWarnings(path))
	return errors.New(strings.Join(lines, "\n"))
}
