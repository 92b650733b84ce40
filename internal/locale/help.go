package locale

// The pages of /help.
var (
	HelpOverview   = text("HelpOverview")
	HelpTicTacToe  = text("HelpTicTacToe")
	HelpBaseball   = text("HelpBaseball")
	HelpDuel       = text("HelpDuel")
	HelpRace       = text("HelpRace")
	HelpDaily      = text("HelpDaily")
	HelpRecords    = text("HelpRecords")
	HelpClock      = text("HelpClock", "length")
	HelpQuietClock = text("HelpQuietClock", "length")
	PrivacyPolicy  = text("PrivacyPolicy", "url")
	OverviewButton = text("OverviewButton")
	BaseballButton = text("BaseballButton")
	DuelButton     = text("DuelButton")
	RaceButton     = text("RaceButton")
	DailyButton    = text("DailyButton")
	RecordsButton  = text("RecordsButton")
)
