package baseball

import (
	"strings"
	"time"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// A Calendar is where a player stands with the daily number.
type Calendar struct {
	Today      games.Day
	Next       time.Time // when tomorrow's number comes
	Streak     games.Streak
	Unfinished games.Day // an earlier game that they can still finish, or 0
	InServer   bool      // so that there are others to compare with
}

// Daily is the private message of a player's daily game. Notices go above it.
func (s Screen) Daily(v *rules.View, calendar Calendar, notices ...locale.Text) *render.Message {
	var text render.Lines
	for _, notice := range notices {
		text = append(text, "**"+s.Say(notice)+"**")
	}
	day := v.Setup.Day
	title := s.Say(locale.DailyTitle, s.date(day))
	opening, todo := title+"\n"+s.Say(locale.DailyRules), s.prompt(locale.YouGuess)
	switch played := len(v.Innings); {
	case played == 0:
		title = ""
	case played == 1 && !v.Over(): // a typed first guess skips the opening card
		title, todo = "", opening+"\n"+todo
	}
	text = append(text, s.scoreboard(v, opening, todo)...)

	next, streak := s.Say(locale.NextNumber, render.Timestamp(calendar.Next, 'f')), ""
	if day < calendar.Today {
		next = s.Say(locale.NewNumberOut)
	}
	if calendar.Streak.Current > 0 {
		streak = s.Count(locale.DayStreak, calendar.Streak.Current)
	}
	var notes render.Row
	if len(v.Innings) > 0 && !v.Over() {
		notes = s.notesButton(&v.Match)
	}
	text = append(text, render.Small(title, streak), render.Small(next))
	return render.Compose(text, s.dailyControls(v, calendar), notes, s.resume(calendar.Unfinished))
}

func (s Screen) dailyControls(v *rules.View, calendar Calendar) render.Row {
	var buttons render.Row
	switch {
	case !v.Over():
		buttons = render.Row{render.Button(render.Blue, s.Say(locale.GuessButton), render.Control{Action: DailyGuess, Arg: int(v.Setup.Day)})}
		if len(v.Innings) > 0 {
			buttons = append(buttons, s.giveUp(v))
		}
	case v.Result.Counts() && !v.Shared:
		buttons = render.Row{render.Button(render.Blue, s.Say(locale.ShareButton), render.Control{Action: Share, Match: v.ID})}
	}
	if v.Over() {
		buttons = append(buttons, s.LookBack(&v.Match, locale.ReviewButton, Review)...)
	}
	if calendar.InServer && v.Setup.Day == calendar.Today {
		buttons = append(buttons, render.Button(render.Grey, s.Say(locale.TodayButton), render.Control{Action: Today, Arg: int(v.Setup.Day)}))
	}
	return buttons
}

func (s Screen) resume(day games.Day) render.Row {
	if day == 0 {
		return nil
	}
	return render.Row{render.Button(render.Grey, s.Say(locale.ResumeButton, s.date(day)), render.Control{Action: DailyShow, Arg: int(day)})}
}

// Shared shows a finished daily game to the channel, as a grid of pegs with no digits.
func (s Screen) Shared(v *rules.View) *render.Message {
	text := render.Lines{
		render.Dotted(s.Say(locale.DailyTitle, s.date(v.Setup.Day)), s.took(v.Result.Innings(v.Starter))),
		render.Dotted(s.Player(&v.Match, v.Starter), s.sharedSkill(v)),
	}
	for _, inning := range v.Innings {
		misses := v.Setup.Digits - inning.Call.Strikes - inning.Call.Balls
		text = append(text, pegs(inning.Call)+strings.Repeat("⬛", misses))
	}
	return render.Compose(text, render.Row{render.Button(render.Blue, s.Say(locale.PlayButton), render.Control{Action: DailyPlay})})
}

// sharedSkill gives the skill of a finished game, if it has one.
func (s Screen) sharedSkill(v *rules.View) string {
	review, err := rules.Review(v)
	if err != nil || len(v.Innings) == 0 {
		return "" // the game is not over, or was never played
	}
	return s.skill(rules.Assess(review[games.First]))
}

func (s Screen) date(day games.Day) string {
	return s.Language.Date(day.Start(time.UTC))
}
