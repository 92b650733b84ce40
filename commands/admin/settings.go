package admin

import (
	"slices"
	"time"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
	screens "recess/render/admin"
)

const errNoSuchChoice games.Refusal = "a setting cannot have that value"

var settingsControls = play.Controls{
	screens.OpenSetting:        turnPage,
	screens.SetZone:            setZone,
	screens.SetTurn:            setTurn,
	screens.SetLanguage:        setLanguage,
	screens.SetRule:            setRule,
	screens.SetServerReminders: setReminders,
	screens.SetRecap:           setRecap,
	screens.SetTidy:            setTidy,
	screens.StartTest:          startTest,
	screens.AskNewSeason:       askNewSeason,
	screens.ConfirmNewSeason:   confirmNewSeason,
}

func openSettings(r *play.Request) (bot.Reply, error) {
	reply, err := turnPage(r) // a command has no control, and so names the first page
	reply.As = bot.Whisper
	return reply, err
}

func turnPage(r *play.Request) (bot.Reply, error) {
	if _, err := r.ReadSettings(); err != nil {
		return bot.Reply{}, err
	}
	return show(r, screens.SettingsPage(r.Control.Arg))
}

// show turns the clicked card to one of its pages, drawn from r.Settings.
func show(r *play.Request, page screens.SettingsPage) (bot.Reply, error) {
	season, err := r.Store.Season(r.Ctx, r.Server)
	if err != nil {
		return bot.Reply{}, err
	}
	return play.Update(drawSettings(r, page, season, r.RememberCard()))
}

func drawSettings(r *play.Request, page screens.SettingsPage, season int, card int64) *bot.Message {
	return reader(r).Settings(page, screens.Server{
		Settings: r.Settings,
		HostTurn: r.Host.TurnTimeout,
		Calendar: r.Calendar(),
		Season:   season,
		Now:      r.Now,
		Card:     card,
	})
}

// change saves a change to the settings, and shows a page of the card as it then stands.
func change(r *play.Request, page screens.SettingsPage, apply func(*games.Settings)) (bot.Reply, error) {
	settings, err := r.Store.ChangeSettings(r.Ctx, r.Server, apply)
	if err != nil {
		return bot.Reply{}, err
	}
	r.Settings = settings
	return show(r, page)
}

func setTurn(r *play.Request) (bot.Reply, error) {
	turn := time.Duration(r.Control.Arg) * time.Minute
	if !slices.Contains(games.Turns(), turn) {
		return bot.Reply{}, errNoSuchChoice
	}
	return change(r, screens.SettingsTurn, func(s *games.Settings) { s.Turn = turn })
}

// setLanguage takes a pick in a menu, or the button that leaves the language to each starter.
func setLanguage(r *play.Request) (bot.Reply, error) {
	if r.In.HasValue && !slices.Contains(locale.Languages(), locale.Language(r.In.Value)) {
		return bot.Reply{}, errNoSuchChoice
	}
	return change(r, screens.SettingsLanguage, func(s *games.Settings) { s.Language = r.In.Value })
}

// setRule changes the one half of the rule that the button names, whatever has become of the other.
func setRule(r *play.Request) (bot.Reply, error) {
	rule := baseball.RuleOfCode(r.Control.Arg)
	return change(r, screens.SettingsRule, func(s *games.Settings) {
		if r.Control.Arg2 == screens.ZeroHalf {
			s.Zero = rule.Zero
		} else {
			s.Digits = rule.Digits
		}
	})
}

func setReminders(r *play.Request) (bot.Reply, error) {
	return change(r, screens.SettingsOverview, func(s *games.Settings) { s.Quiet = r.Control.Arg == 0 })
}

func setRecap(r *play.Request) (bot.Reply, error) {
	return change(r, screens.SettingsMore, func(s *games.Settings) { s.Recap = r.Control.Arg == 1 })
}

func setTidy(r *play.Request) (bot.Reply, error) {
	return change(r, screens.SettingsMore, func(s *games.Settings) { s.Tidy = r.Control.Arg == 1 })
}
