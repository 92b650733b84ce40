package locale

// Records, leaderboards, and being forgotten.
var (
	TicTacToe        = text("TicTacToe")
	Baseball         = text("Baseball")
	Duel             = text("Duel")
	Race             = text("Race")
	Daily            = text("Daily")
	StatsTitle       = text("StatsTitle", "player")
	NoRecord         = text("NoRecord")
	Wins             = Count{"Wins"}
	Draws            = Count{"Draws"}
	Losses           = Count{"Losses"}
	Tally            = text("Tally", "wins", "draws", "losses")
	RacesRun         = Count{"RacesRun"}
	WinStreak        = text("WinStreak", "wins")
	BestWinStreak    = text("BestWinStreak", "wins")
	BestDayStreak    = Count{"BestDayStreak"}
	NeverMet         = text("NeverMet")
	OnlyBetweenYou   = text("OnlyBetweenYou")
	HeadToHead       = text("HeadToHead", "player", "tally")
	MeanInnings      = text("MeanInnings", "mean")
	TrendImproving   = text("TrendImproving", "latest", "games", "before")
	TrendSteady      = text("TrendSteady", "latest", "games", "before")
	TrendSlipping    = text("TrendSlipping", "latest", "games", "before")
	InningsChart     = text("InningsChart")
	AgainstComputer  = text("AgainstComputer")
	LeaderboardTitle = text("LeaderboardTitle", "game")
	NobodyRanked     = text("NobodyRanked")
	NobodyWasRanked  = text("NobodyWasRanked")
	SeasonBegan      = text("SeasonBegan", "season", "date")
	SeasonEnded      = text("SeasonEnded", "season", "date")
	PresentSeason    = text("PresentSeason", "season")
	PastSeason       = text("PastSeason", "season")
	Rank             = text("Rank", "rank")
	Beaten           = Count{"Beaten"}
	NotRanked        = text("NotRanked")
	NotShared        = text("NotShared")
	RankedByBeaten   = text("RankedByBeaten")
	RankedByWins     = text("RankedByWins")
	RankedByPoints   = text("RankedByPoints")
	ForgetAsks       = text("ForgetAsks")
	ForgetDone       = text("ForgetDone")
	RemindersReturn  = text("RemindersReturn")
	Erasing          = text("Erasing")
	ForgetButton     = text("ForgetButton")
	KeepButton       = text("KeepButton")
)
