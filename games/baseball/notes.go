package baseball

// A Mark is what a player has noted of one digit.
type Mark int

// The marks, in the order that a tap goes through them. Their numbers stand in posted buttons.
const (
	Unknown Mark = iota
	RuledOut
	RuledIn

	kindsOfMark = 3
)

// Next returns the mark that a tap turns m into.
func (m Mark) Next() Mark { return (m + 1) % kindsOfMark }

// Notes are a player's own marks on the ten digits. Nothing judges them or fills them in.
type Notes struct {
	Marks [10]Mark
	Taps  int64 // how many have led to these marks, so that the later of two Notes can be told
}

// Code packs n into a number for a button: the marks are its last ten digits in base 3.
func (n Notes) Code() int64 {
	code := n.Taps
	for _, mark := range n.Marks {
		code = code*kindsOfMark + int64(mark)
	}
	return code
}

// NotesOfCode is the inverse of [Notes.Code]. A negative code gives blank notes.
func NotesOfCode(code int64) (n Notes) {
	code = max(code, 0)
	for digit := len(n.Marks) - 1; digit >= 0; digit-- {
		n.Marks[digit] = Mark(code % kindsOfMark)
		code /= kindsOfMark
	}
	n.Taps = code
	return n
}

// Digits lists those that have a mark, smallest first.
func (n Notes) Digits(mark Mark) (digits []int) {
	for digit, has := range n.Marks {
		if has == mark {
			digits = append(digits, digit)
		}
	}
	return digits
}
