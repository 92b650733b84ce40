package render

// The actions of /settings and /moderate, with the meaning of Arg where they have one.
const (
	OpenSetting        Action = "setting"       // a SettingsPage
	SetTurn            Action = "set-turn"      // the minutes, or 0 for the host's own
	SetZone            Action = "set-zone"      // a button that opens the form, or menus of zones
	SetLanguage        Action = "set-language"  // menus of languages, or a button for the starter's
	SetRule            Action = "set-rule"      // a baseball.Rule's code, of which Arg2 says which half to take
	SetServerReminders Action = "set-reminders" // 1 for on
	SetRecap           Action = "set-recap"     // the same
	SetTidy            Action = "set-tidy"      // the same
	StartTest          Action = "test"
	AskNewSeason       Action = "ask-season"
	ConfirmNewSeason   Action = "yes-season" // the season to end

	SetBlocked   Action = "block" // 1 to block; the subject is the player, as for the next four
	AskClose     Action = "ask-close"
	ConfirmClose Action = "yes-close"
	AskErase     Action = "ask-erase"
	ConfirmErase Action = "yes-erase"
)
