package locale

// Faults.
var (
	Apology = Text{"Sorry, something went wrong on our side. Your games are safe: please try again in a moment.", "죄송해요, 문제가 생겼어요. 게임은 그대로 있으니 잠시 후 다시 시도해 주세요."}
	Busy    = Text{"Recess is busy right now. Please try again in a moment.", "지금 요청이 너무 많아요. 잠시 후 다시 시도해 주세요."}
)

// Refusals. Each says why, and what to do.
var (
	UnknownCommand = Text{"Recess does not know that command. See `/help` for the ones it has.", "알 수 없는 명령어예요. `/도움말`을 확인해 보세요."}
	UnknownGame    = Text{"Recess does not know this game, or no longer remembers it. Start a new one with `/tictactoe` or `/baseball`.", "없거나 너무 오래된 게임이에요. `/틱택토`나 `/숫자야구`로 새로 시작하세요."}
	MovesGone      = Text{"The moves of this game are no longer kept: they go 30 days after it ends. Records in `/stats` are not affected.", "게임 내용은 끝난 뒤 30일까지만 보관해서 이제 볼 수 없어요. `/전적`의 기록에는 영향이 없어요."}
	Outdated       = Text{"The game has moved on since then. Look at its latest message and try again.", "그사이 게임이 진행됐어요. 최신 메시지를 보고 다시 시도하세요."}
	GameOver       = Text{"That game is over. Start a new one with `/baseball`.", "이미 끝난 게임이에요. `/숫자야구`로 새로 시작하세요."}
	NotOver        = Text{"This game is not over yet. Come back when it is.", "아직 게임이 끝나지 않았어요. 끝난 뒤에 다시 눌러 주세요."}
	Onlooker       = Text{"This game is between other players. Start your own with `/tictactoe` or `/baseball-duel`.", "다른 사람들의 게임이에요. `/틱택토`나 `/숫자야구-대결`로 직접 시작해 보세요."}
	OutOfTurn      = Text{"It is not your turn. Wait for your opponent to play.", "아직 내 차례가 아니에요. 상대를 기다려 주세요."}

	OwnOpponent       = Text{"You cannot challenge yourself. Pick a friend, or pick Recess to play the computer.", "자신에게는 도전할 수 없어요. 친구를 고르거나, 컴퓨터와 하려면 Recess를 고르세요."}
	OtherBot          = Text{"Other bots cannot play. Pick a person, or pick Recess to play the computer.", "다른 봇과는 게임할 수 없어요. 사람을 고르거나, 컴퓨터와 하려면 Recess를 고르세요."}
	PersonInDM        = Text{"Nobody else can see this DM. Challenge them in a server, or leave the opponent out to play Recess.", "이 DM은 다른 사람이 볼 수 없어요. 서버에서 도전하거나, 상대를 비워 두고 Recess와 해 보세요."}
	TooManyChallenges = Text{"You have 5 unanswered challenges out. Cancel one, or wait for an answer.", "아직 응답이 없는 도전이 5개 있어요. 하나를 취소하거나 응답을 기다려 주세요."}

	WouldBeHidden = Text{
		"Nobody else would see that: Recess is not in this server, and you lack **Use External Apps** here. Play in a DM, play the computer, or ask an admin to add Recess.",
		"다른 사람에게는 보이지 않아요. 이 서버에는 Recess가 없고, 내게 **외부 앱 사용** 권한도 없기 때문이에요. DM에서 하거나, 컴퓨터와 하거나, 관리자에게 Recess 추가를 부탁해 보세요.",
	}
	RepostHidden = Text{
		"Discord showed this to you alone; slow mode or AutoMod can do that. The game is safe: go on with its earlier message, or try again later.",
		"Discord가 이 메시지를 나에게만 보여 줬어요. 슬로우 모드나 AutoMod 때문일 수 있어요. 게임은 그대로이니 이전 메시지에서 이어 가거나 잠시 후 다시 시도하세요.",
	}
	WasHidden = Text{
		"Discord showed this challenge to you alone, so it has been withdrawn. Slow mode or AutoMod can do that. Play in a DM, or ask an admin to add Recess to this server.",
		"Discord가 이 도전을 나에게만 보여 줘서 취소했어요. 슬로우 모드나 AutoMod 때문일 수 있어요. DM에서 하거나 관리자에게 Recess 추가를 부탁해 보세요.",
	}

	NotStarter     = Text{"Only the player who started this game can change how it is played.", "설정은 게임을 시작한 사람만 바꿀 수 있어요."}
	SetupFixed     = Text{"Play has started, so that can no longer be changed. Choose it at the start of your next game.", "이미 시작해서 바꿀 수 없어요. 다음 게임을 시작할 때 골라 주세요."}
	SeatTaken      = Text{"That seat is taken already. Play on!", "이미 상대가 정해졌어요. 그대로 이어 가세요!"}
	Begun          = Text{"Both of you have played, so it is too late to cancel. Play on, or resign.", "이미 시작한 게임은 취소할 수 없어요. 계속하거나 기권하세요."}
	NotBegun       = Text{"The game has not begun, so there is nothing to resign. Cancel it instead.", "아직 시작하지 않은 게임이에요. 그만두려면 취소를 누르세요."}
	NoOpponent     = Text{"There is no opponent for a rematch. Start a new game with `/tictactoe` or `/baseball-duel`.", "다시 겨룰 상대가 없어요. `/틱택토`나 `/숫자야구-대결`로 새로 시작하세요."}
	RematchAt      = Text{"There is a rematch already: %s", "이미 다음 판이 열렸어요: %s"}
	OwnRequest     = Text{"Your opponent has to answer your request. Any move withdraws it.", "무르기 요청에는 상대가 답해야 해요. 누구든 수를 두면 요청은 취소돼요."}
	RequestPending = Text{"A rollback has been asked for. History opens again once that is answered, or a move is made.", "무르기 요청이 진행 중이에요. 요청에 답하거나 수를 두면 다시 열 수 있어요."}
	Declined       = Text{"Your opponent declined. You can ask again after the next move.", "상대가 거절했어요. 다음 수가 놓인 뒤에 다시 요청할 수 있어요."}

	NoSuchCell = Text{"There is no such cell. Choose one that shows a number.", "없는 칸이에요. 숫자가 적힌 칸을 고르세요."}
	CellTaken  = Text{"That cell is taken. Choose one that shows a number.", "이미 말이 놓인 칸이에요. 숫자가 적힌 칸을 고르세요."}
	Vacating   = Text{"That mark vanishes with this move, and the new one cannot take its place. Choose a cell that shows a number.", "이번에 사라질 말의 자리에는 바로 둘 수 없어요. 숫자가 적힌 칸을 고르세요."}
	WaitForX   = Text{"X moves first. After that, pick a cell to take the open seat.", "X가 먼저 둬요. 그다음에 칸을 누르면 O로 참여할 수 있어요."}

	NotDigits     = Text{"Use digits only. Nothing was used up, so try again.", "숫자만 쓸 수 있어요. 다시 입력해 주세요."}
	NeedsThree    = Text{"This game needs exactly 3 digits, as in 172. Nothing was used up, so try again.", "이 게임은 172처럼 세 자리로 입력해야 해요. 다시 입력해 주세요."}
	NeedsFour     = Text{"This game needs exactly 4 digits, as in 1729. Nothing was used up, so try again.", "이 게임은 1729처럼 네 자리로 입력해야 해요. 다시 입력해 주세요."}
	LeadingZero   = Text{"In this game a number cannot start with 0. Nothing was used up, so try again.", "이 게임에서는 0으로 시작하는 수를 쓸 수 없어요. 다시 입력해 주세요."}
	HasZero       = Text{"This game has no 0: use 1 to 9. Nothing was used up, so try again.", "이 게임에서는 0 없이 1~9만 써요. 다시 입력해 주세요."}
	RepeatedDigit = Text{"No digit may be repeated. Nothing was used up, so try again.", "같은 숫자는 한 번만 쓸 수 있어요. 다시 입력해 주세요."}
	TooLong       = Text{"That is far too long: type just the number. Nothing was used up, so try again.", "너무 길어요. 숫자만 다시 입력해 주세요."}

	OthersPlaying = Text{"Others have joined, so the game is not yours alone to give up. A member with Manage Messages can, and so can anyone after 10 minutes with no guess.", "다른 사람도 참여한 게임이라 혼자 포기할 수 없어요. 메시지 관리 권한이 있거나, 10분 동안 아무도 숫자를 입력하지 않으면 포기할 수 있어요."}
	WaitForOthers = Text{"You made the last guess, so give the others a go. You can guess again after one of them, or after 10 seconds.", "방금 입력했으니 다른 사람에게 기회를 주세요. 다른 사람이 입력하거나 10초가 지나면 다시 입력할 수 있어요."}
	RuleChanged   = Text{"The options changed while you were typing. Look at the duel, and enter your secret again.", "입력하는 사이에 설정이 바뀌었어요. 대결을 확인하고 비밀 숫자를 다시 정해 주세요."}
	GameRunning   = Text{"Another game is running in this channel. Join it with `/baseball`.", "이 채널에서 이미 다른 게임이 진행 중이에요. `/숫자야구`로 참여하세요."}
	MayNotGiveUp  = Text{"Only the starter or a member with Manage Messages can give up. After 10 minutes with no guess, anyone can.", "게임을 시작한 사람이나 메시지 관리 권한이 있는 사람만 포기할 수 있어요. 10분 동안 아무도 숫자를 입력하지 않으면 누구나 포기할 수 있어요."}
	SecretIn      = Text{"Your secret is in already, and cannot be changed.", "비밀 숫자는 이미 정했고, 바꿀 수 없어요."}
	SecretsNeeded = Text{"Guessing starts once both secrets are in.", "두 사람 모두 비밀 숫자를 정해야 시작할 수 있어요."}
	DayOver       = Text{"That day is over. Play today's number with `/baseball-daily`.", "이미 지난 날짜의 문제예요. `/숫자야구-오늘`로 오늘의 숫자를 풀어 보세요."}
	SharedAlready = Text{"You have shared this game already.", "이미 공유한 게임이에요."}

	Blocked         = Text{"A moderator has blocked you from Recess in this server. `/help` and `/forget-me` still work.", "관리자가 이 서버에서 Recess 사용을 차단했어요. `/도움말`과 `/기록삭제`는 계속 쓸 수 있어요."}
	OpponentBlocked = Text{"They cannot play in this server. Pick someone else.", "이 서버에서 게임할 수 없는 상대예요. 다른 사람을 고르세요."}
	TooManyPosts    = Text{"You have posted 10 times here in a minute. Wait a moment, and try again.", "1분 동안 이 채널에 10번 올렸어요. 잠시 후 다시 시도하세요."}
	ShownPrivately  = Text{"Only you see this, since you have posted 10 times here in a minute.", "1분 동안 이 채널에 10번 올려서 나에게만 보여요."}
	TooManyGames    = Text{"You have 25 games running, over all servers and DMs. Finish or cancel one first: `/games` lists those here.", "모든 서버와 DM을 합쳐 진행 중인 게임이 25개예요. 하나를 끝내거나 취소하세요. 여기서 하는 게임은 `/내게임`에서 볼 수 있어요."}
	NotInstalled    = Text{"That works only in a server that has added Recess.", "Recess가 추가된 서버에서만 쓸 수 있어요."}
	NotManager      = Text{"That takes the Manage Server permission.", "서버 관리하기 권한이 필요해요."}
	NotModerator    = Text{"That takes the Manage Messages permission.", "메시지 관리 권한이 필요해요."}
	NotAPerson      = Text{"Bots do not play, so there is nothing to moderate. Pick a person.", "봇은 관리할 수 없어요. 사람을 고르세요."}
	NoSuchChoice    = Text{"That choice is no longer offered. Open `/settings` again.", "더 이상 고를 수 없는 값이에요. `/설정`을 다시 열어 주세요."}

	ServerOnly   = Text{"That works in a server only. Here, `/stats` shows your own games in DMs.", "서버에서만 쓸 수 있어요. 여기서는 `/전적`으로 DM에서 한 내 게임을 볼 수 있어요."}
	BotsNoRecord = Text{"Bots have no record. Pick a person, or leave it out for your own.", "봇은 전적이 없어요. 사람을 고르거나, 내 전적을 보려면 비워 두세요."}
)
