package games

import "slices"

// A Turnout is how a server did at one day's number. It counts the games that have ended.
type Turnout struct {
	Day    Day
	Found  Solves
	Missed int
	Shared int     // how many showed their game to a channel
	Best   []Share // the first few of those, the fewest innings first
	Streak int     // the days in a row, up to now, on which somebody found the number
}

// A Share is a daily game that its player has shown. Innings is 0 if they did not find the number.
type Share struct {
	User    UserID
	Innings int
}

// Players counts all who played.
func (t *Turnout) Players() int {
	players := t.Missed
	for _, n := range t.Found {
		players += n
	}
	return players
}

// LeaveOut takes some users' names off t. They still count.
func (t *Turnout) LeaveOut(users []UserID) {
	t.Best = slices.DeleteFunc(t.Best, func(s Share) bool { return slices.Contains(users, s.User) })
}
