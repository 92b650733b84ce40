package board

import (
	"testing"
	"time"
)

func TestALostReplysTokenDoesNotDisplaceThatOfAPostNotYetIdentified(t *testing.T) {
	posted := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	clicked := posted.Add(6 * time.Second)
	lost := Write{Ref: Ref{ID: 7, Token: "lost", TokenAt: clicked}, Began: clicked, Ended: clicked, Fate: Unconfirmed}
	s := State{}.After(Changed{At: posted, Post: Post{Interaction: 1, Token: "posted"}}).After(Wrote(lost))
	s = s.After(Tried{Step: Step{Action: Identify, Message: s.Posts[0]}, Result: Done, Found: 7, Began: clicked, Ended: clicked})
	if s.Current.Token != "posted" {
		t.Errorf("the board is reached by the token %q", s.Current.Token)
	}
}
