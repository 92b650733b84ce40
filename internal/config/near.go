package config

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// otherNames are what other programs call some of the settings.
var otherNames = map[string][]string{
	"DISCORD_TOKEN":    {"TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"},
	"DISCORD_GUILD_ID": {"GUILD_ID"},
	"DAILY_TIMEZONE":   {"TIMEZONE"},
}

// resembles reports whether someone who wrote name may have meant setting.
func resembles(name, setting string) bool {
	const slips = 2
	name = strings.ToUpper(name)
	return slices.Contains(otherNames[setting], name) || withinEdits(name, setting, slips)
}

// withinEdits reports whether adding, dropping or changing so many letters turns a into b.
func withinEdits(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= edits
	}
	return edits > 0 && (withinEdits(a[1:], b, edits-1) || withinEdits(a, b[1:], edits-1) || withinEdits(a[1:], b[1:], edits-1))
}

// envLike matches what editors and file managers make of the name .env.
var envLike = regexp.MustCompile(`(?i)^(.*\.|_)?env(\..*|\s*)$`)

// strayFiles has a line for each file that holds a token, and was probably meant to
// be the one at path: in its folder, the folder above, or that of the program.
func strayFiles(path string) (found []string) {
	folders := []string{filepath.Dir(path), filepath.Dir(filepath.Dir(path))}
	if program, err := os.Executable(); err == nil {
		folders = append(folders, filepath.Dir(program))
	}
	for i, folder := range folders {
		entries, _ := os.ReadDir(folder) // one that cannot be read has nothing to offer
		for _, entry := range entries {
			stray := filepath.Join(folder, entry.Name())
			if slices.Index(folders, folder) < i || stray == path || !entry.Type().IsRegular() || !envLike.MatchString(entry.Name()) {
				continue
			}
			if settings, _ := readDotenv(stray); settings["DISCORD_TOKEN"] != "" {
				found = append(found, fmt.Sprintf("%s has a token, but is not read; rename it to %s", stray, path))
			}
		}
	}
	return found
}
