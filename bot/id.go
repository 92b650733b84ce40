package bot

import (
	"bytes"
	"strconv"
)

// formatID returns an ID as text, which is how Discord and discordgo write it.
func formatID(id int64) string { return strconv.FormatInt(id, 10) }

// parseID is the reverse of formatID. It returns 0 for an ID that is missing or malformed.
func parseID(id string) int64 {
	if id == "" {
		return 0 // every interaction lacks some IDs, and ParseUint would allocate an error for each
	}
	n, err := strconv.ParseUint(id, 10, 63)
	if err != nil {
		return 0
	}
	return int64(n)
}

// An integer is an ID or a set of flags in Discord's JSON. Either text or a number is read,
// since a number has been seen where the documentation promises text.
type integer int64

// unreadable is the integer that stands for any other JSON.
const unreadable integer = -1

func (i *integer) UnmarshalJSON(raw []byte) error {
	digits := string(bytes.Trim(raw, `"`))
	*i = integer(parseID(digits))
	if *i == 0 && digits != "" && digits != "0" && digits != "null" {
		*i = unreadable
	}
	return nil
}
