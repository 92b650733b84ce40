// Package board is the state machine that keeps a match's public message, its
// board, in step with the match. It does no I/O, reads no clock and knows no game.
//
// A [State] stores what is wanted and what is known to be shown. [State.After]
// applies an [Event], and is the only way that a State changes. [State.Next] looks
// at the difference, and names the [Step] that the sweep is to take.
//
// Events can be applied late and in any order. Each names the message and the
// revision that it is about, and counts for no other.
//
// # Which message is the board
//
// A save that answers with a new message adds it to Posts. The board stays where it is
// until that post is known to have appeared, so a post that is lost costs nothing.
//
//	 Changed{Post}             Posted, with its ID
//	──────────────▶ in Posts ─────────────────────────▶ Current ──────────────▶ in Retiring ────────▶ dropped
//	                 │    │    or Identify finds it                a later post       ▲        Retire
//	                 │    │                                        has appeared       │
//	                 │    └─ Discord hid it, or it stands above Current ──────────────┘
//	                 └─ Identify finds nothing ──▶ dropped; Withdraw, if it was the match's only post
//
// # What it shows
//
// Each change raises the revision that is Wanted. A message's Shows is the oldest one that it may have on show.
//
//	               Changed, Extended, TurnRestarted
//	Shows = Wanted ────────────────────────────────▶ Shows < Wanted ──── Refused ────▶ OutOfReach
//	  (current)    ◀────────────────────────────────    (behind)    ◀─── Changed, ────
//	               Wrote, by a reply or by Redraw           │            a click or a token
//	                                                        └─────────── Missing ────▶ Gone
//
// Discord applies writes that overlap in either order, and one that failed may still land. Such a board is redrawn
// once its writes have settled. Discord does not confirm a reply by HTTP, which is taken to have landed in order.
//
// # The fair clock
//
// A player's time runs only while they could see their turn and answer it. clock.go has what they are owed.
//
//	            more than 3 s is owed
//	running ─┬─────────────────────────▶ Extend ─▶ Redraw ─▶ running
//	         │
//	         ├─ the time is up ────────▶ Inspect ─┬─ it Differs (once a turn) ─▶ TurnRestarted ─▶ running
//	         │                                    ├─ it is Gone ───────────────▶ Abandon
//	         │                                    ├─ it is Ahead ──────────────▶ Discard
//	         │                                    └─ else, once Discord has been heard from:
//	         │                                       Redraw ─▶ Ask ─▶ TimeOut, or ShutOut
//	         │
//	         └─ the time is up, and no edit could show the turn ───────────────▶ Abandon
//
// Redraw finds a locked thread, which can still be read. Ask finds a moderator's
// timeout, or a server that has removed the bot. Only TimeOut can give anyone a loss.
package board
