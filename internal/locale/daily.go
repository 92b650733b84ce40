package locale

// The daily number.
var (
	DailyTitle        = text("DailyTitle", "date")
	DailyRules        = text("DailyRules")
	NumberChanged     = text("NumberChanged")
	PlayedToday       = text("PlayedToday")
	NextNumber        = text("NextNumber", "when")
	NewNumberOut      = text("NewNumberOut")
	DayStreak         = Count{"DayStreak"}
	AsksToGiveUpDaily = text("AsksToGiveUpDaily")
	ShareButton       = text("ShareButton")
	ResumeButton      = text("ResumeButton", "date")
	TodayButton       = text("TodayButton")
	NobodyPlayed      = text("NobodyPlayed")
	PlayedHere        = text("PlayedHere", "players")
	ChartKey          = text("ChartKey")
	SharedTitle       = text("SharedTitle")
	NotFound          = text("NotFound")
	ServerStreak      = Count{"ServerStreak"}
	RecapTitle        = text("RecapTitle", "date")
	BestShared        = text("BestShared")
	PlayButton        = text("PlayButton")
)
