package locale

// The list of running games, and reminders.
var (
	YourGames          = text("YourGames")
	NoGames            = text("NoGames")
	YourTurn           = text("YourTurn")
	TheirTurn          = text("TheirTurn")
	AndMore            = Count{"AndMore"}
	BringHint          = text("BringHint")
	BringHereButton    = text("BringHereButton", "number")
	Reminder           = text("Reminder", "player", "link")
	TimeEnds           = text("TimeEnds", "when")
	TimeRanOut         = text("TimeRanOut")
	RemindersStopped   = text("RemindersStopped")
	RemindersAreOff    = text("RemindersAreOff")
	MuteButton         = text("MuteButton")
	RemindersOffButton = text("RemindersOffButton")
	RemindersOnButton  = text("RemindersOnButton")
)
