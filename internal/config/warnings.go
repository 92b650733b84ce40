package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Warnings returns a line for each thing that was given and will not do what its writer may expect.
func (s Settings) Warnings() []string {
	return slices.Concat(s.unreadLines(), s.unreadFiles(), s.proxyWarnings())
}

// unreadLines names every line of the .env file that has no effect.
func (s Settings) unreadLines() (warnings []string) {
	for _, l := range s.file {
		if why := s.whyUnread(l); why != "" {
			warnings = append(warnings, fmt.Sprintf("%s, line %d: %s %s", s.path, l.number, printable(l.name), why))
		}
	}
	return warnings
}

// unreadFiles names each NAME_FILE in the environment that gives way to its NAME.
func (s Settings) unreadFiles() (warnings []string) {
	for _, name := range secretNames {
		if s.environment[name].value != "" && s.environment[name+fileSuffix].value != "" {
			warnings = append(warnings, name+fileSuffix+" is ignored, since the environment sets "+name)
		}
	}
	return warnings
}

// whyUnread completes a sentence that starts with l's name. It is empty if the setting is as l says.
func (s Settings) whyUnread(l line) string {
	setting, known := settingOf(strings.ToUpper(l.name))
	if !known {
		return "is not a setting, and is ignored"
	}
	from, last := s.find(setting), s.file.last(l.name)
	switch {
	case l.value == "" || l.value == from.value:
		return ""
	case from.number > 0:
		return fmt.Sprintf("is ignored, since line %d sets %s", from.number, from.name)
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

// settingOf returns the setting of which name is a spelling.
func settingOf(name string) (setting string, known bool) {
	for _, setting := range settingNames() {
		if slices.Contains(spellings(setting), name) {
			return setting, true
		}
	}
	return "", false
}
