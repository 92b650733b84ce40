package baseball

import (
	"cmp"
	"math"
	"slices"

	"recess/games"
)

const (
	// maxListed is the most numbers that [Lesson.Left] lists.
	maxListed = 8
	// tolerance absorbs floating-point rounding, by which the figures of equally good guesses differ.
	tolerance = 1e-6
)

// A Grade is the word for a guess's skill.
type Grade int

// The grades.
const (
	Unrated Grade = iota // the opening, or naming the only number left
	Best
	Good    // a skill of 60 or more
	Weak    // 20 or more
	Blunder // less
)

// A Reason is why another guess would have been better.
type Reason int

// The reasons.
const (
	NoAdvice    Reason = iota
	OnlyOneLeft        // no other number was possible
	CouldWin           // it could have been the secret, and the guess could not
	LeavesFewer        // on average
)

// Advice names a better guess than the one that was thrown.
type Advice struct {
	Reason Reason
	Better Number
	// How many numbers Better and the guess leave on average, to one decimal.
	BetterLeaves, GuessLeaves float64
}

// A Lesson is what hindsight says of one inning.
type Lesson struct {
	Inning
	Before, After int      // how many numbers were still possible
	Left          []Number // those after it, smallest first, if there were few and the guess did not win
	Contradicts   int      // the first earlier inning whose call rules the guess out, or 0

	// Skill runs from 0, for a guess that is worth no more than a blind one, to 100 for one that is worth
	// as much as Expert's. It depends on the earlier calls, never on the secret. An Unrated inning has none.
	Skill float64
	Grade Grade
	// Luck is the chance, from 0 to 100, that the same guess would have left more
	// numbers than it did. Leaving as many counts as half, and a win leaves none.
	Luck float64
	// Advice never stands under a win, and is not given twice for the same numbers.
	Advice Advice
}

func (l Lesson) won() bool { return l.Call.Strikes == len(l.Guess.String()) }

// Review goes through a finished match: for each of the two seats, the innings
// thrown at its secret. A running match is refused, since that would be a hint.
func Review(v *View) ([2][]Lesson, error) {
	var review [2][]Lesson
	if !v.Over() {
		return review, games.ErrNotOver
	}
	for _, holder := range []games.Seat{games.First, games.Second} {
		review[holder] = lessonsOf(RuleOf(v.Setup), v.against(holder), v.LastChances(holder))
	}
	return review, nil
}

// LastChances lists the innings in which whoever is after holder's secret has to find it, in order to win or to draw.
func (v *View) LastChances(holder games.Seat) []int {
	switch {
	case v.Game == games.Duel && holder == games.First:
		return []int{v.Result.Innings(games.First), LastInning} // the second player has one guess to draw level
	case v.Game == games.Duel, v.Game == games.Race:
		return []int{LastInning}
	}
	return []int{LastWinningInning, LastInning}
}

// lessonsOf reviews the innings thrown at one secret.
func lessonsOf(rule Rule, innings []Inning, lastChances []int) (lessons []Lesson) {
	var (
		at      = newPosition(rule, nil)
		advised Number // at this position
	)
	for i, inning := range innings {
		guess := pack(inning.Guess)
		lesson := Lesson{Inning: inning, Before: len(at.left), Luck: at.split(inning.Guess).luck(rule, len(at.left), inning.Call)}
		lesson.Contradicts = 1 + slices.IndexFunc(innings[:i], func(earlier Inning) bool {
			return guess.call(pack(earlier.Guess)) != earlier.Call
		})
		namesTheLast := lesson.Before == 1 && lesson.won()
		if i > 0 && !namesTheLast {
			lesson.rate(at, slices.Contains(lastChances, i+1))
		}
		if lesson.won() || lesson.Advice.Better == advised {
			lesson.Advice = Advice{}
		}
		advised = cmp.Or(lesson.Advice.Better, advised)

		if next := newPosition(rule, innings[:i+1]); len(next.left) < len(at.left) {
			at, advised = next, 0
		}
		lesson.After = len(at.left)
		if lesson.After <= maxListed && !lesson.won() {
			for _, number := range at.left {
				lesson.Left = append(lesson.Left, number.number)
			}
		}
		lessons = append(lessons, lesson)
	}
	return lessons
}

// rate sets Skill, Grade and Advice. At a last chance the measure is the best guess that could be the secret,
// and one that could not has thrown the chance away, whatever it tells.
func (l *Lesson) rate(at position, lastChance bool) {
	better := at.expert()
	if lastChance {
		better = mostTelling(at.left, at.left)
	}
	worth, most, blind := at.worth(l.Guess), at.worth(better), at.blind()
	couldWin := l.Contradicts == 0
	switch {
	case lastChance && !couldWin:
		l.Skill = 0
	case worth > most-tolerance:
		l.Skill = 100
	case worth > blind:
		l.Skill = 100 * (worth - blind) / (most - blind)
	}

	if l.Skill == 100 {
		l.Grade = Best
		return
	}
	switch {
	case l.Skill >= 60:
		l.Grade = Good
	case l.Skill >= 20:
		l.Grade = Weak
	default:
		l.Grade = Blunder
	}

	advice := Advice{Better: better, BetterLeaves: at.leaves(better), GuessLeaves: at.leaves(l.Guess)}
	leavesFewer := advice.BetterLeaves < advice.GuessLeaves
	switch {
	case l.Before == 1:
		advice.Reason = OnlyOneLeft
	case !couldWin && at.couldBe(better) && (lastChance || !leavesFewer):
		advice.Reason = CouldWin
	case leavesFewer && !lastChance:
		advice.Reason = LeavesFewer
	default:
		return // no number would bear the advice out
	}
	l.Advice = advice
}

// An Assessment sums up the lessons of one secret.
type Assessment struct {
	// Skill is the mean of the rated innings, and Luck of all, rounded. Skill is 100 only if every one was the best.
	Skill, Luck int
	IsRated     bool // or else there is no Skill
	// CertainAfter is the first inning that left one number without winning, or 0.
	CertainAfter int
}

// Assess sums up the lessons that [Review] gave for one secret. There must be one at least.
func Assess(lessons []Lesson) Assessment {
	var skill, luck, rated float64
	mostSkill := 100
	for _, lesson := range lessons {
		luck += lesson.Luck
		if lesson.Grade != Unrated {
			skill += lesson.Skill
			rated++
		}
		if lesson.Grade > Best {
			mostSkill = 99
		}
	}
	return Assessment{
		Skill:        min(int(math.Round(skill/max(rated, 1))), mostSkill),
		Luck:         int(math.Round(luck / float64(len(lessons)))),
		IsRated:      rated > 0,
		CertainAfter: 1 + slices.IndexFunc(lessons, func(l Lesson) bool { return len(l.Left) == 1 }),
	}
}
