package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"regexp"
	"strings"

	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 64 << 10

// readText returns the text of a small file, however an editor saved it. Its errors never include the path.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return "", withoutPath(err)
	}
	if len(raw) > maxFileBytes {
		return "", fmt.Errorf("it is over %d KiB, so it is not a file of settings", maxFileBytes>>10)
	}
	return decodeText(raw)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

var errEncoding = errors.New("it is not text, or is UTF-16 with no byte order mark; save it as UTF-8")

// decodeText reads raw as UTF-8, or as UTF-16 if a byte order mark says so. UTF-16 without the mark is refused. It
// is recognised by the zero byte in each of its ASCII characters.
func decodeText(raw []byte) (string, error) {
	decoder := encoding.BOMOverride(encoding.UTF8.NewDecoder())
	text, _, err := transform.Bytes(decoder, raw)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", errEncoding
	}
	return string(text), nil
}

var lineEnding = regexp.MustCompile(`\r\n?|\n`)

// contentLines yields each line of text that is neither blank nor a comment, trimmed, with its number.
func contentLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, content := range lineEnding.Split(text, -1) {
			content = trim(content)
			if content != "" && content[0] != '#' && !yield(i+1, content) {
				return
			}
		}
	}
}

// trim drops the spaces round a text, and the invisible characters that come with pasting.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Cc) })
}
