package locale

// Calls and scoreboards.
var (
	Out          = Text{"Out", "아웃"}
	Strikes      = Count{"%d strike", "%d strikes", "%d스트라이크"}
	Balls        = Count{"%d ball", "%d balls", "%d볼"}
	StrikesBalls = Text{"%s, %s", "%s %s"}
	DigitsRule   = Text{"%d different digits, %s to %s", "서로 다른 숫자 %d개, %s~%s"}
	ZeroAnywhere = Text{"0 anywhere", "맨 앞에도 0"}
	ZeroNotFirst = Text{"0 not first", "맨 앞 0 금지"}
	NoZero       = Text{"No 0", "0 없음"}

	BaseballTitle = Text{"⚾️ **Number baseball**", "⚾️ **숫자야구**"}
	BaseballRules = Text{
		"Find the secret number together. A right digit in the right place is a **strike**, in another place a **ball**; none at all is an **Out**.\n" +
			"Each guess is an inning: find it by inning 8 to win, or by 11 to draw. Press Guess, or type `/baseball guess:172`.",
		"비밀 숫자를 함께 맞혀 보세요. 숫자와 자리가 모두 맞으면 **스트라이크**, 숫자만 맞으면 **볼**, 하나도 없으면 **아웃**이에요.\n" +
			"8회 안에 맞히면 승리, 9~11회는 무승부예요. **숫자 입력** 버튼을 누르거나 `/숫자야구 숫자:172`처럼 입력하세요.",
	}
	NextInning = Text{"Next: inning %d · %d left", "다음은 %d회 · 기회 %d번 남음"}
	NewGame    = Text{"🆕 New game", "🆕 새 게임"}
	Stakes     = Text{"Win by inning 8, draw by 11", "8회까지 맞히면 승리, 11회까지는 무승부"}

	WonInInning   = Text{"🏆 %s wins in inning %d.", "🏆 %s 님 승리! %d회에 맞혔어요."}
	DrawnInInning = Text{"🤝 A draw: %s found it in inning %d.", "🤝 무승부! %s 님이 %d회에 맞혔어요."}
	WonUnsolved   = Text{"🏆 %s wins: not found in %d innings.", "🏆 %s 님 승리! %d회까지 정답이 나오지 않았어요."}
	WonByGivingUp = Text{"🏆 %s wins: %s gave up.", "🏆 %s 님 승리! %s 님이 포기했어요."}
	SecretWas     = Text{"The secret was **%s**.", "정답: **%s**"}

	TriedAlready   = Text{"That was inning %d already, so it cost nothing.", "%d회에 이미 나온 숫자라서 기회는 줄지 않았어요."}
	JustEnded      = Text{"That game has just ended, so your guess started nothing. Guess again in a moment for a new game.", "방금 게임이 끝나서 이 숫자로는 새 게임을 시작하지 않았어요. 잠시 후 다시 입력하면 새 게임이 시작돼요."}
	AlreadyCounted = Text{"That guess counted, and ended the game. Guess another number for a new one.", "그 숫자는 이미 반영됐고 게임이 끝났어요. 다른 숫자를 입력하면 새 게임이 시작돼요."}
	AsksToGiveUp   = Text{"**Give up this game?** It ends, and shows the secret.", "**포기할까요?** 게임이 끝나고 정답이 공개돼요."}
	YouGaveUp      = Text{"You gave up.", "포기했어요."}

	ConfirmGiveUpButton = Text{"Yes, give up", "네, 포기할게요"}
	GuessButton         = Text{"Guess", "숫자 입력"}
	GiveUpButton        = Text{"Give up", "포기"}
	NewGameButton       = Text{"New game", "새 게임"}
	DigitsButton        = Text{"%d digits", "%d자리"}
	GuessTitle          = Text{"Your guess", "숫자 맞히기"}
	ForExample          = Text{"such as %s", "예: %s"}
)

