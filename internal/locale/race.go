package locale

// The race.
var (
	RaceTitle     = Text{"🏁 **Baseball race**", "🏁 **숫자야구 경주**"}
	RaceRules     = Text{"One secret, and 11 private innings each. The fewest innings wins, then the shorter time. Press **Guess** to join.", "정답은 하나, 기회는 각자 11번이고 내 입력은 나만 봐요. 횟수가 적은 사람이, 같으면 빠른 사람이 이겨요. **숫자 입력**을 누르면 참여해요."}
	RoundNumber   = Text{"Round %d", "%d라운드"}
	RaceEnds      = Text{"Ends %s", "%s 종료"}
	StartedBy     = Text{"started by %s", "%s 님이 시작"}
	Innings       = Count{"%d inning", "%d innings", "%d회"}
	RacedAlone    = Text{"A race of one does not count in records.", "혼자 한 경주는 전적에 남지 않아요."}
	NobodyFoundIt = Text{"Nobody found it. No result.", "아무도 맞히지 못했어요. 전적에는 남지 않아요."}
	PointsRule    = Text{"**Next round** keeps a table: 3, 2 and 1 points for the first three.", "**다음 라운드**부터 점수표가 나와요. 1~3위는 3점, 2점, 1점이에요."}
	EveningTitle  = Text{"**Points so far**", "**누적 점수**"}
	FoundInRace   = Text{"✅ You found it in inning %d, in %s. The placings come when the race ends.", "✅ %d회에 맞혔어요(%s). 순위는 경주가 끝나면 나와요."}
	OutOfInnings  = Text{"❌ That was your last inning. The secret is shown when the race ends.", "❌ 기회를 모두 썼어요. 정답은 경주가 끝나면 공개돼요."}
	RaceIsOver    = Text{"The race is over: %s", "경주가 끝났어요: %s"}
	NextRoundAt   = Text{"The next round is running already: %s", "다음 라운드가 이미 진행 중이에요: %s"}
	AsksToFinish  = Text{"**Finish the race now?** Nobody else can join, and the secret and the placings are shown.", "**경주를 지금 끝낼까요?** 더는 참여할 수 없고, 정답과 순위가 공개돼요."}
	NotDoneYet    = Text{"⚠️ Still racing: %d", "⚠️ 아직 푸는 중인 사람: %d명"}

	NotARacer    = Text{"Review is for those who guessed in this race. Join the next round!", "복기는 이 경주에 참여한 사람만 볼 수 있어요. 다음 라운드에 참여해 보세요!"}
	RaceFull     = Text{"This race has its 25 racers. Join the next round, or start another with `/baseball-race`.", "이 경주는 25명이 모두 찼어요. 다음 라운드에 참여하거나 `/숫자야구-경주`로 새로 시작하세요."}
	RacerDone    = Text{"You are done with this race. The placings come when it ends.", "이 경주는 이미 마쳤어요. 순위는 경주가 끝나면 나와요."}
	MayNotFinish = Text{"Only the starter or a member with Manage Messages can finish the race. Otherwise it ends when its time is up.", "경주는 시작한 사람이나 메시지 관리 권한이 있는 사람만 끝낼 수 있어요. 시간이 다 되면 저절로 끝나요."}
	StillRacing  = Text{"Some are still racing. Finish it once they are done, or let its time run out.", "아직 푸는 사람이 있어요. 모두 마친 뒤에 끝내거나 시간이 다 될 때까지 기다려 주세요."}

	FinishButton        = Text{"Finish", "끝내기"}
	ConfirmFinishButton = Text{"Yes, finish", "네, 끝낼게요"}
	NextRoundButton     = Text{"Next round", "다음 라운드"}
)

// Today, and yesterday's recap.
var (
	NobodyPlayed = Text{"Nobody here has finished it yet. Be the first!", "아직 끝낸 사람이 없어요. 첫 번째로 도전해 보세요!"}
	PlayedHere   = Text{"Players in this server: **%d**", "이 서버에서 **%d명** 참여"}
	ChartKey     = Text{"Players by the innings that they took · X: not found", "맞히기까지 걸린 횟수별 인원 · X: 못 맞힘"}
	SharedTitle  = Text{"**Shared**", "**공유한 사람**"}
	NotFound     = Text{"not found", "못 맞힘"}
	ServerStreak = Count{"🔥 This server's streak: %d day", "🔥 This server's streak: %d days", "🔥 서버 %d일 연속 성공"}
	RecapTitle   = Text{"📅 **Yesterday's number** · %s", "📅 **어제의 숫자** · %s"}
	BestShared   = Text{"**The best that were shared**", "**공유된 최고 기록**"}

	TodayButton = Text{"Today", "오늘 현황"}
	PlayButton  = Text{"Play today's", "오늘의 숫자 풀기"}
)
