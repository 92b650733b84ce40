package bot

import "strconv"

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
