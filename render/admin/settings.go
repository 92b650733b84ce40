package admin

import (
	"cmp"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
	baseballscreens "recess/render/baseball"
)

// A Server is what the settings card shows.
type Server struct {
	games.Settings
	HostTurn time.Duration
	Calendar games.Calendar
	Season   int
	Now      time.Time
	Card     int64 // names this card, for the buttons whose answer is another message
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
func (s Screen) Settings(page SettingsPage, server Server) *render.Message {
	card, back := render.Compose(s.settingsText(server), s.settingsControls(server)...), render.Control{Action: OpenSetting}
	switch page {
	case SettingsTurn:
		return s.Options(card, s.turnChoices(server), back)
	case SettingsRule:
		return s.Options(card, s.serverRuleChoices(server), back)
	case SettingsMore:
		return render.Compose(s.settingsText(server), s.moreControls(server)...)
	case SettingsLanguage:
		starters := render.Choice{Label: s.Say(locale.StartersLanguage), Control: render.Control{Action: SetLanguage}, Chosen: server.Language == ""}
		page := s.Options(card, [][]render.Choice{{starters}}, back)
		page.Components = slices.Insert(page.Components, 1, render.Compose(nil, s.languageMenus(server)...).Components...)
		return page
	}
	return card
}

func (s Screen) settingsText(server Server) render.Lines {
	language, reminders := s.Say(locale.StartersLanguage), locale.ServerRemindersOn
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
	_, next := server.Calendar.Today(server.Now)
	nextNumber := locale.NextMidnight
	if midnight := (games.DayOf(server.Now.In(zone)) + 1).Start(zone); !next.Equal(midnight) {
		nextNumber = locale.DayHeld
	}
	return render.Lines{
		s.Say(locale.SettingsTitle),
		s.Say(locale.TurnIs, s.Duration(cmp.Or(server.Turn, server.HostTurn))),
		s.Say(locale.ZoneIs, render.PlainText(zone.String())),
		render.Small(s.Say(nextNumber, render.Timestamp(next, 'f'))),
		s.Say(locale.LanguageIs, language),
		s.Say(locale.RuleIs, baseballscreens.On(s.Screen).RuleLine(baseball.UsualRule(server.Settings))),
		s.Say(reminders),
		s.Say(recap),
		s.Say(tidy),
		s.Say(locale.SeasonIs, server.Season),
		render.Small(s.Say(locale.SettingsNote)),
		render.Small(s.Say(locale.TestNote)),
	}
}

// settingsControls is the card's first page.
func (s Screen) settingsControls(server Server) []render.Row {
	open := func(label locale.Text, page SettingsPage) discordgo.Button {
		return render.Button(render.Grey, s.Say(label), render.Control{Action: OpenSetting, Arg: int(page)})
	}
	return []render.Row{
		{open(locale.TurnButton, SettingsTurn), render.Button(render.Grey, s.Say(locale.ZoneButton), render.Control{Action: SetZone})},
		{open(locale.LanguageButton, SettingsLanguage), open(locale.RuleButton, SettingsRule)},
		{s.toggle(SetServerReminders, !server.Quiet, locale.RemindersOnButton, locale.RemindersOffButton)},
		{open(locale.MoreButton, SettingsMore)},
	}
}

func (s Screen) moreControls(server Server) []render.Row {
	return []render.Row{
		{s.toggle(SetRecap, server.Recap, locale.RecapOnButton, locale.RecapOffButton)},
		{s.toggle(SetTidy, server.Tidy, locale.TidyOnButton, locale.TidyOffButton)},
		{
			render.Button(render.Grey, s.Say(locale.TestButton), render.Control{Action: StartTest, Arg2: server.Card}),
			render.Button(render.Red, s.Say(locale.NewSeasonButton), render.Control{Action: AskNewSeason, Arg2: server.Card}),
		},
		{render.Button(render.Grey, s.Say(locale.BackButton), render.Control{Action: OpenSetting})},
	}
}

// toggle is a button that sets the opposite of on. Its Arg is the new value, so pressing it twice is pressing it once.
func (s Screen) toggle(action render.Action, on bool, turnOn, turnOff locale.Text) discordgo.Button {
	if on {
		return render.Button(render.Grey, s.Say(turnOff), render.Control{Action: action})
	}
	return render.Button(render.Grey, s.Say(turnOn), render.Control{Action: action, Arg: 1})
}

func (s Screen) turnChoices(server Server) [][]render.Choice {
	var choices []render.Choice
	for _, turn := range render.ShortestFirst(games.Turns(), server.HostTurn) {
		length := cmp.Or(turn, server.HostTurn)
		choices = append(choices, render.Choice{
			Label:   s.DurationLabel(length),
			Control: render.Control{Action: SetTurn, Arg: int(turn / time.Minute)},
			Chosen:  length == cmp.Or(server.Turn, server.HostTurn),
		})
	}
	return slices.Collect(slices.Chunk(choices, 2))
}

// serverRuleChoices is baseball's RuleChoices with controls that set the server's rule.
func (s Screen) serverRuleChoices(server Server) [][]render.Choice {
	choices := baseballscreens.On(s.Screen).RuleChoices(0, baseball.UsualRule(server.Settings), false)
	digits, zeros := choices[0], choices[1]
	for i := range digits {
		digits[i].Control.Action = SetRule
	}
	for zero := range zeros {
		rule := baseball.Rule{Digits: baseball.DefaultRule.Digits, Zero: games.ZeroRule(zero)}
		zeros[zero].Control = render.Control{Action: SetRule, Arg: rule.Code(), Arg2: ZeroHalf}
	}
	return choices
}

// languageMenus has as many menus as the languages need, each named by its first and last.
func (s Screen) languageMenus(server Server) (rows []render.Row) {
	all := locale.Languages()
	menus := (len(all) + render.MaxOptions - 1) / render.MaxOptions
	for languages := range slices.Chunk(all, (len(all)+menus-1)/menus) {
		var options []discordgo.SelectMenuOption
		for _, language := range languages {
			options = append(options, discordgo.SelectMenuOption{Label: language.Name(), Value: string(language), Default: string(language) == server.Language})
		}
		rows = append(rows, render.Menu(options[0].Label+" … "+options[len(options)-1].Label, render.Control{Action: SetLanguage, Arg: len(rows) + 1}, options))
	}
	return rows
}

// NewSeasonQuestion asks before a season is ended.
func (s Screen) NewSeasonQuestion(season int, card int64) *render.Message {
	asks := s.Say(locale.AsksForSeason, season) + "\n" + s.Say(locale.PodiumNotice)
	return s.YesOrNo(asks, locale.ConfirmSeasonButton, locale.NoButton, render.Control{Action: ConfirmNewSeason, Arg: season, Arg2: card})
}

// SeasonBegun says which season it now is.
func (s Screen) SeasonBegun(season int) *render.Message {
	return render.Compose(render.Lines{s.Say(locale.SeasonBegun, season)})
}
