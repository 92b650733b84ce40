package locale

// The list of running games.
var (
	YourGames = Text{"**Your games**", "**진행 중인 내 게임**"}
	NoGames   = Text{"You have no game running here. Start one with `/tictactoe` or `/baseball`.", "여기서 진행 중인 게임이 없어요. `/틱택토`나 `/숫자야구`로 시작해 보세요."}
	YourTurn  = Text{"**Your turn**", "**내 차례**"}
	TheirTurn = Text{"Waiting", "기다리는 중"}
	AndMore   = Text{"And %d more.", "그 밖에 %d개가 더 있어요."}
	BringHint = Text{"To post a board again, use `/games` in its own channel.", "판을 다시 올리려면 그 게임의 채널에서 `/내게임`을 쓰세요."}
	Elsewhere = Text{"A game stays in its own channel. Use `/games` there to post its board again.", "게임은 시작한 채널에서만 이어져요. 그 채널에서 `/내게임`을 써 주세요."}

	BringHereButton = Text{"Bring here: %d", "%d번 가져오기"}
)

// Reminders.
var (
	Reminder         = Text{"⏰ %s, it is your turn: %s", "⏰ %s 님 차례예요: %s"}
	TimeEnds         = Text{"time is up %s", "%s 시간 종료"}
	RemindersStopped = Text{"Your reminders are off, everywhere. Turn them on again here, or in `/games`.", "모든 곳에서 내 차례 알림을 껐어요. 여기나 `/내게임`에서 다시 켤 수 있어요."}
	RemindersAreOff  = Text{"Your reminders are off.", "차례 알림이 꺼져 있어요."}

	MuteButton         = Text{"Stop my reminders", "내 알림 끄기"}
	RemindersOffButton = Text{"Turn reminders off", "차례 알림 끄기"}
	RemindersOnButton  = Text{"Turn reminders on", "차례 알림 켜기"}
)
