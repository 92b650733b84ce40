package render_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"github.com/mattn/go-runewidth"

	"recess/games"
	"recess/games/baseball"
	"recess/games/tictactoe"
	"recess/internal/locale"
	. "recess/render"
	adminscreens "recess/render/admin"
	baseballscreens "recess/render/baseball"
	playerscreens "recess/render/player"
	tictactoescreens "recess/render/tictactoe"
)

// Every kind of screen, at its fullest: the longest IDs, names and logs that it can have.

const longID = games.UserID(9_000_000_000_000_000_000)

var (
	someday  = games.Clock{Now: time.Unix(1_800_000_000, 0), Limit: 10 * time.Minute}
	longLink = Link(int64(longID), int64(longID), int64(longID))
	listings = []Listing{
		{games.TicTacToe, locale.TicTacToe}, {games.Duel, locale.Duel}, {games.Baseball, locale.Baseball},
		{games.Daily, locale.Daily}, {games.Race, locale.Race},
	}
	fourDigits = baseball.Rule{Digits: 4}
	longRule   = baseball.Rule{Digits: 4, Zero: games.ZeroAnywhere}
)

func must(errs ...error) {
	for _, err := range errs {
		if err != nil {
			panic(err)
		}
	}
}

func gridMatch(setup games.Setup, opponent games.UserID, cells ...int) *games.Match {
	m, err := games.Challenge(1, games.TicTacToe, setup, longID, opponent, someday)
	for _, cell := range cells {
		must(err, tictactoe.Play(&m, m.Players[m.Turn()], cell, m.Position, someday))
	}
	return &m
}

func duelMatch(throws int) *games.Match {
	m, err := games.Challenge(1, games.Duel, games.Setup{Digits: 4, Zero: games.ZeroAnywhere, Secrets: [2]int{1729, 1729}}, longID, longID+1, someday)
	m.Begun, m.Answered, m.RematchOf, m.Earlier = true, true, 1, games.Score{Wins: [2]int{2, 1}, Draws: 2}
	for range throws {
		must(err, baseball.Throw(&m, m.Players[m.Turn()], "1245", someday))
	}
	return &m
}

func huntMatch(m games.Match, guesses ...string) *games.Match {
	for i, typed := range guesses {
		user := longID
		if m.Game == games.Baseball {
			user += games.UserID(i)
		}
		must(baseball.Guess(&m, user, typed, someday.Now))
	}
	return &m
}

func raceMatch(racers, innings int) *games.Match {
	m := longRule.StartRace(1, longID, someday)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range games.UserID(racers) {
		for inning := 1; inning <= innings; inning++ {
			typed := "1245"
			if seat, _ := m.SeatOf(longID + i); inning == baseball.LastInning && i > 0 {
				typed = baseball.Number(m.SecretFor(seat)).String()
			}
			must(baseball.RaceGuess(&m, longID+i, typed, random, someday.Now.Add(time.Duration(inning)*time.Minute)))
		}
	}
	return &m
}

var fullRace = sync.OnceValue(func() *games.Match { return raceMatch(baseball.MaxRacers, baseball.LastInning) })

func ended(m *games.Match, result games.Result) *games.Match {
	m.End(result)
	return m
}

type (
	ticTacToeScreen = tictactoescreens.Screen
	baseballScreen  = baseballscreens.Screen
	adminScreen     = adminscreens.Screen
	playerScreen    = playerscreens.Screen
)

// every has the messages of every package.
type every struct {
	Screen
	ticTacToeScreen
	baseballScreen
	adminScreen
	playerScreen
}

func everyScreen(s Screen) every {
	return every{s, tictactoescreens.On(s), baseballscreens.On(s), adminscreens.On(s), playerscreens.On(s)}
}

type screen struct {
	name string
	*Message
}

