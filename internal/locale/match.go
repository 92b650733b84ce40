package locale

// What two-seat matches share.
var (
	OpenSeat     = Text{"*open seat*", "*빈자리*"}
	FormerPlayer = Text{"*a former player*", "*떠난 플레이어*"}
	TimesOut     = Text{"Times out %s", "%s 시간 종료"}
	MovesPlayed  = Count{"Ended after %d move", "Ended after %d moves", "%d수 만에 종료"}
	Leads        = Text{"%s leads %d–%d", "%s 님 우세 (%d:%d)"}
	LevelScore   = Text{"Score %d–%d", "스코어 %d:%d"}
	ScoreDraws   = Count{"%d draw", "%d draws", "무승부 %d번"}
	ATurn        = Text{"%s a turn", "한 차례에 %s"}
	LevelIs      = Text{"Level: %s", "난이도: %s"}
	LateAnswer   = Text{"%s, your game is on: %s has answered.", "%s 님, %s 님이 도전에 응했어요. 게임을 이어 가세요!"}

	WonByResignation  = Text{"🏆 %s wins: %s resigned.", "🏆 %s 님 승리! %s 님이 기권했어요."}
	WonOnTime         = Text{"🏆 %s wins: %s ran out of time.", "🏆 %s 님 승리! %s 님이 제한 시간을 넘겼어요."}
	CancelledBy       = Text{"Cancelled by %s. No result.", "%s 님이 취소했어요. 전적에는 남지 않아요."}
	ExpiredUnbegun    = Text{"Cancelled: time ran out before both had played. No result.", "시작하기 전에 시간이 지나 취소됐어요. 전적에는 남지 않아요."}
	ExpiredIdle       = Text{"Closed: time ran out. No result.", "시간이 지나 게임이 끝났어요. 전적에는 남지 않아요."}
	ClosedByModerator = Text{"Closed by a moderator. No result.", "관리자가 게임을 종료했어요. 전적에는 남지 않아요."}
	ClosedByLeaving   = Text{"Closed: a player left. No result.", "플레이어가 떠나 게임이 끝났어요. 전적에는 남지 않아요."}

	AsksToResign = Text{"**Resign this game?** It counts as a loss.", "**기권할까요?** 패배로 기록돼요."}
	YouResigned  = Text{"You resigned.", "기권했어요."}
	Dismissed    = Text{"All right, never mind.", "알겠어요. 이 요청은 취소했어요."}
	EndedAlready = Text{"That game has ended already.", "이미 끝난 게임이에요."}
	BoardMoved   = Text{"⬇️ The game goes on below.", "⬇️ 게임은 아래에서 이어져요."}

	ConfirmResignButton = Text{"Yes, resign", "네, 기권할게요"}
	KeepPlayingButton   = Text{"Keep playing", "계속하기"}
	OptionsButton       = Text{"Options", "설정"}
	BackButton          = Text{"Back", "돌아가기"}
	CancelButton        = Text{"Cancel", "취소"}
	ResignButton        = Text{"Resign", "기권"}
	RematchButton       = Text{"Rematch", "한 판 더"}
	ComputerButton      = Text{"Play computer", "컴퓨터와 하기"}

	Easy    = Text{"Easy", "쉬움"}
	Normal  = Text{"Normal", "보통"}
	Hard    = Text{"Hard", "어려움"}
	Perfect = Text{"Perfect", "무적"}
	Expert  = Text{"Expert", "고수"}
)
