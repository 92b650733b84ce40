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

// A line is one NAME=value of the .env file, or one variable of the environment.
type line struct {
	number  int // from 1, or 0 in the environment
	name    string
	written string // the value, with any quotes and comment
	value   string // without them
}

// dotenv has the lines of a .env file that give a value, in order.
type dotenv []line

// last returns the line that counts for a name, or a zero line if there is none.
func (d dotenv) last(name string) line {
	for _, l := range slices.Backward(d) {
		if strings.EqualFold(l.name, name) {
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
var assignment = regexp.MustCompile(`^(?i:export\s+|set\s+|\$env:)?([A-Za-z_][\w.]*)[\s\pZ\p{Cf}]*[=:](.*)$`)

// parseDotenv reads the text of a .env file. Its errors name a line and quote nothing, since the file holds the token.
func parseDotenv(text string) (dotenv, error) {
	var lines dotenv
	for number, content := range contentLines(text) {
		groups := assignment.FindStringSubmatch(content)
		if groups == nil {
			return nil, fmt.Errorf("line %d is not of the form NAME=value, as in DISCORD_TOKEN=…", number)
		}
		written := trim(groups[2])
		value, wellQuoted := unquote(written)
		if !wellQuoted {
			return nil, fmt.Errorf("line %d has a quote that is not closed, or text after it", number)
		}
		lines = append(lines, line{number: number, name: groups[1], written: written, value: value})
	}
	return lines, nil
}

var (
	comment     = regexp.MustCompile(`(^|[\s\pZ])#.*`)
	curlyQuoted = regexp.MustCompile(`^(?:[“”](.*?)[“”"]|[‘’](.*?)[‘’'])([\s\pZ]+#.*)?$`)
	// godotenv would expand the $5 in a password and the \n in a Windows path, so it is shown neither sign.
	// No text that reaches it has a zero byte of its own.
	hideSigns = strings.NewReplacer(`\`, "\x00b", `$`, "\x00d")
	showSigns = strings.NewReplacer("\x00b", `\`, "\x00d", `$`)
)

func isQuoted(written string) bool { return strings.IndexAny(written, `"'“”‘’`) == 0 }

// unquote returns a value without the quotes round it and the comment after it. It alters nothing in between.
// If a quote is not closed, it returns the text as it is, and false.
func unquote(written string) (value string, wellQuoted bool) {
	if !isQuoted(written) {
		return trim(comment.ReplaceAllString(written, "")), true
	}
	straight := curlyQuoted.ReplaceAllString(written, `"$1$2"`)
	parsed, err := godotenv.Unmarshal("VALUE=" + hideSigns.Replace(straight))
	if err != nil || len(parsed) != 1 {
		return written, false
	}
	return trim(showSigns.Replace(parsed["VALUE"])), true
}