// The duel.
var (
	DuelTitle        = Text{"⚾️ **Baseball duel**", "⚾️ **숫자야구 대결**"}
	BothHide         = Text{"Both players: hide a secret number", "두 사람 모두 비밀 숫자를 정하세요"}
	AnyoneHides      = Text{"Anyone can join by hiding a secret number", "비밀 숫자를 정하면 누구나 참여할 수 있어요"}
	WaitingForSecret = Text{"Waiting for %s to hide a secret number", "%s 님이 비밀 숫자를 정할 차례"}
	ToGuess          = Text{"%s to guess · inning %d of %d", "%s 님 차례 · %d/%d회"}
	LastChance       = Text{"%s must find it now to draw", "%s 님, 이번에 맞혀야 비겨요"}
	DrawnTogether    = Text{"🤝 A draw: both found it in inning %d.", "🤝 무승부! 둘 다 %d회에 맞혔어요."}
	DrawnUnsolved    = Text{"🤝 A draw: neither found it in %d innings.", "🤝 무승부! %d회까지 둘 다 맞히지 못했어요."}
	Hid              = Text{"%s hid **%s**", "%s 님의 숫자: **%s**"}
	YourSecret       = Text{"Your secret is **%s**. It cannot be changed.", "내 비밀 숫자: **%s** (바꿀 수 없어요)"}

	WhichGame    = Text{"It is your turn in a duel here. Which game is **%s** for?", "이 채널의 대결에서 내 차례예요. 어느 게임에 입력할까요? (**%s**)"}
	PlayedInDuel = Text{"Played in your duel: %s", "대결에 입력했어요: %s"}

	InDuelButton    = Text{"My duel", "내 대결"}
	InChannelButton = Text{"The channel's game", "채널 게임"}
	SecretButton    = Text{"Secret", "비밀 숫자"}
	OwnSecretButton = Text{"My secret", "내 숫자 보기"}
	SecretTitle     = Text{"Your secret number", "비밀 숫자 정하기"}
)

// The daily number.
var (
	DailyTitle    = Text{"📅 **Daily number** · %s", "📅 **오늘의 숫자** · %s"}
	DateLayout    = Text{"2 January", "1월 2일"}
	DailyRules    = Text{"Everyone here gets the same secret, and one private game a day.", "오늘의 정답은 모두에게 같고, 하루에 한 판만 할 수 있어요. 내 게임은 나만 볼 수 있어요."}
	NumberChanged = Text{"The number has changed: it is a new day. That guess was free and did not count.", "날짜가 바뀌어 새 숫자가 나왔어요. 방금 입력으로 기회가 줄지는 않았어요."}
	PlayedToday   = Text{"You have played today's number already.", "오늘의 숫자에는 이미 도전했어요."}
	NextNumber    = Text{"Next number: %s", "다음 숫자: %s"}
	NewNumberOut  = Text{"Today's number is waiting: `/baseball-daily`", "새 숫자가 나왔어요: `/숫자야구-오늘`"}
	DayStreak     = Count{"Streak: %d day", "Streak: %d days", "%d일 연속 성공"}
	SharedWin     = Text{"%s won in inning %d", "%s 님이 %d회에 맞혀 이겼어요"}
	SharedDraw    = Text{"%s drew in inning %d", "%s 님이 %d회에 맞혀 비겼어요"}
	SharedLoss    = Text{"%s did not find it", "%s 님은 맞히지 못했어요"}
	ShareKey      = Text{"🟩 strike · 🟡 ball · play with `/baseball-daily`", "🟩 스트라이크 · 🟡 볼 · 참여하려면 `/숫자야구-오늘`"}

	AsksToGiveUpDaily = Text{"**Give up this day's number?** You cannot play it again, and your streak ends.", "**이날의 숫자를 포기할까요?** 다시 풀 수 없고 연속 기록도 끊겨요."}

	ShareButton  = Text{"Share", "공유하기"}
	ResumeButton = Text{"Resume %s", "%s 이어 풀기"}
)

// The review.
var (
	ReviewTitle   = Text{"**Review**\n-# Numbers still possible before → after each guess, and what Expert would have guessed", "**복기**\n-# 남은 정답 후보 수(입력 전 → 후)와 고수라면 불렀을 숫자"}
	ReviewAgainst = Text{"%s against **%s**", "%s 님 (정답 **%s**)"}
	ExpertThrows  = Text{"Expert: %s", "고수라면 %s"}
	ToldNothing   = Text{"⚠️ told nothing new", "⚠️ 새로 알아낸 것이 없어요"}

	ReviewButton = Text{"Review", "복기"}
)
