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
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxDotenv = 64 << 10

func readDotenv(path string) (map[string]string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, maxDotenv+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxDotenv {
		return nil, fmt.Errorf("%s is over %d KiB, so it is not a file of settings", path, maxDotenv>>10)
	}
	settings, err := parseDotenv(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

var (
	// What word processors, chat windows and other systems do to pasted text.
	straighten = strings.NewReplacer("\r\n", "\n", "\r", "\n", "“", `"`, "”", `"`, "‘", "'", "’", "'",
		"\u00a0", " ", "\u3000", " ", "\u200b", "", "\u2060", "", "\ufeff", "", "\x1a", "")
	assignment = regexp.MustCompile(`^(?i:export\s+|set\s+|\$env:)?([A-Za-z_][\w.]*)\s*[=:]\s*(.*)$`)
)

// parseDotenv gives godotenv one line at a time, so that an error can name the
// line. Its own errors quote the file, token and all, and are never passed on.
func parseDotenv(raw []byte) (map[string]string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(guessEncoding(raw).NewDecoder()), raw)
	if err != nil {
		return nil, errors.New("save it as UTF-8")
	}
	settings := map[string]string{}
	for i, line := range strings.Split(straighten.Replace(string(text)), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parts := assignment.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf("line %d is not of the form NAME=value, as in DISCORD_TOKEN=…", i+1)
		}
		setting, err := godotenv.Unmarshal(strings.ToUpper(parts[1]) + "=" + literal(parts[2]))
		if err != nil || len(setting) != 1 {
			return nil, fmt.Errorf("line %d has a quote that is not closed, or text after it", i+1)
		}
		maps.Copy(settings, setting)
	}
	return settings, nil
}

// guessEncoding recognises UTF-16 with no byte order mark, by the zero bytes of its ASCII.
func guessEncoding(raw []byte) encoding.Encoding {
	switch zero := bytes.IndexByte(raw, 0); {
	case zero < 0:
		return unicode.UTF8
	case zero%2 == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
}

// literal rewrites a value so that godotenv takes it as it stands. Left alone,
// it would expand the $5 of a password and the \n of a Windows path, and read
// a lone comment as the value.
func literal(value string) string {
	switch {
	case value == "" || value[0] == '#':
		return "''"
	case value[0] == '\'':
		return value
	case value[0] == '"' && !strings.Contains(value, "'"):
		return strings.Replace(value, `"`, "'", 2)
	case value[0] == '"':
		return strings.NewReplacer(`\`, `\\`, "$", `\$`).Replace(value)
	}
	value, _, _ = strings.Cut(value, " #")
	return strings.ReplaceAll(value, "$", `\$`)
}
