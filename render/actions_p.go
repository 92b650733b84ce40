package render

// The actions of a player's own screens, with the meaning of Arg where they have one.
const (
	Rank   Action = "rank"   // a menu of games; Arg is a past season, or 0, and the subject asked for the leaderboard
	Season Action = "season" // a menu of values for ParseSeason; the same subject

	Forget Action = "forget"
	Keep   Action = "keep"

	BringHere    Action = "bring"
	SetReminders Action = "reminders" // 1 for on

	HelpPage Action = "help" // its number
)
