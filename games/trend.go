package games

// TrendSpan is how many of a player's solves a [Trend] takes on each side.
const TrendSpan = 10

// steadyWithin is the change, in innings, that a Trend calls steady. Luck alone can still move a mean by more.
const steadyWithin = 0.5

// A Trend compares the mean innings of a player's latest solves with that of the ones before them.
type Trend struct{ Latest, Before float64 }

// TrendOf returns the trend of some solves' innings, the newest first. It needs twice [TrendSpan] of them.
func TrendOf(innings []int) (trend Trend, enough bool) {
	if len(innings) < 2*TrendSpan {
		return Trend{}, false
	}
	mean := func(span []int) float64 {
		var solves Solves
		for _, n := range span {
			solves.Add(n, 1)
		}
		return solves.Mean()
	}
	return Trend{Latest: mean(innings[:TrendSpan]), Before: mean(innings[TrendSpan : 2*TrendSpan])}, true
}

// Improving reports whether the latest solves took clearly fewer innings.
func (t Trend) Improving() bool { return t.Before-t.Latest > steadyWithin }

// Slipping reports whether they took clearly more.
func (t Trend) Slipping() bool { return t.Latest-t.Before > steadyWithin }
