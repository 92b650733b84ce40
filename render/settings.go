package render

import (
	"cmp"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// A Server is what the settings card shows.
type Server struct {
	games.Settings
	HostTurn time.Duration
	Calendar games.Calendar
	Season   int
	Now      time.Time
}

// A SettingsPage says which controls the settings card has. The numbers stand in posted buttons.
type SettingsPage int

// The pages.
const (
	SettingsOverview SettingsPage = iota
	SettingsTurn
	SettingsLanguage
	SettingsRule
	SettingsMore
)

// ZeroHalf is the Arg2 of a SetRule button that chooses the rule for zero. The others choose the digits.
const ZeroHalf = 1

// Settings is the private card of a server's settings. Every page has the same text.
func (s Screen) Settings(page SettingsPage, server Server) *Message {
	card, back := message(s.settingsText(server), s.settingsControls(server)...), Control{Action: OpenSetting}
	switch page {
	case SettingsTurn:
		return s.Options(card, s.turnChoices(server), back)
	case SettingsRule:
		return s.Options(card, s.serverRuleChoices(server), back)
	case SettingsMore:
		return message(s.settingsText(server), s.moreControls(server)...)
	case SettingsLanguage:
		starters := Choice{Label: s.say(locale.StartersLanguage), Control: Control{Action: SetLanguage}, Chosen: server.Language == ""}
		page := s.Options(card, [][]Choice{{starters}}, back)
		page.Components = slices.Insert(page.Components, 1, message(nil, s.languageMenus(server)...).Components...)
		return page
	}
	return card
}

func (s Screen) settingsText(server Server) lines {
	language, reminders := s.say(locale.StartersLanguage), locale.ServerRemindersOn
	if server.Language != "" {
		language = locale.Of(server.Language).Name()
	}
	if server.Quiet {
		reminders = locale.ServerRemindersOff
	}
	recap := locale.RecapOff
	if server.Recap {
		recap = locale.RecapOn
	}
	tidy := locale.TidyOff
	if server.Tidy {
		tidy = locale.TidyOn
	}
	zone := server.Calendar.Zone
	midnight, held := (games.DayOf(server.Now.In(zone)) + 1).Start(zone), ""
	if _, next := server.Calendar.Today(server.Now); !next.Equal(midnight) {
		held = s.say(locale.DayHeld, stamp(next, 'f'))
	}
	return lines{
		s.say(locale.SettingsTitle),
		s.say(locale.TurnIs, s.duration(cmp.Or(server.Turn, server.HostTurn))),
		s.say(locale.ZoneIs, plainText(zone.String())), small(s.say(locale.NextMidnight, stamp(midnight, 'f'))), small(held),
		s.say(locale.LanguageIs, language),
		s.say(locale.RuleIs, s.rule(baseball.UsualRule(server.Settings))),
		s.say(reminders),
		s.say(recap),
		s.say(tidy),
		s.say(locale.SeasonIs, server.Season),
		small(s.say(locale.SettingsNote)),
		small(s.say(locale.TestNote)),
	}
}

// settingsControls is the card's first page. It has as many rows as moreControls,
// so that a second tap on More or Back lands on the other one.
func (s Screen) settingsControls(server Server) []row {
	open := func(label locale.Text, page SettingsPage) discordgo.Button {
		return button(grey, s.say(label), Control{Action: OpenSetting, Arg: int(page)})
	}
	return []row{
		{open(locale.TurnButton, SettingsTurn), button(grey, s.say(locale.ZoneButton), Control{Action: SetZone})},
		{open(locale.LanguageButton, SettingsLanguage), open(locale.RuleButton, SettingsRule)},
		{s.toggle(SetServerReminders, !server.Quiet, locale.RemindersOnButton, locale.RemindersOffButton)},
		{open(locale.MoreButton, SettingsMore)},
	}
}

func (s Screen) moreControls(server Server) []row {
	return []row{
		{s.toggle(SetRecap, server.Recap, locale.RecapOnButton, locale.RecapOffButton)},
		{s.toggle(SetTidy, server.Tidy, locale.TidyOnButton, locale.TidyOffButton)},
		{
			button(grey, s.say(locale.TestButton), Control{Action: StartTest}),
			button(red, s.say(locale.NewSeasonButton), Control{Action: AskNewSeason}),
		},
		{button(grey, s.say(locale.BackButton), Control{Action: OpenSetting})},
	}
}

// toggle is a button that sets the opposite of on. Its Arg is the new value, so pressing it twice is pressing it once.
func (s Screen) toggle(action Action, on bool, turnOn, turnOff locale.Text) discordgo.Button {
	if on {
		return button(grey, s.say(turnOff), Control{Action: action})
	}
	return button(grey, s.say(turnOn), Control{Action: action, Arg: 1})
}

func (s Screen) turnChoices(server Server) [][]Choice {
	var choices []Choice
	for _, turn := range shortestFirst(games.Turns(), server.HostTurn) {
		length := cmp.Or(turn, server.HostTurn)
		choices = append(choices, Choice{
			Label:   s.durationLabel(length),
			Control: Control{Action: SetTurn, Arg: int(turn / time.Minute)},
			Chosen:  length == cmp.Or(server.Turn, server.HostTurn),
		})
	}
	return slices.Collect(slices.Chunk(choices, 2))
}

// serverRuleChoices is [Screen.RuleChoices] with controls that set the server's rule.
func (s Screen) serverRuleChoices(server Server) [][]Choice {
	choices := s.RuleChoices(0, baseball.UsualRule(server.Settings), false)
	digits, zeros := choices[0], choices[1]
	for i := range digits {
		digits[i].Control.Action = SetRule
	}
	for zero := range zeros {
		rule := baseball.Rule{Digits: baseball.DefaultRule.Digits, Zero: games.ZeroRule(zero)}
		zeros[zero].Control = Control{Action: SetRule, Arg: rule.Code(), Arg2: ZeroHalf}
	}
	return choices
}

// languageMenus has as many menus as the languages need, each named by its first and last.
func (s Screen) languageMenus(server Server) (rows []row) {
	all := locale.Languages()
	menus := (len(all) + maxOptions - 1) / maxOptions
	for languages := range slices.Chunk(all, (len(all)+menus-1)/menus) {
		var options []discordgo.SelectMenuOption
		for _, language := range languages {
			options = append(options, discordgo.SelectMenuOption{Label: language.Name(), Value: string(language), Default: string(language) == server.Language})
		}
		rows = append(rows, menu(options[0].Label+" … "+options[len(options)-1].Label, Control{Action: SetLanguage, Arg: len(rows) + 1}, options))
	}
	return rows
}

// NewSeasonQuestion asks before a season is ended.
func (s Screen) NewSeasonQuestion(season int) *Message {
	asks := s.say(locale.AsksForSeason, season) + "\n" + s.say(locale.PodiumNotice)
	return s.question(asks, locale.ConfirmSeasonButton, locale.NoButton, Control{Action: ConfirmNewSeason, Arg: season})
}

// SeasonBegun says which season it now is.
func (s Screen) SeasonBegun(season int) *Message {
	return message(lines{s.say(locale.SeasonBegun, season)})
}
