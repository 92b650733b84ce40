package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"recess/internal/zones"
)

// maxTypos is how many letters a name may differ by, and still be taken for a misspelt setting.
const maxTypos = 2

// aliases lists what other programs call some of the settings.
var aliases = map[string][]string{
	"DISCORD_TOKEN":    {"TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"},
	"DISCORD_GUILD_ID": {"GUILD_ID"},
	"DAILY_TIMEZONE":   {"TIMEZONE"},
}

// Warnings returns a line for each thing that was given and will not do what its writer may expect.
func (s Settings) Warnings() []string {
	return slices.Concat(s.unreadLines(), s.unreadVariables(), s.proxyWarnings(), s.databaseWarnings(), s.zoneWarnings())
}

// unreadLines names every line of the .env file that has no effect.
func (s Settings) unreadLines() (warnings []string) {
	for _, l := range s.file {
		if why := s.whyUnread(l); why != "" {
			warnings = append(warnings, fmt.Sprintf("%s, line %d: %s %s", s.path, l.number, printable(l.written), why))
		}
	}
	return warnings
}

// whyUnread completes a sentence that starts with l's name. It is empty if the setting is as l says.
func (s Settings) whyUnread(l line) string {
	setting, known := settingOf(l.name)
	if !known {
		return notASetting(s.meantBy(l.name, l.value))
	}
	from, last := s.find(setting), s.file.last(l.name)
	switch {
	case l.value == "" || l.value == from.value:
		return ""
	case from.line > 0:
		return fmt.Sprintf("is ignored, since line %d sets %s", from.line, from.name)
	case from.name != "":
		return "is ignored, since the environment sets " + from.name
	}
	return fmt.Sprintf("is ignored, since line %d empties it", last.number)
}

// variableName matches a name as people write one. A token or a password that has strayed onto
// a line of its own can be read as a name too, but it has dots, or mixed cases, or is long.
var variableName = regexp.MustCompile(
	`^([A-Z\d_]{1,30}|[a-z\d_]{1,30}|[A-Za-z_]{1,20}|[A-Z]+(_[A-Z\d]+)+|[A-Z][a-z]+(_[A-Z][a-z]+\d?)+)$`)

func printable(name string) string {
	if variableName.MatchString(name) {
		return name
	}
	return "the name there"
}

// unreadVariables names the environment's variables that were probably meant for Recess, and have no effect.
// The others are not named, since an environment is full of other programs' variables.
func (s Settings) unreadVariables() (warnings []string) {
	for _, name := range slices.Sorted(maps.Keys(s.environment)) {
		value := s.environment[name]
		if setting, known := settingOf(name); known {
			if from := s.find(setting); value != "" && value != from.value {
				warnings = append(warnings, fmt.Sprintf("%s is ignored, since the environment sets %s", name, from.name))
			}
		} else if meant := s.meantBy(name, value); meant != "" && s.file.last(name).number == 0 {
			warnings = append(warnings, name+" "+notASetting(meant))
		}
	}
	return warnings
}

func notASetting(meant string) string {
	if meant == "" {
		return "is not a setting, and is ignored"
	}
	return "is not a setting, and is ignored; did you mean " + meant + "?"
}

// settingOf returns the setting of which name is a spelling.
func settingOf(name string) (setting string, known bool) {
	for _, setting := range settingNames() {
		if slices.Contains(spellings(setting), name) {
			return setting, true
		}
	}
	return "", false
}

// meantBy returns the unset setting that an unknown name and its value suggest, or else nothing.
func (s Settings) meantBy(name, value string) string {
	if postgresURL.MatchString(value) && s.find("DATABASE_URL").name == "" {
		return "DATABASE_URL"
	}
	for _, setting := range definitions {
		for _, spelling := range spellings(setting.name) {
			if s.find(setting.name).name == "" && resembles(name, spelling) {
				return spelling
			}
		}
	}
	return ""
}

// zoneWarnings says which zone was taken for a DAILY_TIMEZONE that /settings would have asked about.
func (s Settings) zoneWarnings() []string {
	value := s.Get("DAILY_TIMEZONE")
	if _, err := zones.Load(value); err == nil { // it is unset, or a whole name
		return nil
	}
	taken, err := zones.Parse(value)
	if err != nil {
		return nil
	}
	if sure, _ := (zones.Search{Now: time.Now()}).Find(value); sure != nil {
		return nil
	}
	return []string{fmt.Sprintf("DAILY_TIMEZONE could mean another place, and is taken as %s; give the zone's whole name", taken)}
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
			lines, _ := readDotenv(candidate) // so is a file
			if lines.last("DISCORD_TOKEN").value != "" {
				warning := fmt.Sprintf("%s has a token, but is not read; rename it to %s", candidate, path)
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}
