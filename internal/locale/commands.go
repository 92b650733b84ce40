package locale

// A Term is the name and description of a command or an option. The English
// name is the one that interactions carry.
type Term struct{ Name, About Text }

// The commands.
var (
	TicTacToeCommand = Term{
		Text{"tictactoe", "틱택토"},
		Text{"Play tic-tac-toe with a friend, with whoever answers, or with Recess", "친구나 Recess와 틱택토를 해요. 상대를 비워 두면 누구나 참여할 수 있어요"},
	}
	BaseballCommand = Term{
		Text{"baseball", "숫자야구"},
		Text{"Guess this channel's secret number together", "이 채널의 비밀 숫자를 함께 맞혀요"},
	}
	DuelCommand = Term{
		Text{"baseball-duel", "숫자야구-대결"},
		Text{"Hide a number each, then race to find the other's", "서로 숫자를 숨기고 누가 먼저 맞히는지 겨뤄요"},
	}
	RaceCommand = Term{
		Text{"baseball-race", "숫자야구-경주"},
		Text{"Race up to 25 people to one secret number, each guessing in private", "최대 25명이 같은 비밀 숫자를 각자 풀어 순위를 겨뤄요"},
	}
	DailyCommand = Term{
		Text{"baseball-daily", "숫자야구-오늘"},
		Text{"Play today's number in private: the whole server has the same one", "서버 모두에게 똑같이 나오는 오늘의 숫자를 혼자 풀어요"},
	}
	GamesCommand = Term{
		Text{"games", "내게임"},
		Text{"List your running games, and bring a board back into view", "진행 중인 내 게임을 보고, 지나간 판을 다시 올려요"},
	}
	StatsCommand = Term{
		Text{"stats", "전적"},
		Text{"Show a player's record in this server, or yours in DMs", "이 서버에서의 전적, 또는 DM에서의 내 전적을 봐요"},
	}
	LeaderboardCommand = Term{
		Text{"leaderboard", "순위"},
		Text{"Show this server's top ten", "이 서버의 상위 10명을 봐요"},
	}
	SettingsCommand = Term{
		Text{"settings", "설정"},
		Text{"Set this server's clock, time zone, language and season", "이 서버의 제한 시간, 시간대, 언어, 시즌을 설정해요"},
	}
	ModerateCommand = Term{
		Text{"moderate", "관리"},
		Text{"Block a member, close their games or erase their record in this server", "이 서버에서 멤버를 차단하거나 게임을 종료하거나 전적을 삭제해요"},
	}
	HelpCommand = Term{
		Text{"help", "도움말"},
		Text{"How to play, and what Recess keeps", "게임 방법과 저장하는 정보를 알려 드려요"},
	}
	ForgetCommand = Term{
		Text{"forget-me", "기록삭제"},
		Text{"Delete all that Recess keeps about you, in every server", "모든 서버에서 내 기록을 전부 삭제해요"},
	}
)

// The options.
var (
	OpponentOption = Term{
		Text{"opponent", "상대"},
		Text{"A friend or Recess; leave it out for an open seat", "친구 또는 Recess. 비워 두면 누구나 참여할 수 있어요"},
	}
	GuessOption = Term{
		Text{"guess", "숫자"},
		Text{"Different digits, such as 172; leave it out to see the game", "172처럼 겹치지 않는 숫자. 비워 두면 진행 상황을 보여 줘요"},
	}
	MemberOption = Term{
		Text{"player", "플레이어"},
		Text{"The member to moderate", "관리할 멤버"},
	}
	PlayerOption = Term{
		Text{"player", "플레이어"},
		Text{"Whose record; leave it out for your own", "전적을 볼 사람. 비워 두면 내 전적을 보여 줘요"},
	}
)
