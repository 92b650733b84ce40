package config

import (
	"errors"
	"fmt"
	"strings"
)

// secretNames are the settings that can come from a file of their own, as Docker's and systemd's secrets do.
// The file's path is then given under the setting's name with fileSuffix after it.
var secretNames = []string{"DISCORD_TOKEN", "DATABASE_URL"}

const fileSuffix = "_FILE"

// readSecret returns the value of a setting from the file at path.
// Its error leaves out the path, which may be the secret itself under the wrong name.
func readSecret(setting, path string) (value string, err error) {
	text, err := readText(path)
	if err == nil {
		value, err = onlyValue(setting, text)
	}
	if err != nil {
		return "", fmt.Errorf("%s must be the path of a text file that holds the value of %s: %w",
			setting+fileSuffix, setting, err)
	}
	return value, nil
}

// onlyValue returns the one value in text. It may be written alone, or as it would be in a .env file.
func onlyValue(setting, text string) (string, error) {
	var values []string
	for _, content := range contentLines(text) {
		if groups := assignment.FindStringSubmatch(content); groups != nil && strings.EqualFold(groups[1], setting) {
			content = trim(groups[2])
		}
		value, _ := unquote(content)
		values = append(values, value)
	}
	switch {
	case len(values) > 1:
		return "", errors.New("it has more than one line")
	case len(values) == 0 || values[0] == "":
		return "", errors.New("it is empty")
	}
	return values[0], nil
}
