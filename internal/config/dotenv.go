package config

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
)

// A line is one NAME=value of the .env file.
type line struct {
	number  int    // from 1
	written string // the name, in the case that it has in the file
	name    string // in upper case
	value   string
}

// dotenv has the lines of a .env file that give a value, in order.
type dotenv []line

// last returns the line that counts for a name, or a zero line if there is none.
func (d dotenv) last(name string) line {
	for _, l := range slices.Backward(d) {
		if l.name == name {
			return l
		}
	}
	return line{}
}

// readDotenv reads the .env file at path. A missing file has no lines, and is no error.
func readDotenv(path string) (dotenv, error) {
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var lines dotenv
	if err == nil {
		lines, err = parseDotenv(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return lines, nil
}

// assignment matches NAME=value or NAME: value, after an optional export, set or $env:.
var assignment = regexp.MustCompile(`^(?i:export\s+|set\s+|\$env:)?([A-Za-z_][\w.]*)\s*[=:]\s*(.*)$`)

// parseDotenv reads the text of a .env file.
//
// It gives godotenv one line at a time, so that an error can name the line. godotenv's own errors are never passed
// on, because they quote the file, including the token.
func parseDotenv(text string) (dotenv, error) {
	var lines dotenv
	for number, content := range contentLines(text) {
		groups := assignment.FindStringSubmatch(content)
		if groups == nil {
			return nil, fmt.Errorf("line %d is not of the form NAME=value, as in DISCORD_TOKEN=…", number)
		}
		name := strings.ToUpper(groups[1])
		parsed, err := godotenv.Unmarshal(name + "=" + escapeValue(groups[2]))
		if err != nil || len(parsed) != 1 {
			return nil, fmt.Errorf("line %d has a quote that is not closed, or text after it", number)
		}
		lines = append(lines, line{number: number, written: groups[1], name: name, value: parsed[name]})
	}
	return lines, nil
}

// escapeValue rewrites a value so that godotenv takes it literally. Otherwise godotenv would expand the $5 in a
// password and the \n in a Windows path, and would take a comment after an empty value for the value.
func escapeValue(value string) string {
	switch {
	case value == "" || value[0] == '#':
		return "''"
	case value[0] == '\'':
		return value // godotenv expands nothing between single quotes
	case value[0] == '"' && !strings.Contains(value, "'"):
		return strings.Replace(value, `"`, "'", 2)
	case value[0] == '"':
		return strings.NewReplacer(`\`, `\\`, "$", `\$`).Replace(value)
	}
	value, _, _ = strings.Cut(value, " #")
	return strings.ReplaceAll(value, "$", `\$`)
}
