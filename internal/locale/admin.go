package locale

// The settings card.
var (
	SettingsTitle      = Text{"⚙️ **Server settings**", "⚙️ **서버 설정**"}
	TurnIs             = Text{"**Turn**: %s", "**제한 시간**: %s"}
	ZoneIs             = Text{"**Daily number's time zone**: %s", "**오늘의 숫자 시간대**: %s"}
	NextMidnight       = Text{"Its next midnight, on your clock: %s", "다음 자정(내 시계 기준): %s"}
	DayHeld            = Text{"The zone has changed, so today's number stays until %s", "시간대가 바뀌어서 오늘의 숫자는 %s까지 그대로예요"}
	LanguageIs         = Text{"**Language of public messages**: %s", "**공개 메시지 언어**: %s"}
	StartersLanguage   = Text{"The starter's", "시작한 사람의 언어"}
	RuleIs             = Text{"**Numbers**: %s", "**숫자 규칙**: %s"}
	ServerRemindersOn  = Text{"**Reminders**: on", "**차례 알림**: 켜짐"}
	ServerRemindersOff = Text{"**Reminders**: off", "**차례 알림**: 꺼짐"}
	RecapOn            = Text{"**Yesterday's recap**: on", "**어제의 결과 알림**: 켜짐"}
	RecapOff           = Text{"**Yesterday's recap**: off", "**어제의 결과 알림**: 꺼짐"}
	SeasonIs           = Text{"**Season**: %d", "**시즌**: %d"}
	SettingsNote       = Text{"A change applies to new games. To limit Recess to some channels or roles, use Discord's Server Settings → Integrations → Recess.", "바꾼 설정은 새 게임부터 적용돼요. 채널이나 역할을 제한하려면 Discord의 서버 설정 → 연동 → Recess를 이용하세요."}

	ZoneLabel     = Text{"A city, a zone's name or a UTC offset", "도시(영어), 시간대 이름 또는 UTC 시차"}
	UnknownZone   = Text{"Recess does not know that time zone. Try a large city near you, in English, or a name or offset: %s.", "알 수 없는 시간대예요. 가까운 큰 도시의 영어 이름이나 시간대 이름, 시차를 입력해 보세요: %s"}
	AmbiguousZone = Text{"That could be more than one time zone. Type the one that you mean, such as: %s.", "여러 시간대로 읽힐 수 있어요. 다음처럼 정확히 입력해 주세요: %s"}

	AsksForSeason = Text{"**End season %d, and start the next?**\nEvery leaderboard starts afresh, and this season's top three stay on show. Records in `/stats` are kept. It cannot be undone.", "**시즌 %d을(를) 끝내고 새 시즌을 시작할까요?**\n모든 순위가 초기화되고, 이번 시즌의 상위 3명은 계속 볼 수 있어요. `/전적`의 기록은 그대로예요. 되돌릴 수 없어요."}
	SeasonBegun   = Text{"Season %d has begun. `/leaderboard` has the earlier ones in its menu.", "시즌 %d 시작! 지난 시즌은 `/순위`의 메뉴에서 볼 수 있어요."}

	TurnButton          = Text{"Turn length", "제한 시간"}
	ZoneButton          = Text{"Time zone", "시간대"}
	LanguageButton      = Text{"Language", "언어"}
	RuleButton          = Text{"Numbers", "숫자 규칙"}
	RecapOnButton       = Text{"Turn the recap on", "어제의 결과 켜기"}
	RecapOffButton      = Text{"Turn the recap off", "어제의 결과 끄기"}
	NewSeasonButton     = Text{"New season", "새 시즌"}
	ConfirmSeasonButton = Text{"Yes, start it", "네, 시작할게요"}
	NoButton            = Text{"No", "아니요"}
)

// The moderator's card.
var (
	ModerationTitle = Text{"🛡️ **Moderation** · %s", "🛡️ **관리** · %s"}
	IsBlocked       = Text{"⛔ Blocked in this server", "⛔ 이 서버에서 차단됨"}
	IsNotBlocked    = Text{"✅ Can play in this server", "✅ 이 서버에서 게임할 수 있음"}
	RunningHere     = Text{"Running games here: %d", "이 서버에서 진행 중인 게임: %d개"}
	BlockNote       = Text{"A blocked member cannot play or be challenged here, and their games end with no result when time runs out. `/help` and `/forget-me` still work.", "차단된 멤버는 이 서버에서 게임하거나 도전받을 수 없고, 하던 게임은 시간이 지나면 결과 없이 끝나요. `/도움말`과 `/기록삭제`는 계속 쓸 수 있어요."}
	AsksToClose     = Text{"**Close the games that %s has running here?**\nThey end with no result. A game that anyone can join goes on if others are in it. It cannot be undone.", "**%s 님이 이 서버에서 진행 중인 게임을 종료할까요?**\n전적에는 남지 않아요. 누구나 참여하는 게임은 다른 사람이 있으면 계속돼요. 되돌릴 수 없어요."}
	GamesClosed     = Text{"Their games are closed.", "게임을 종료했어요."}
	AsksToErase     = Text{"**Erase the record of %s in this server?**\nTheir results and places go, in every season. Their opponents keep their own. It cannot be undone.", "**이 서버에서 %s 님의 전적을 삭제할까요?**\n모든 시즌의 전적과 순위가 사라져요. 상대의 전적은 그대로예요. 되돌릴 수 없어요."}
	RecordErased    = Text{"Their record in this server is erased.", "이 서버에서의 전적을 삭제했어요."}

	BlockButton        = Text{"Block", "차단"}
	UnblockButton      = Text{"Unblock", "차단 해제"}
	CloseGamesButton   = Text{"Close games", "게임 종료"}
	EraseButton        = Text{"Erase record", "전적 삭제"}
	ConfirmCloseButton = Text{"Yes, close them", "네, 종료할게요"}
	ConfirmEraseButton = Text{"Yes, erase it", "네, 삭제할게요"}
)
