package locale

// The board.
var (
	ToMove         = Text{"%s to move as **%s**", "%s 님(**%s**) 차례"}
	AnyoneToMove   = Text{"Anyone can play **O**: pick a cell", "칸을 누르면 누구나 **O**로 참여할 수 있어요"}
	ClassicRule    = Text{"Classic: three in a line", "기본 모드: 세 칸을 이으면 승리"}
	VanishingRule  = Text{"Vanishing mode: your last three marks stay", "사라지는 모드: 최근에 둔 말 세 개만 남아요"}
	LargeRule      = Text{"4×4: four in a line, or a 2×2 square", "4×4: 네 칸을 잇거나 2×2 네모를 만들면 승리"}
	PerfectCanLose = Text{"Even Perfect can lose if X opens on an edge", "X가 변에서 시작하면 무적도 질 수 있어요"}
	FadesNext      = Text{"⏳ cell %d vanishes next", "⏳ %d번 칸이 사라질 차례"}

	WonWithLine      = Text{"🏆 %s wins with %s.", "🏆 %s 님 승리! %s을 완성했어요."}
	BothLines        = Text{"%s and %s", "%s과 %s"}
	TopRow           = Text{"the top row", "윗줄"}
	MiddleRow        = Text{"the middle row", "가운데 가로줄"}
	BottomRow        = Text{"the bottom row", "아랫줄"}
	LeftColumn       = Text{"the left column", "왼쪽 세로줄"}
	MiddleColumn     = Text{"the middle column", "가운데 세로줄"}
	RightColumn      = Text{"the right column", "오른쪽 세로줄"}
	NthRow           = Text{"row %d", "%d번째 가로줄"}
	NthColumn        = Text{"column %d", "%d번째 세로줄"}
	Diagonal         = Text{"the %s diagonal", "%s 대각선"}
	Square           = Text{"the %s square", "%s 정사각형"}
	DrawnFullBoard   = Text{"🤝 A draw: the board is full.", "🤝 무승부! 더 둘 곳이 없어요."}
	DrawnByRepeating = Text{"🤝 A draw: the same position came up three times.", "🤝 무승부! 같은 배치가 세 번 나왔어요."}
	DrawnByLength    = Text{"🤝 A draw: no line in %d moves.", "🤝 무승부! %d수까지 승부가 나지 않았어요."}

	ClassicButton   = Text{"Classic", "기본"}
	VanishingButton = Text{"Vanishing", "사라지는 말"}
	LargeButton     = Text{"4×4", "4×4 큰 판"}
)

// History and rollback.
var (
	PickPosition    = Text{"Pick a position to go to", "돌아갈 시점을 고르세요"}
	EmptyBoard      = Text{"The empty board", "빈 판"}
	MoveMade        = Text{"Move %d: %s on cell %d", "%[1]d수: %[3]d번 칸에 %[2]s"}
	UndoneMove      = Text{"Taken back: pick it to go forward again", "무른 수예요. 고르면 다시 여기까지 진행해요"}
	StayHere        = Text{"The game is here: pick it to close this menu", "지금 판이에요. 고르면 메뉴가 닫혀요"}
	AsksForMove     = Text{"↩️ %s asks to go back to move %d.", "↩️ %s 님이 %d수로 돌아가자고 해요."}
	AsksForward     = Text{"↪️ %s asks to go forward to move %d.", "↪️ %s 님이 %d수까지 다시 가자고 해요."}
	AsksForStart    = Text{"↩️ %s asks to clear the board.", "↩️ %s 님이 빈 판으로 돌아가자고 해요."}
	WentForward     = Text{"↪️ Went forward to move %d.", "↪️ %d수까지 다시 진행했어요."}
	RequestDeclined = Text{"↩️ The rollback was declined.", "↩️ 무르기 요청이 거절됐어요."}
	RolledToMove    = Text{"↩️ Rolled back to move %d.", "↩️ %d수까지 둔 판으로 돌아왔어요."}
	RolledToStart   = Text{"↩️ Rolled back to the empty board.", "↩️ 빈 판으로 돌아왔어요."}
	NotCounted      = Text{"Rolled back, so not counted in records", "무르기를 써서 전적에 남지 않아요"}

	HistoryButton = Text{"History", "무르기"}
	AllowButton   = Text{"Allow", "수락"}
	DeclineButton = Text{"Decline", "거절"}
)

// Replay.
var (
	ReplayTitle   = Text{"**Replay** · %s (%d/%d)", "**다시 보기** · %s (%d/%d)"}
	ThrewAwayGame = Text{"💡 Move %d, %s on cell %d, threw the game away. Cell %s would have held a draw.", "💡 %[1]d수(%[3]d번 칸에 %[2]s)가 패착이었어요. %[4]s번 칸에 뒀다면 비길 수 있었어요."}
	ThrewAwayWin  = Text{"💡 Move %d, %s on cell %d, threw a win away. Cell %s would have won.", "💡 %[1]d수(%[3]d번 칸에 %[2]s)에서 승리를 놓쳤어요. %[4]s번 칸에 뒀다면 이길 수 있었어요."}
	LostAWonGame  = Text{"💡 Move %d, %s on cell %d, turned a win into a loss. Cell %s would have won.", "💡 %[1]d수(%[3]d번 칸에 %[2]s)에서 이긴 판이 진 판으로 뒤집혔어요. %[4]s번 칸에 뒀다면 이길 수 있었어요."}
	PutOffWin     = Text{"💡 Move %d, %s on cell %d, put off a win, and then the position repeated. Cell %s was the quickest way.", "💡 %[1]d수(%[3]d번 칸에 %[2]s)에서 승리를 미루다가 같은 배치가 반복됐어요. %[4]s번 칸에 뒀다면 가장 빨리 이길 수 있었어요."}
	NoMistake     = Text{"💡 No single move threw this game away.", "💡 승부를 가른 실수는 없었어요."}
	LostFromStart = Text{"💡 There was no defence: X opened on cell 2, 4, 6 or 8, which wins with best play.", "💡 막을 방법이 없었어요. X가 2·4·6·8번 칸 중 하나에서 시작하면, 실수하지 않는 한 반드시 이겨요."}
	TheMistake    = Text{"💡 The turning point", "💡 승부가 갈린 수"}
	Or            = Text{" or ", "번이나 "}
	JumpTo        = Text{"Jump to a move", "보고 싶은 수를 고르세요"}

	ReplayButton   = Text{"Replay", "다시 보기"}
	StartButton    = Text{"Start", "처음"}
	PreviousButton = Text{"Previous", "이전"}
	NextButton     = Text{"Next", "다음"}
	EndButton      = Text{"End", "끝"}
)