func (s every) twoSeatScreens() []screen {
	asked := gridMatch(games.Setup{Vanishing: true, Pace: time.Hour}, longID+1, 1, 2, 3, 5, 4, 6)
	asked.History.Request = &games.Request{To: 2}
	won, computer := gridMatch(games.Setup{}, longID+1, 1, 2, 5, 3, 9), gridMatch(games.Setup{}, games.Computer)
	unbegun, _ := games.Challenge(1, games.Duel, games.Setup{Digits: 3}, longID, games.Computer, someday)
	options := func(m *games.Match, board *Message, choices [][]Choice) *Message {
		return s.Options(board, append(choices, s.PaceChoices(m, someday.Limit)), Control{Action: Back})
	}
	review, err := baseball.Review(baseball.ViewOf(duelMatch(22)))
	must(err)
	return []screen{
		{"open seat", s.TicTacToe(gridMatch(games.Setup{}, games.Nobody))},
		{"options: tic-tac-toe", options(computer, s.TicTacToe(computer), s.TicTacToeChoices(computer))},
		{"rollback asked", s.TicTacToe(asked)}, {"history", s.History(asked)},
		{"won", s.TicTacToe(won)}, {"replay", s.ReplayAtMistake(won)},
		{"drawn", s.TicTacToe(gridMatch(games.Setup{}, longID+1, 1, 2, 3, 5, 4, 6, 8, 7, 9))},
		{"won on 4×4", s.TicTacToe(gridMatch(games.Setup{Large: true}, longID+1, 1, 3, 2, 4, 5, 9, 6))},
		{"timed out", s.TicTacToe(ended(gridMatch(games.Setup{}, longID+1, 1, 2), games.Result{Ending: games.TimedOut, Winner: 1}))},
		{"resign?", s.Question(locale.AsksToResign, locale.ConfirmResignButton, Control{})},
		{"duel: secrets", s.Duel(baseball.ViewOf(&unbegun))},
		{"options: duel", options(&unbegun, s.Duel(baseball.ViewOf(&unbegun)), s.DuelChoices(baseball.ViewOf(&unbegun)))},
		{"duel", s.Duel(baseball.ViewOf(duelMatch(3)))}, {"duel: drawn", s.Duel(baseball.ViewOf(duelMatch(22)))},
		{"which game", s.AskWhichGame(1729, []baseballscreens.Destination{{Match: duelMatch(0), Action: baseballscreens.GuessInDuel}})}, {"review", s.Review(baseball.ViewOf(duelMatch(22)), review, games.First)},
		{"reminder", s.Reminder(longID, Entry{Match: asked, Title: locale.TicTacToe, Link: longLink})},
		{"games", s.Running(longID, slices.Repeat([]Entry{{Match: duelMatch(2), Title: locale.Duel, Link: longLink, IsHere: true}}, 1), 0, false)},
		{"games: full", s.Running(longID, append(slices.Repeat([]Entry{{Match: duelMatch(2), Title: locale.Duel, Link: longLink, IsHere: true}}, 7),
			Entry{Match: asked, Title: locale.TicTacToe, Link: longLink}), 17, true)},
	}
}

