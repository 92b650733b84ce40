package store

import (
	"database/sql"
	"errors"
	"fmt"
	neturl "net/url"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"recess/games"
	"recess/internal/database"
	"recess/internal/database/databasetest"
)

// Databases hold this text, so every later version must read it the same way.
func TestTheStoredFormatOfAMatch(t *testing.T) {
	const stored = `{"starter":1,"setup":{"level":5,"vanishing":true,"digits":4,"secrets":[1729,3456],"day":20812,
		"large":true,"zero":1,"pace":3600000000000},"reposted":true,"reminded":true,"quiet":true,` +
		`"log":[{"by":0,"play":5}],"result":{"ending":"timed out","winner":1,"by":1,"solves":[{"by":1,"innings":3}]},` +
		`"turn_length":90000000000,"position":2,"answered":true,"begun":true,"level_fixed":true,"rematch_of":7,
			"earlier":{"wins":[1,2],"draws":3},` +
		`"history":{"undone":[{"by":1,"play":9}],"request":{"by":1,"to":2},"declined":[true,false],"rebuffed":true,
			"rolled_back":true,"forward":true},"shared":true,` +
		`"round":{"number":2,"points":[0,3],"runs":[{},{"began":"2026-12-25T00:00:00Z","took":1000000000}],
			"cut_short":true}}`
	b := open(t, databasetest.SQLite(t))
	m := b.put(challenge(ana, ben))
	check(t, b.db.Exec(t.Context(), `UPDATE matches SET state = $1`, stored))

	want := games.Match{
		ID: m.ID, Game: m.Game, Players: m.Players, Touched: m.Touched, Deadline: m.Deadline, Starter: 1,
		Setup: games.Setup{Level: games.Expert, Vanishing: true, Digits: 4, Secrets: [2]int{1729, 3456},
			Day: 20812, Large: true, Zero: games.ZeroAnywhere, Pace: time.Hour},
		Log:        []games.Move{{By: 0, Play: 5}},
		Result:     games.Result{Ending: games.TimedOut, Winner: 1, By: 1, Solves: []games.Solve{{By: 1, Innings: 3}}},
		TurnLength: 90 * time.Second, Position: 2, Answered: true, Begun: true, LevelFixed: true, RematchOf: 7,
		Earlier: games.Score{Wins: [2]int{1, 2}, Draws: 3},
		History: games.History{
			Undone: []games.Move{{By: 1, Play: 9}}, Request: &games.Request{By: 1, To: 2}, Declined: [2]bool{true},
			Rebuffed: true, RolledBack: true, Forward: true,
		},
		Shared: true, Reposted: true, Reminded: true, Quiet: true,
		Round: games.Round{Number: 2, Points: []int{0, 3}, Runs: []games.Run{{},
			{Began: time.Date(2026, time.December, 25, 0, 0, 0, 0, time.UTC), Took: time.Second}}, CutShort: true},
	}
	if got := b.get(m.ID).Match; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestTheStoredFormatOfSettings(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		_, err := b.ChangeSettings(t.Context(), 1, func(*games.Settings) {})
		check(t, err)
		check(t, b.db.Exec(t.Context(), `UPDATE servers SET settings = $1`,
			`{"turn":60000000000,"language":"ko","digits":4,"zero":2,"quiet":true,"recap":true,"zone":"UTC+9",
				"held":{"day":7,"until":"2026-12-25T00:00:00Z"}}`))
		want := games.Settings{
			Turn: time.Minute, Language: "ko", Digits: 4, Zero: games.NoZero, Quiet: true, Recap: true, Zone: "UTC+9",
			Held: games.HeldDay{Day: 7, Until: time.Date(2026, time.December, 25, 0, 0, 0, 0, time.UTC)},
		}
		if got, _, err := b.Membership(t.Context(), 1, ana); err != nil || got != want {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

// atSchema sets a database up as an earlier build did.
func atSchema(t *testing.T, url string, version int64) *sql.DB {
	driver, name, dialect, folder := "pgx", url, goose.DialectPostgres, "postgres"
	if !database.IsPostgres(url) {
		driver, name, dialect, folder = "sqlite", "file:"+neturl.PathEscape(url), goose.DialectSQLite3, "sqlite"
	}
	db, err := sql.Open(driver, name)
	check(t, err)
	provider, err := goose.NewProvider(dialect, db, os.DirFS("../database/migrations/"+folder))
	check(t, err)
	_, err = provider.UpTo(t.Context(), version)
	check(t, err)
	return db
}

func TestWhatAServerHadBecomesItsFirstSeason(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			db := atSchema(t, url, 4)
			withIDs := strings.NewReplacer("ana", fmt.Sprint(ana), "here", fmt.Sprint(server))
			_, err := db.Exec(withIDs.Replace(`INSERT INTO results VALUES
				(ana, here, 5, 'tictactoe', 'win', 1, 0, 0, 0), (ana, here, 5, 'tictactoe', 'win', 2, 0, 0, 0),
					(ana, here, 6, 'tictactoe', 'loss', 3, 0, 0, 0),
				(ana, here, -2, 'tictactoe', 'win', 4, 0, 0, 0), (ana, here, -2, 'tictactoe', 'win', 5, 0, 0, 0),
					(ana, here, -1, 'tictactoe', 'win', 6, 2, 0, 0),
				(ana, here, -1, 'baseball', 'win', 7, 0, 3, 0), (ana, here, -1, 'baseball', 'draw', 8, 0, 10, 0),
				(ana, here, -1, 'daily', 'win', -9, 0, 4, 7), (5, here, -1, 'daily', 'loss', -10, 0, 0, 7);
				INSERT INTO matches (id, version, game, server_id, channel_id, language, touched_at, ended_at,
					message_id, token, token_at, state)
				VALUES (-9, 1, 'daily', here, 1, 'en', 0, 1, 0, '', 0, '{"shared":true}')`))
			check(t, errors.Join(err, db.Close()))

			b := open(t, url)
			b.put(won(ana, 5))
			ranking, err := b.Leaderboard(t.Context(), server, games.Baseball, 0, ana, 10)
			got, hunt := b.place(ana), ranking.Own
			if err != nil || got.Wins != 5 || got.Beaten != 2 || hunt.Wins != 1 || hunt.Innings != 3 ||
				hunt.Beaten != 0 {
				t.Errorf("got %+v and %+v, %v", got, hunt, err)
			}
			daily, err := b.Leaderboard(t.Context(), server, games.Daily, 0, ana, 10)
			if err != nil || len(daily.Top) != 1 || daily.Own.Points != 8 || daily.Own.Rank != 1 {
				t.Errorf("its shared daily game gives %+v, %v", daily, err)
			}
			want := games.Turnout{Day: 7, Found: games.Solves{0, 0, 0, 1}, Missed: 1, Shared: 1,
				Best: []games.Share{{User: ana, Innings: 4}}, Streak: 1}
			if got, err := b.Turnout(t.Context(), server, 7, 8, 3); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("its daily games give %+v, %v", got, err)
			}
		})
	}
}
