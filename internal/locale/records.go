package locale

// The names of the games.
var (
	TicTacToe = Text{"Tic-tac-toe", "틱택토"}
	Baseball  = Text{"Number baseball", "숫자야구"}
	Duel      = Text{"Baseball duel", "숫자야구 대결"}
	Race      = Text{"Baseball race", "숫자야구 경주"}
	Daily     = Text{"Daily number", "오늘의 숫자"}
)

// Records.
var (
	StatsTitle      = Text{"📊 **Record** · %s", "📊 **전적** · %s"}
	NoRecord        = Text{"No finished games here yet. Try `/tictactoe` or `/baseball`.", "아직 끝낸 게임이 없어요. `/틱택토`나 `/숫자야구`로 시작해 보세요."}
	Wins            = Count{"%d win", "%d wins", "%d승"}
	Draws           = Count{"%d draw", "%d draws", "%d무"}
	Losses          = Count{"%d loss", "%d losses", "%d패"}
	Tally           = Text{"%s, %s, %s", "%s %s %s"}
	WinStreak       = Text{"Win streak: %d", "현재 %d연승"}
	BestWinStreak   = Text{"Best win streak: %d", "최고 %d연승"}
	BestDayStreak   = Count{"Best streak: %d day", "Best streak: %d days", "최고 %d일 연속"}
	NeverMet        = Text{"You two have not finished a game in a DM yet.", "아직 DM에서 함께 끝낸 게임이 없어요."}
	OnlyBetweenYou  = Text{"In DMs you see only the games that they played against you.", "DM에서는 나와 한 게임만 볼 수 있어요."}
	HeadToHead      = Text{"Against %s: %s", "%s 님 상대로 %s"}
	MeanInnings     = Text{"mean %.1f innings", "평균 %.1f회"}
	InningsChart    = Text{"**Innings to find the number**", "**맞히기까지 걸린 횟수**"}
	AgainstComputer = Text{"**Against the computer**", "**컴퓨터 상대 전적**"}
)

// The leaderboard.
var (
	LeaderboardTitle = Text{"🏅 **Leaderboard** · %s", "🏅 **순위** · %s"}
	NobodyRanked     = Text{"Nobody is listed yet. One win is enough!", "아직 아무도 없어요. 한 번만 이겨도 순위에 올라요!"}
	NobodyWasRanked  = Text{"Nobody was listed.", "순위에 오른 사람이 없었어요."}
	SeasonBegan      = Text{"Season %d, since %s", "시즌 %d · %s 시작"}
	SeasonEnded      = Text{"Season %d, which ended on %s", "시즌 %d · %s 종료"}
	PresentSeason    = Text{"Season %d (now)", "시즌 %d (진행 중)"}
	PastSeason       = Text{"Season %d: the top three", "시즌 %d 상위 3명"}
	Rank             = Text{"**#%d**", "**%d위**"}
	Beaten           = Count{"%d opponent beaten", "%d opponents beaten", "%d명에게 승리"}
	NotRanked        = Text{"Not listed yet? One win is enough.", "아직 순위에 없나요? 한 번만 이기면 올라요."}
	RankedByBeaten   = Text{"Ranked by different opponents beaten, then by wins. Games against the computer do not rank.", "이겨 본 상대가 많은 순, 같으면 승수 순이에요. 컴퓨터와 한 게임은 빠져요."}
	RankedByWins     = Text{"Ranked by wins, then by the lower mean innings of those wins.", "승수가 많은 순, 같으면 이긴 게임의 평균 횟수가 적은 순이에요."}
)

// Being forgotten.
var (
	ForgetAsks = Text{
		"**Delete all that Recess keeps about you, in every server?**\nYour records and streaks go for good, and your running games close. Messages already in Discord remain.",
		"**모든 서버에서 내 기록을 전부 삭제할까요?**\n전적과 연속 기록은 영구 삭제되고, 진행 중인 게임은 종료돼요. 이미 Discord에 올라간 메시지는 남아요.",
	}
	ForgetDone = Text{"Done. Recess has forgotten you. If you play again, you start afresh.", "기록을 모두 삭제했어요. 다시 게임을 하면 처음부터 새로 기록돼요."}
	Erasing    = Text{"The deletion has begun. There is a lot of it, so it will take a few minutes, and may take with it any game played meanwhile.", "삭제를 시작했어요. 기록이 많아서 몇 분 걸리고, 그사이에 한 게임도 함께 지워질 수 있어요."}

	ForgetButton = Text{"Yes, forget me", "네, 삭제할게요"}
	KeepButton   = Text{"Keep my records", "그대로 두기"}
)
