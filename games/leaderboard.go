package games

import (
	"slices"
	"time"
)

// A Place is one person's rank on a leaderboard, from 1. Equal figures share one.
type Place struct {
	Rank    int
	User    UserID
	Game    Game
	Beaten  int // different people, at a game for two
	Wins    int
	Points  int // at the daily number, which counts no wins
	Innings int // of all the wins together, where they decide between equal numbers of wins
}

// A Leaderboard is the top of one server's ranking at one game, in one season.
// A season that has ended lists only its first three ranks, which ties can give to more than three people.
type Leaderboard struct {
	Game Game
	Top  []Place
	More int   // how many are listed after Top
	Own  Place // the asker's; its Rank is 0 if they are not listed

	Season  int         // from 1
	Endings []time.Time // of each season that is over, so the present one is len(Endings)+1
}

// IsPast reports whether l's season has ended.
func (l *Leaderboard) IsPast() bool { return l.Season > 0 && l.Season <= len(l.Endings) }

// Keep cuts l down to its first n places.
func (l *Leaderboard) Keep(n int) {
	n = min(n, len(l.Top))
	l.More += len(l.Top) - n
	l.Top = l.Top[:n]
}

// Users lists the people in l.Top, in order.
func (l *Leaderboard) Users() (users []UserID) {
	for _, place := range l.Top {
		if place.User.IsPerson() {
			users = append(users, place.User)
		}
	}
	return users
}

// Anonymize shows some users as former players. They keep their places, as they do in a season that has ended.
func (l *Leaderboard) Anonymize(users []UserID) {
	for i, place := range l.Top {
		if slices.Contains(users, place.User) {
			l.Top[i].User = Forgotten
		}
	}
}

// LeaveOut takes the places of some users off l, and moves up those behind them.
func (l *Leaderboard) LeaveOut(gone func(UserID) bool) {
	var out []Place
	l.Top = slices.DeleteFunc(l.Top, func(p Place) bool {
		if gone(p.User) {
			out = append(out, p)
		}
		return gone(p.User)
	})
	moveUp := func(p *Place) {
		ahead, _ := slices.BinarySearchFunc(out, p.Rank, func(other Place, rank int) int { return other.Rank - rank })
		p.Rank -= ahead
	}
	for i := range l.Top {
		moveUp(&l.Top[i])
	}
	moveUp(&l.Own)
}
