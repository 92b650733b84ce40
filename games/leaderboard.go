package games

import (
	"slices"
	"time"
)

// A Place is a record's rank on a leaderboard, from 1. Equal records share one.
// Only wins count there, so the record has no draws or losses.
type Place struct {
	Rank int
	Record
	Points  int // at the daily number, which counts no wins
	Innings int // of all the wins together, where they decide between equal numbers of wins
}

// A Leaderboard is the top of one server's ranking at one game, in one season.
type Leaderboard struct {
	Game Game
	Top  []Place
	Own  Place // the asker's; its Rank is 0 if they are not listed

	Season  int         // from 1
	Endings []time.Time // of each season that is over, so the present one is len(Endings)+1
}

// IsPast reports whether l's season has ended.
func (l *Leaderboard) IsPast() bool { return l.Season > 0 && l.Season <= len(l.Endings) }

// KeepPodium cuts l down to its first three ranks, which ties can give to more than three people.
func (l *Leaderboard) KeepPodium() {
	const lastRank = 3
	l.Top = slices.DeleteFunc(l.Top, func(p Place) bool { return p.Rank > lastRank })
}

// Users lists those in l.Top, in order.
func (l *Leaderboard) Users() (users []UserID) {
	for _, place := range l.Top {
		users = append(users, place.User)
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

// Standing folds the leaderboard's order into one number: higher is better, and
// 0 is not listed. Two-seat games rank by people beaten, then wins; the others by
// wins, then the lower mean innings of those wins.
//
// Deprecated: leaderboards are by season, and a Record is for all time.
func (r *Record) Standing() int64 {
	const lower = 1 << 32
	switch {
	case r.Wins == 0 || r.Level != NoLevel || !r.Game.IsRanked():
		return 0
	case r.Game.HasTwoSeats():
		return int64(r.Beaten)*lower + int64(r.Wins)
	}
	var won Solves // the quickest, since a slow solve is a draw
	for i, left := 0, r.Wins; i < len(r.Solves); i++ {
		won.Add(i+1, min(r.Solves[i], left))
		left -= won[i]
	}
	return int64(r.Wins+1)*lower - int64(won.Mean()*1e6)
}
