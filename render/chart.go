package render

import (
	"fmt"
	"strconv"
	"strings"

	"recess/games"
)

// minBars is the fewest that are worth a chart. One bar alone compares nothing.
const minBars = 2

// A bar is one row of a chart.
type bar struct {
	label  string
	n      int
	marked bool
}

// inningBars has one for each number of innings, from the fewest taken to the most.
func inningBars(solves games.Solves) (bars []bar) {
	for i, n := range solves {
		if n > 0 || len(bars) > 0 {
			bars = append(bars, bar{label: strconv.Itoa(i + 1), n: n})
		}
	}
	return bars
}

// chart is narrow enough for a phone.
func (s Screen) chart(bars []bar) string {
	const width = 12
	longest := width
	for _, b := range bars {
		longest = max(longest, b.n)
	}
	rows := make([]string, len(bars))
	for i, b := range bars {
		rows[i] = fmt.Sprintf("%2s │%s %s", b.label, strings.Repeat("█", (b.n*width+longest-1)/longest), s.Language.Number(b.n))
		if b.marked {
			rows[i] += " 👈"
		}
	}
	return codeBlock(rows)
}
