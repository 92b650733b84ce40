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
	DailyCommand = Term{
		Text{"baseball-daily", "숫자야구-오늘"},
		Text{"Play today's number in private: the whole server has the same one", "서버 모두에게 똑같이 나오는 오늘의 숫자를 혼자 풀어요"},
	}
	StatsCommand = Term{
		Text{"stats", "전적"},
		Text{"Show a player's record in this server", "이 서버에서의 전적을 봐요"},
	}
	LeaderboardCommand = Term{
		Text{"leaderboard", "순위"},
		Text{"Show this server's top ten", "이 서버의 상위 10명을 봐요"},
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
	PlayerOption = Term{
		Text{"player", "플레이어"},
		Text{"Whose record; leave it out for your own", "전적을 볼 사람. 비워 두면 내 전적을 보여 줘요"},
	}
)

// PrivacyPolicy links to the host's. The angle brackets keep Discord from adding a preview.
var PrivacyPolicy = Text{"Privacy policy: <%s>", "개인정보 처리방침: <%s>"}

// Help explains everything in one message.
var Help = Text{
	`### Tic-tac-toe
Three in a row wins. The challenger is X and moves first.
- ` + "`/tictactoe @friend`" + ` challenges a friend, or pick Recess to play the computer. Leave the opponent out and anyone can join.
- **Vanishing mode**: each side keeps three marks, and a fourth removes its oldest.
- **History** takes moves back, if your opponent allows it.
- Once both have moved, running out of time loses.
### Number baseball
Find a secret of three different digits, 102 to 987. A right digit in the right place is a **strike**, in another place a **ball**; none at all is an **Out**. Against 172, the guess 127 is 1 strike, 2 balls.
- ` + "`/baseball guess:172`" + ` plays this channel's game, which anyone can join. Each guess is an inning: find it by inning 8 to win, or by 11 to draw.
- ` + "`/baseball-duel @friend`" + `: each hides a number, and you guess in turn.
- ` + "`/baseball-daily`" + `: one number a day for the whole server, played in private.
### Records and privacy
` + "`/stats` and `/leaderboard`" + ` cover this server only. Recess keeps Discord IDs, never names or chat: moves for 30 days after a game, results until you delete them. ` + "`/forget-me`" + ` deletes yours in every server. Messages in Discord and the host's old backups remain.`,

	`### 틱택토
가로, 세로, 대각선 중 한 줄을 먼저 채우면 이겨요. 도전한 사람이 X로 먼저 둬요.
- ` + "`/틱택토 @친구`" + `: 친구에게 도전해요. Recess를 고르면 컴퓨터와, 비워 두면 먼저 응하는 사람과 둬요.
- **사라지는 모드**: 말은 세 개까지만 남고, 네 번째를 두면 가장 오래된 말이 사라져요.
- **무르기**: 상대가 수락하면 수를 무를 수 있어요.
- 둘 다 한 수씩 둔 뒤에는 제한 시간을 넘기면 져요.
### 숫자야구
서로 다른 숫자로 된 세 자리 수(102~987)를 맞혀요. 숫자와 자리가 모두 맞으면 **스트라이크**, 숫자만 맞으면 **볼**, 하나도 없으면 **아웃**이에요. 정답이 172일 때 127은 1스트라이크 2볼이에요.
- ` + "`/숫자야구 숫자:172`" + `: 채널의 누구나 함께 맞혀요. 8회 안에 맞히면 승리, 9~11회는 무승부예요.
- ` + "`/숫자야구-대결 @친구`" + `: 서로 숫자를 숨기고 번갈아 맞혀요.
- ` + "`/숫자야구-오늘`" + `: 서버 모두에게 같은 숫자가 하루에 하나 나오고, 각자 풀어요.
### 전적과 개인정보
` + "`/전적`, `/순위`" + `에는 이 서버의 기록만 나와요. Recess는 Discord ID만 저장하고 이름이나 대화는 저장하지 않아요. 게임 내용은 끝난 뒤 30일 동안, 전적은 삭제할 때까지 보관해요. ` + "`/기록삭제`" + `로 모든 서버에서 내 기록을 지울 수 있어요. Discord에 올라간 메시지와 운영자의 예전 백업은 남아요.`,
}
