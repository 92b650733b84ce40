package locale

// The entries at the head of a catalogue: its name, the commands and their options.
var (
	LanguageName       = text("LanguageName")
	TicTacToeCommand   = Term{"tictactoe", "틱택토", text("TicTacToeCommand")}
	BaseballCommand    = Term{"baseball", "숫자야구", text("BaseballCommand")}
	DuelCommand        = Term{"baseball-duel", "숫자야구-대결", text("DuelCommand")}
	RaceCommand        = Term{"baseball-race", "숫자야구-경주", text("RaceCommand")}
	DailyCommand       = Term{"baseball-daily", "숫자야구-오늘", text("DailyCommand")}
	GamesCommand       = Term{"games", "내게임", text("GamesCommand")}
	StatsCommand       = Term{"stats", "전적", text("StatsCommand")}
	LeaderboardCommand = Term{"leaderboard", "순위", text("LeaderboardCommand")}
	SettingsCommand    = Term{"settings", "설정", text("SettingsCommand")}
	ModerateCommand    = Term{"moderate", "관리", text("ModerateCommand")}
	HelpCommand        = Term{"help", "도움말", text("HelpCommand")}
	ForgetCommand      = Term{"forget-me", "기록삭제", text("ForgetCommand")}
	OpponentOption     = Term{"opponent", "상대", text("OpponentOption")}
	GuessOption        = Term{"guess", "숫자", text("GuessOption")}
	MemberOption       = Term{"player", "플레이어", text("MemberOption")}
	PlayerOption       = Term{"player", "플레이어", text("PlayerOption")}
	TicTacToeMenu      = text("TicTacToeMenu")
	DuelMenu           = text("DuelMenu")
)
