package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxTypos is how many letters a name may differ by, and still be taken for a misspelt setting.
const maxTypos = 2

// aliases lists what other programs call some of the settings.
var aliases = map[string][]string{
	"DISCORD_TOKEN":    {"TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"},
	"DISCORD_GUILD_ID": {"GUILD_ID"},
	"DAILY_TIMEZONE":   {"TIMEZONE"},
}

// Warnings returns a line for each given name that is not a setting, but resembles a setting that is unset.
func (s Settings) Warnings() []string {
	given := slices.Collect(maps.Keys(s.environment))
	given = slices.AppendSeq(given, maps.Keys(s.file))
	slices.Sort(given)

	var warnings []string
	for _, name := range slices.Compact(given) {
		if isSetting(name) {
			continue
		}
		for _, setting := range definitions {
			if s.Get(setting.name) == "" && resembles(name, setting.name) {
				warning := fmt.Sprintf("%s is not a setting, and is ignored; did you mean %s?", name, setting.name)
				warnings = append(warnings, warning)
				break
			}
		}
	}
	return warnings
}

func isSetting(name string) bool {
	return slices.ContainsFunc(definitions, func(setting definition) bool { return setting.name == name })
}

// resembles reports whether someone who wrote name may have meant setting.
func resembles(name, setting string) bool {
	name = strings.ToUpper(name)
	return slices.Contains(aliases[setting], name) || withinEdits(name, setting, maxTypos)
}

// withinEdits reports whether a can be turned into b by adding, dropping or changing at most edits letters.
func withinEdits(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= edits
	}
	if edits == 0 {
		return false
	}
	return withinEdits(a[1:], b, edits-1) || // drop a letter
		withinEdits(a, b[1:], edits-1) || // add one
		withinEdits(a[1:], b[1:], edits-1) // change one
}

// dotenvLike matches the names that editors and file managers give a file that was meant to be .env, such as
// .env.txt.
var dotenvLike = regexp.MustCompile(`(?i)^(.*\.|_)?env(\..*|\s*)$`)

// misplacedFileWarnings returns a line for each file that holds a token, and was probably meant to be the .env file
// at path. It searches the folder of path, the folder above, and the program's folder.
func misplacedFileWarnings(path string) []string {
	folders := []string{filepath.Dir(path), filepath.Dir(filepath.Dir(path))}
	if program, err := os.Executable(); err == nil {
		folders = append(folders, filepath.Dir(program))
	}

	var warnings []string
	for i, folder := range folders {
		if slices.Contains(folders[:i], folder) {
			continue
		}
		entries, _ := os.ReadDir(folder) // a folder that cannot be read is skipped
		for _, entry := range entries {
			candidate := filepath.Join(folder, entry.Name())
			if candidate == path || !entry.Type().IsRegular() || !dotenvLike.MatchString(entry.Name()) {
				continue
			}
			values, _ := readDotenv(candidate) // so is a file
			if values["DISCORD_TOKEN"] != "" {
				warning := fmt.Sprintf("%s has a token, but is not read; rename it to %s", candidate, path)
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}
