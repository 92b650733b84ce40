package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxDotenvBytes = 64 << 10

// readDotenv returns the values in the .env file at path, by name. A missing file has no values, and is no error.
func readDotenv(path string) (map[string]string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, maxDotenvBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxDotenvBytes {
		return nil, fmt.Errorf("%s is over %d KiB, so it is not a file of settings", path, maxDotenvBytes>>10)
	}
	values, err := parseDotenv(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return values, nil
}

// normalizer undoes what editors, word processors and chat windows do to pasted text.
var normalizer = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", // line endings
	"“", `"`, "”", `"`, "‘", "'", "’", "'", // curly quotes
	"\u00a0", " ", "\u3000", " ", // unusual spaces
	"\u200b", "", "\u2060", "", "\ufeff", "", "\x1a", "", // invisible characters
)

// assignment matches NAME=value or NAME: value, after an optional export, set or $env:.
var assignment = regexp.MustCompile(`^(?i:export\s+|set\s+|\$env:)?([A-Za-z_][\w.]*)\s*[=:]\s*(.*)$`)

// parseDotenv returns the values in the contents of a .env file, by name.
//
// It gives godotenv one line at a time, so that an error can name the line. godotenv's own errors are never passed
// on, because they quote the file, including the token.
func parseDotenv(raw []byte) (map[string]string, error) {
	text, err := decodeText(raw)
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for i, line := range strings.Split(normalizer.Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		groups := assignment.FindStringSubmatch(line)
		if groups == nil {
			return nil, fmt.Errorf("line %d is not of the form NAME=value, as in DISCORD_TOKEN=…", i+1)
		}
		name := strings.ToUpper(groups[1])
		parsed, err := godotenv.Unmarshal(name + "=" + escapeValue(groups[2]))
		if err != nil || len(parsed) != 1 {
			return nil, fmt.Errorf("line %d has a quote that is not closed, or text after it", i+1)
		}
		maps.Copy(values, parsed)
	}
	return values, nil
}

var errEncoding = errors.New("it looks like UTF-16 with no byte order mark; save it as UTF-8")

// decodeText reads raw as UTF-8, or as UTF-16 if a byte order mark says so. UTF-16 without the mark is refused. It
// is recognised by the zero byte in each of its ASCII characters.
func decodeText(raw []byte) (string, error) {
	decoder := unicode.BOMOverride(unicode.UTF8.NewDecoder())
	text, _, err := transform.Bytes(decoder, raw)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", errEncoding
	}
	return string(text), nil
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
