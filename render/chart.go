package render

import (
	"fmt"
	"strconv"
	"strings"

	"recess/games"
)

// MinBars is the fewest that are worth a chart. One bar alone compares nothing.
const MinBars = 2

// A Bar is one row of a chart.
type Bar struct {
	Label  string
	Count  int
	Marked bool
}

// InningBars has one for each number of innings, from the fewest taken to the most.
func InningBars(solves games.Solves) (bars []Bar) {
	for i, n := range solves {
		if n > 0 || len(bars) > 0 {
			bars = append(bars, Bar{Label: strconv.Itoa(i + 1), Count: n})
		}
	}
	return bars
}

// Chart is narrow enough for a phone.
func (s Screen) Chart(bars []Bar) string {
	const width = 12
	longest := width
	for _, b := range bars {
		longest = max(longest, b.Count)
	}
	rows := make([]string, len(bars))
	for i, b := range bars {
		rows[i] = fmt.Sprintf("%2s │%s %s", b.Label, strings.Repeat("█", (b.Count*width+longest-1)/longest), s.Language.Number(b.Count))
		if b.Marked {
			rows[i] += " 👈"
		}
	}
	return codeBlock(rows)
}
