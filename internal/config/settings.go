package config

import (
	"cmp"
	"slices"
	"strings"
)

// Settings are the values as they were given, in the environment or the .env file.
type Settings struct {
	// Unreadable says why the file could not be read. Then the environment stands alone.
	Unreadable error

	environment Source
	path        string
	file        map[string]string
}

// Load reads the .env file at path, which need not exist.
func Load(environment Source, path string) Settings {
	file, err := readDotenv(path)
	return Settings{Unreadable: err, environment: environment, path: path, file: file}
}

// Get is a [Source] that asks the environment first, and then the file.
func (s Settings) Get(name string) string {
	return cmp.Or(strings.TrimSpace(s.environment(name)), s.file[name])
}

// Describe says in a line where each setting comes from. It gives no value.
func (s Settings) Describe() string {
	origins := []string{"from the environment", "from " + s.path, "not set"}
	names := make([][]string, len(origins))
	// Parse asks for every setting once, so it is the list of them.
	_, _ = Parse(func(name string) string {
		origin := slices.IndexFunc([]string{strings.TrimSpace(s.environment(name)), s.file[name], "the default"}, func(v string) bool { return v != "" })
		names[origin] = append(names[origin], name)
		return ""
	})
	var parts []string
	for i, origin := range origins {
		if len(names[i]) > 0 {
			parts = append(parts, origin+": "+strings.Join(names[i], ", "))
		}
	}
	return strings.Join(parts, "; ")
}
