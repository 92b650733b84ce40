package locale

// The pages of /help. In them, a command between braces becomes one that can be clicked.
var (
	HelpOverview = Text{
		`### Recess
Two pencil-and-paper games. Tap a command to start, or a button below for its rules.
**Tic-tac-toe**
- {tictactoe}: against a friend, whoever answers, or the computer
**Number baseball**: find a secret number from strikes and balls
- {baseball}: the whole channel together
- {baseball-duel}: each against the other's number
- {baseball-race}: up to 25 people, one secret, the fewest guesses
- {baseball-daily}: one number a day, in private
**Your games and records**
- {games}: whose turn it is, and a board that has scrolled away
- {stats} and {leaderboard} cover this server. Moves are kept for 30 days, results until you use {forget-me}.`,
		`### Recess
종이와 연필로 하던 두 가지 게임이에요. 명령어를 누르면 시작하고, 아래 버튼을 누르면 규칙을 볼 수 있어요.
**틱택토**
- {tictactoe}: 친구, 먼저 응하는 사람, 또는 컴퓨터와
**숫자야구**: 스트라이크와 볼로 비밀 숫자 맞히기
- {baseball}: 채널 모두가 함께
- {baseball-duel}: 서로의 숫자를 먼저 맞히기
- {baseball-race}: 최대 25명이 같은 숫자로 순위 겨루기
- {baseball-daily}: 하루에 하나, 혼자서
**내 게임과 전적**
- {games}: 누구 차례인지 보고, 지나간 판을 다시 올리기
- {stats}, {leaderboard}: 이 서버의 기록. 게임 내용은 30일, 전적은 직접 지울 때까지({forget-me}) 보관해요.`,
	}
	HelpTicTacToe = Text{
		`### Tic-tac-toe
{tictactoe} challenges a friend. Pick Recess to play the computer, or nobody and anyone can join. The challenger is X and moves first; the friend accepts by playing.
**Options**, before the first move:
- **Classic**: three in a line wins.
- **Vanishing**: each side keeps three marks, and a fourth removes its oldest (⏳).
- **4×4**: four in a line wins, and so does a 2×2 square.
- The computer's level, from Easy to Perfect.
**History** takes moves back, if your opponent allows it. Afterwards **Replay** shows the move that decided the game, and **Rematch** swaps the sides.`,
		`### 틱택토
{tictactoe}: 친구에게 도전해요. Recess를 고르면 컴퓨터와, 비워 두면 먼저 응하는 사람과 둬요. 도전한 사람이 X로 먼저 두고, 상대는 수를 두면 수락한 거예요.
첫 수를 두기 전에 **설정**에서 고를 수 있어요.
- **기본**: 세 칸을 한 줄로 이으면 이겨요.
- **사라지는 말**: 말은 세 개까지만 남고, 네 번째를 두면 가장 오래된 말(⏳)이 사라져요.
- **4×4**: 네 칸을 한 줄로 잇거나 2×2 네모를 만들면 이겨요.
- 컴퓨터 난이도: 쉬움부터 무적까지
**무르기**는 상대가 수락해야 해요. 끝난 뒤 **다시 보기**는 승부가 갈린 수를 보여 주고, **한 판 더**는 순서를 바꿔 시작해요.`,
	}
	HelpBaseball = Text{
		`### Number baseball
Find a secret of different digits. A right digit in the right place is a **strike**, in another place a **ball**; none at all is an **Out**. Against 172, the guess 127 is 1 strike, 2 balls, which the scoreboard writes as ` + "`1S 2B`" + `.
{baseball} with a guess plays this channel's game, which anyone can join. Each guess is an inning: find it by inning 8 to win, or by 11 to draw.
- A number that has been tried costs nothing.
- Once two people have guessed, the last to guess waits for someone else, or for 10 seconds.
- A first guess of four digits starts a four-digit game.
- With no guess, the command shows **Options**: 3 digits or 4 digits, and 0 not first, 0 anywhere or no 0.
Afterwards **Review** shows how much each guess told.`,
		`### 숫자야구
서로 다른 숫자로 된 비밀 숫자를 맞혀요. 숫자와 자리가 모두 맞으면 **스트라이크**, 숫자만 맞으면 **볼**, 하나도 없으면 **아웃**이에요. 정답이 172일 때 127은 1스트라이크 2볼이고, 점수판에는 ` + "`1S 2B`" + `로 적혀요.
{baseball}: 숫자를 입력하면 채널의 누구나 함께 맞혀요. 8회 안에 맞히면 승리, 9~11회는 무승부예요.
- 이미 나온 숫자는 기회를 쓰지 않아요.
- 두 명 이상이 참여하면, 방금 입력한 사람은 다른 사람이 입력하거나 10초가 지날 때까지 기다려요.
- 첫 숫자가 네 자리면 네 자리 게임이 시작돼요.
- 숫자 없이 입력하면 **설정**에서 자릿수(3자리, 4자리)와 0 규칙을 고를 수 있어요.
끝난 뒤 **복기**에서 각 숫자로 얼마나 알아냈는지 볼 수 있어요.`,
	}
	HelpDuel = Text{
		`### Baseball duel
{baseball-duel} challenges a friend, the computer or whoever answers. Each of you hides a number with **Secret**, and then you guess at each other's in turn.
Whoever finds it in fewer innings wins. The second player always gets the same number of guesses, so finding it in the same inning is a draw, as is 11 innings with neither found.
**Options** has the digits, the rule for 0 and the computer's level.`,
		`### 숫자야구 대결
{baseball-duel}: 친구, 컴퓨터, 또는 먼저 응하는 사람과 겨뤄요. 각자 **비밀 숫자**를 정한 뒤 번갈아 상대의 숫자를 맞혀요.
더 적은 횟수로 맞힌 사람이 이겨요. 나중에 하는 사람도 기회는 똑같아서, 같은 회에 둘 다 맞히거나 11회까지 아무도 못 맞히면 무승부예요.
**설정**에서 자릿수, 0 규칙, 컴퓨터 난이도를 고를 수 있어요.`,
	}
	HelpRace = Text{
		`### Baseball race
{baseball-race} hides one secret for up to 25 people. Anyone joins with **Guess**, and has 11 innings that nobody else sees. The fewest innings wins, then the shorter time from your own first guess.
It ends after 10 minutes at most, or when the starter presses **Finish** once everyone is done. **Next round** keeps a table: 3, 2 and 1 points for the first three.
**Options**, before the first guess, has the digits and the rule for 0.`,
		`### 숫자야구 경주
{baseball-race}: 최대 25명이 같은 비밀 숫자를 맞혀요. **숫자 입력**을 누르면 누구나 참여하고, 기회는 각자 11번이며 내 입력은 나만 봐요. 횟수가 적은 사람이, 같으면 첫 입력부터 걸린 시간이 짧은 사람이 이겨요.
길어도 10분이면 끝나고, 모두 마치면 시작한 사람이 **끝내기**를 누를 수 있어요. **다음 라운드**를 누르면 1~3위에게 3점, 2점, 1점씩 점수가 쌓여요.
첫 입력 전에 **설정**에서 자릿수와 0 규칙을 고를 수 있어요.`,
	}
	HelpDaily = Text{
		`### Daily number
{baseball-daily} gives everyone in the server the same three digits each day, from 102 to 987. You play it once, in private: find it by inning 8 to win, or by 11 to draw.
Your streak counts the days in a row on which you found it. **Share** posts your strikes and balls, with no digits. **Today** shows how the server has done.`,
		`### 오늘의 숫자
{baseball-daily}: 서버 모두에게 같은 세 자리 수(102~987)가 하루에 하나 나와요. 혼자서 한 번만 풀 수 있고, 8회 안에 맞히면 승리, 9~11회는 무승부예요.
며칠 연속으로 맞혔는지 기록돼요. **공유하기**를 누르면 숫자 없이 스트라이크와 볼만 채널에 올라가요. **오늘 현황**에서 서버의 결과를 볼 수 있어요.`,
	}
	HelpRecords = Text{
		`### Records and privacy
{stats} and {leaderboard} cover this server only. Games in DMs go on a record that only you see. Games against the computer are listed apart, and cancelled ones do not count.
Recess keeps Discord IDs, never names or chat: moves for 30 days after a game, results until you delete them. {forget-me} deletes yours in every server. Messages in Discord, a server's block and the host's old backups remain.
For those who run a server: {settings} has its clock, time zone, language and seasons, and {moderate} deals with one member.`,
		`### 전적과 개인정보
{stats}, {leaderboard}: 이 서버의 기록만 나와요. DM에서 한 게임의 기록은 나만 볼 수 있어요. 컴퓨터와 한 게임은 따로 세고, 취소된 게임은 세지 않아요.
Recess는 Discord ID만 저장하고 이름이나 대화는 저장하지 않아요. 게임 내용은 끝난 뒤 30일 동안, 전적은 삭제할 때까지 보관해요. {forget-me}: 모든 서버에서 내 기록을 지워요. Discord에 올라간 메시지, 서버의 차단, 운영자의 예전 백업은 남아요.
서버 관리자용: {settings}에서 제한 시간, 시간대, 언어, 시즌을 정하고, {moderate}로 멤버를 관리해요.`,
	}

	HelpClock = Text{
		"**The clock**: you have %s for each turn, or up to 3 days under **Options**, and one reminder. Until both have played, either can **Cancel**. After that, running out of time against a person loses, as **Resign** does.",
		"**제한 시간**: 한 차례에 %s씩 주어지고(**설정**에서 최대 3일), 알림이 한 번 가요. 둘 다 시작하기 전에는 누구나 **취소**할 수 있어요. 그 뒤로는 사람과의 게임에서 시간을 넘기면 **기권**처럼 패배해요.",
	}
	// The angle brackets keep Discord from adding a preview.
	PrivacyPolicy = Text{"Privacy policy: <%s>", "개인정보 처리방침: <%s>"}

	OverviewButton = Text{"Overview", "처음"}
	DuelButton     = Text{"Duel", "대결"}
	RaceButton     = Text{"Race", "경주"}
	DailyButton    = Text{"Daily", "오늘의 숫자"}
	BaseballButton = Text{"Baseball", "숫자야구"}
	RecordsButton  = Text{"Records", "전적"}
)

// Lengths of time.
var (
	Seconds = Count{"%d second", "%d seconds", "%d초"}
	Minutes = Count{"%d minute", "%d minutes", "%d분"}
	Hours   = Count{"%d hour", "%d hours", "%d시간"}
	Days    = Count{"%d day", "%d days", "%d일"}
)