func (s every) huntScreens() []screen {
	calls := []string{"1235", "3456", "9172", "1792", "2345", "1345", "1245", "7345", "1728", "7129", "1729"}
	channel, daily := fourDigits.Start(1, longID, 1729, someday.Now), baseball.StartDaily(1, longID, 20_812, 172, someday.Now)
	calendar := baseballscreens.Calendar{Today: 20_812, Next: someday.Now, Streak: games.Streak{Current: 22}, Unfinished: 20_811, InServer: true}
	over := new(*fullRace())
	over.Round.Number, over.Round.Of, over.Round.Points = 5, 5, slices.Repeat([]int{30}, 20)
	over.TimeOut()
	turnout := games.Turnout{Day: 20_812, Found: games.Solves{0, 0, 1, 21, 5000}, Missed: 2, Shared: 40, Streak: 365}
	turnout.Best = append(slices.Repeat([]games.Share{{User: longID, Innings: 3}}, 9), games.Share{User: longID})
	// A search for the longest review found these.
	wordiest := strings.Fields("8304 1235 1236 2950 4975 2358 3978 6172 2591 7921 9128")
	crowded := huntMatch(fourDigits.Start(1, longID, 1729, someday.Now), wordiest...)
	review, err := baseball.Review(baseball.ViewOf(crowded))
	must(err)
	marked := baseball.Notes{Marks: [10]baseball.Mark{1, 1, 1, 1, 2, 2, 2, 2, 1, 1}}
	return []screen{
		{"review: shared", s.Review(baseball.ViewOf(crowded), review, games.First)},
		{"notes", s.Notes(baseball.ViewOf(duelMatch(21)), longID, marked)},
		{"notes: over", s.NotesOver(baseball.ViewOf(crowded), longID, longLink)},
		{"rules", s.Scoreboard(baseball.ViewOf(new(baseball.DefaultRule.Start(1, games.Nobody, 172, someday.Now))))},
		{"scoreboard", s.Scoreboard(baseball.ViewOf(huntMatch(channel, calls[:4]...)))},
		{"scoreboard: drawn", s.Scoreboard(baseball.ViewOf(huntMatch(fourDigits.Start(1, longID, 1729, someday.Now), calls...)))},
		{"form", s.NumberForm(Control{Action: baseballscreens.Guess}, longRule, nil)},
		{"form: no 0", s.NumberForm(Control{Action: baseballscreens.Secret}, baseball.Rule{Digits: 4, Zero: games.NoZero}, nil)},
		{"give up?", s.Question(locale.AsksToGiveUpDaily, locale.ConfirmGiveUpButton, Control{})},
		{"daily", s.Daily(baseball.ViewOf(huntMatch(daily, "123")), calendar)},
		{"daily: won", s.Daily(baseball.ViewOf(huntMatch(daily, "124", "345", "172")), calendar, locale.PlayedToday)},
		{"shared", s.Shared(baseball.ViewOf(huntMatch(daily, "124", "345", "172")))},
		{"today", s.Today(turnout, longNames, huntMatch(daily, "124", "126", "172"))}, {"recap", s.Recap(turnout, nil)},
		{"options: race", s.Options(s.Race(baseball.ViewOf(raceMatch(0, 0))), [][]Choice{s.RoundChoices(over)}, Control{})},
		{"racer: over", s.RacerCard(baseball.ViewOf(over), longID+20, longLink)},
		{"race: new", s.Race(baseball.ViewOf(raceMatch(0, 0)))},
		{"race: full", s.Race(baseball.ViewOf(fullRace()))},
		{"race: over", s.Race(baseball.ViewOf(over))}, {"finish?", s.FinishQuestion(1, 2)},
		{"racer", s.RacerCard(baseball.ViewOf(raceMatch(2, baseball.LastInning)), longID+1, longLink)},
	}
}

var longNames = Names{longID: "א" + strings.Repeat("@", 32)}

