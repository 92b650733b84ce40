package games

// A Refusal is an error that a player caused and may be told about. Any other
// error is a fault.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals that the games share.
const (
	// ErrOutdated means that the player acted on a board that no longer stands.
	ErrOutdated Refusal = "outdated position"

	ErrOver        Refusal = "the match is over"
	ErrNotOver     Refusal = "the match is not over"
	ErrOnlooker    Refusal = "not a player in this match"
	ErrOutOfTurn   Refusal = "the other player's turn"
	ErrOwnOpponent Refusal = "a player cannot take both seats"
	ErrNotStarter  Refusal = "only the starter chooses the set-up"
	ErrSetupFixed  Refusal = "too late to change the set-up"
	ErrSeatTaken   Refusal = "the seat is taken"
	ErrBegun       Refusal = "too late to cancel"
	ErrNotBegun    Refusal = "too early to resign"
	ErrNoOpponent  Refusal = "nobody to play again"
	ErrOwnRequest  Refusal = "the other player answers a request"
	ErrDeclined    Refusal = "a rollback was declined on this move"
)
