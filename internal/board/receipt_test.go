package board

import (
	"testing"
	"time"
)

func TestALostReplysTokenDoesNotDisplaceThatOfAPostNotYetIdentified(t *testing.T) {
	posted := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	clicked := posted.Add(6 * time.Second)
	lost := Write{Ref: Ref{ID: 7, Token: "lost", TokenAt: clicked}, Began: clicked, Ended: clicked, Outcome: Failed}
	s := State{}.After(Changed{At: posted, Post: Post{Interaction: 1, Token: "posted"}}).After(Wrote(lost))
	s = s.After(Tried{Step: Step{Action: Identify, Message: s.Posts[0]}, Outcome: Done, Found: 7, Began: clicked, Ended: clicked})
	if s.Current.Token != "posted" {
		t.Errorf("the board is reached by the token %q", s.Current.Token)
	}
}

func TestAPostThatIsIdentifiedLateBringsTheBoardBackInReach(t *testing.T) {
	outside := with(func(turn *Turn) { turn.Outside = true })
	s := State{}.After(asks(start, 0), Posted{Write: write(0, 1, 0, 3, Failed), Interaction: start},
		moves(first, 4), Wrote(write(first, 2, 4, 5, Failed)))
	s = s.After(Tried{Step: Step{Action: Redraw, Message: s.Current}, Outcome: Refused, Began: at(6), Ended: at(6)})
	s = s.After(Tried{Step: Step{Action: Identify, Message: s.Posts[0]}, Found: first, Began: at(9), Ended: at(9)})
	if next := s.Next(outside, twoSeats, Healthy, at(10)); next.Action != Redraw || next.Message.Token == "" {
		t.Errorf("got %+v, want a redraw by the post's token", next)
	}
}

func TestALostReplysTokenIsKeptIfOnlyALaterPostIsUnidentified(t *testing.T) {
	s := State{}.After(moves(first, 0), asks(repost, 1), Wrote(write(first, 1, 0, 4, Failed)))
	if s.Current.Token == "" {
		t.Error("the board has no token, though that reply may have landed")
	}
}