func (s every) otherScreens() []screen {
	stats := games.Stats{User: longID, Asker: longID + 1, HeadToHead: map[games.Game]games.Tally{}, Daily: games.Streak{Current: 1, Best: 365}}
	stats.Trends = map[games.Game]games.Trend{games.Baseball: {Latest: 1, Before: 11}, games.Duel: {Latest: 11, Before: 1}, games.Race: {Latest: 5, Before: 5}, games.Daily: {Latest: 5, Before: 5}}
	tally := games.Tally{Wins: 1021, Draws: 1003, Losses: 1015}
	for _, listing := range listings {
		record := games.Record{Game: listing.Game, Tally: tally, Streak: games.Streak{Current: 12, Best: 34}}
		if listing.Game != games.TicTacToe {
			record.Solves = slices.Repeat(games.Solves{200}, baseball.LastInning)
		}
		if stats.Records = append(stats.Records, record); listing.Game.HasTwoSeats() {
			stats.HeadToHead[listing.Game] = tally
			for _, level := range map[games.Game][]games.Level{games.TicTacToe: {1, 2, 3, 4}, games.Duel: {1, 2, 5}}[listing.Game] {
				stats.Records = append(stats.Records, games.Record{Game: listing.Game, Level: level, Tally: tally})
			}
		}
	}
	ranking := func(game games.Game, season int) *Message {
		place := games.Place{Rank: 10, User: longID, Game: game, Wins: tally.Wins, Beaten: 102, Innings: 5000}
		own := place
		own.User, own.Rank = longID+1, 100_000
		return s.Leaderboard(games.Leaderboard{Game: game, Top: slices.Repeat([]games.Place{place}, 10), More: 99_990, Own: own, Season: season, Endings: slices.Repeat([]time.Time{someday.Now}, 40)}, listings, longNames)
	}
	server := adminscreens.Server{HostTurn: 10 * time.Minute, Calendar: games.Calendar{Zone: time.UTC}.MoveTo(time.FixedZone("UTC-12", -12*3600), someday.Now), Season: 2, Now: someday.Now}
	server.Calendar.Zone = time.UTC
	flipped := server // so that each toggle has its other label
	flipped.Quiet, flipped.Recap, flipped.Tidy = true, true, true
	tops := map[games.Game]games.Leaderboard{}
	for _, listing := range listings {
		top := games.Leaderboard{More: 100}
		for _, rank := range []int{1, 2, 3, 3, 3, 3, 3, 3} {
			top.Top = append(top.Top, games.Place{Rank: rank, User: longID, Game: listing.Game, Wins: tally.Wins, Beaten: 102, Innings: 5000, Points: 1000})
		}
		tops[listing.Game] = top
	}
	screens := []screen{
		{"podium", s.Podium(41, tops, listings, longNames)},
		{"stats", s.Record(stats, listings)}, {"leaderboard", ranking(games.Duel, 41)}, {"leaderboard: past", ranking(games.Race, 20)},
		{"forget?", s.ForgetPrompt()}, {"settings", s.Settings(adminscreens.SettingsOverview, server)},
		{"settings: more", s.Settings(adminscreens.SettingsMore, server)}, {"muted", s.Muted()},
		{"settings: flipped", s.Settings(adminscreens.SettingsOverview, flipped)}, {"settings: more, flipped", s.Settings(adminscreens.SettingsMore, flipped)},
		{"options: rule", s.Settings(adminscreens.SettingsRule, server)},
		{"options: turn", s.Settings(adminscreens.SettingsTurn, server)}, {"options: language", s.Settings(adminscreens.SettingsLanguage, server)},
		{"zone form", s.ZoneForm()}, {"zone?", s.WhichZone(someZones, someday.Now)}, {"no zone", s.WhichZone(nil, someday.Now)},
		{"season?", s.NewSeasonQuestion(2, 0)},
		{"test", s.TestPost(longID, 0, someday.Now)}, {"test: ping", s.TestPing(longID)},
		{"test: report", s.TestReport([]adminscreens.TestLine{
			{Step: locale.TestStepPost, Failed: true, Code: 200000, Status: 0, Noticed: locale.WithoutPost, Cure: locale.CureFilter},
			{Step: locale.TestStepRead, Failed: true, Code: 0, Status: 0, Noticed: locale.TestAltered, Cure: locale.CureHost},
			{Step: locale.TestStepToken, Failed: true, Code: 10008, Status: 0, Noticed: locale.WithoutToken, Cure: locale.CureAbsent},
			{Step: locale.TestStepChannel, Failed: true, Code: 50001, Status: 0, Noticed: locale.WithoutChannel, Cure: locale.CureAccess},
			{Step: locale.TestStepPing, Failed: true, Code: 160005, Status: 0, Noticed: locale.WithoutPing, Cure: locale.CureThread},
			{Step: locale.TestStepDelete, Failed: true, Code: 0, Status: 503, Noticed: locale.WithoutDelete, Cure: locale.CureWait},
			{Step: locale.TestStepName, Failed: true, Code: 10004, Status: 0, Noticed: locale.WithoutName, Cure: locale.CureInvite},
		})},
		{"moderation", s.Moderation(longID, false, 2, 0)}, {"moderation: blocked", s.Moderation(longID, true, 2, 0)},
		{"close?", s.CloseQuestion(longID, 0)}, {"erase?", s.EraseQuestion(longID)},
	}
	host := playerscreens.Host{Turn: 90 * time.Second, PrivacyURL: "https://example.com/" + strings.Repeat("p", 388), CommandID: func(string) int64 { return int64(longID) }}
	for page := range 7 {
		screens = append(screens, screen{fmt.Sprint("help ", page), s.Help(page, host)})
	}
	return screens
}

// phone is the width of a message on a screen of 360 pixels, in the preview.
const phone = 325

// pixels estimates the width of a row of buttons there, in the widest font that the preview is likely to get.
func pixels(labels []string) (width int) {
	for _, label := range labels {
		text := 0
		for _, r := range label {
			switch columns := new(runewidth.Condition).StringWidth(string(r)); {
			case columns != 1:
				text += 7 * columns
			case strings.ContainsRune(" ijlrtfíıιίΙ.'", r):
				text += 5
			default:
				text += 9
			}
		}
		width += max(24+text, 60) + 6
	}
	return width - 6
}

// With -v this prints the screens, for a translator to read: go test ./render -v -run 'TestEveryScreen/de$'
func TestEveryScreenFitsInEveryLanguage(t *testing.T) {
	for _, language := range locale.Languages() {
		t.Run(string(language), func(t *testing.T) {
			s := everyScreen(Screen{Language: language, Bot: int64(longID - 1)})
			if call := s.Say(locale.Scored, 1, 2); new(runewidth.Condition).StringWidth(call) > 7 || new(runewidth.Condition).StringWidth(s.Say(locale.ScoredOut)) > new(runewidth.Condition).StringWidth(call) {
				t.Errorf("Scored is over 7 columns wide, or ScoredOut is wider")
			}
			for _, screen := range slices.Concat(s.twoSeatScreens(), s.huntScreens(), s.otherScreens()) {
				shown := append([]string{screen.Title + screen.Content}, screen.check(t, language == locale.English || language == locale.Korean)...)
				if testing.Verbose() && !t.Failed() {
					t.Logf("\n━━ %s\n%s", screen.name, brief(strings.Join(shown, "\n")))
				}
			}
		})
	}
}

// listLike matches a line that starts with a number and a full stop, also after the mark of a heading or small print.
var listLike = regexp.MustCompile(`(?m)^(-# |#+ )?\d+\. .*`)

// check holds a screen to Discord's limits and a phone's, and returns its controls as lines of text.
func (s screen) check(t *testing.T, mustFit bool) (shown []string) {
	t.Helper()
	limit := func(what, text string, most int) {
		if n := utf8.RuneCountInString(text); n > most || strings.Contains(text, "<no value>") {
			t.Errorf("%s: %s has %d characters, of %d at most:\n%s", s.name, what, n, most, brief(text))
		}
	}
	limit("the text", s.Content, 2000)
	limit("the title", s.Title, 45)
	if line := listLike.FindString(s.Content); line != "" {
		t.Errorf("%s: Discord may draw %q as a list, and renumber it", s.name, line)
	}
	if len(s.Components) > MaxRows {
		t.Errorf("%s has %d rows", s.name, len(s.Components))
	}
	var all []string
	for _, r := range s.Components {
		if input, isField := r.(Field); isField {
			limit("the label", input.Label, 45)
			limit("the hint", input.Hint, 100)
			shown = append(shown, input.Label+" ["+input.Hint+"]")
			continue
		}
		var labels []string
		for _, c := range r.(discordgo.ActionsRow).Components {
			switch c := c.(type) {
			case discordgo.Button:
				if limit("a label", c.Label, 80); slices.Contains(all, c.Label) && len(c.Label) > 1 {
					t.Errorf("%s: two buttons say %q", s.name, c.Label)
				}
				labels, all = append(labels, c.Label), append(all, c.Label)
			case discordgo.SelectMenu:
				limit("a menu's prompt", c.Placeholder, 150)
				limit("a menu, in choices,", strings.Repeat(".", len(c.Options)), MaxOptions)
				for _, option := range c.Options {
					limit("a choice", option.Label, 100)
					limit("a choice's small print", option.Description, 100)
				}
				last := c.Options[len(c.Options)-1]
				shown = append(shown, "▾ "+Dotted(c.Placeholder, c.Options[0].Label, "…", last.Label, last.Description))
			}
		}
		room := phone
		if !mustFit && strings.HasPrefix(s.name, "options") {
			room += phone / 2 // these have no row to spare, so in a wordy language one may wrap
		}
		if width := pixels(labels); width > room {
			t.Errorf("%s: the row %q is about %d letters too wide for a phone", s.name, labels, (width-room+8)/9)
		}
		if len(labels) > 0 && len(labels[0]) > 2 {
			shown = append(shown, "["+strings.Join(labels, "] [")+"]")
		}
	}
	return shown
}

// brief leaves out what is there only to fill a screen.
func brief(text string) string {
	text = strings.NewReplacer(longLink, "(link)", PlainText(longNames[longID]), "Name", "90000000000000000", "", strings.Repeat("p", 388), "").Replace(text)
	rows := strings.Split(text, "\n")
	if len(rows) > 24 {
		rows = slices.Concat(rows[:12], []string{"⋮"}, rows[len(rows)-12:])
	}
	return strings.Join(slices.Compact(rows), "\n")
}
