package main

import (
	"fmt"
	"os"
	"regexp"
	"syscall"
	"testing"

	. "recess/internal/tabletest"
)

func (tb *host) stop(bot *process) {
	Want(tb.Table, "signalling", bot.Process.Signal(syscall.SIGTERM), nil)
	tb.exits(bot, 0)
	tb.ForgetGateway()
}

func TestALostFileIsRefusedAndTheCommandThatIsGivenBringsItBack(t *testing.T) {
	tb := bareHost(t, "BACKUP_DIR=off", "METRICS_ADDR=127.0.0.1:0")
	bot := tb.spawn()
	tb.Beat(tb.Ana, tb.Ben)
	left := tb.Play(tb.Challenge(), 1, 2)
	tb.exits(tb.launch("check"), 0, "Backups: off", "Last 30 days: 1 server, 2 players, 1 game\n")
	tb.stop(bot)
	tb.exits(tb.launch("restore"), 1, "no copies")

	delete(tb.Settings, "BACKUP_DIR")
	tb.exits(tb.launch("check"), 0, "Backups: no daily copy yet")
	bot = tb.spawn()
	tb.Eventually("the backup is made", func() bool { return tb.metric("recess_last_backup_timestamp_seconds") > 0 })
	tb.exits(tb.launch("check"), 0, "Backups: 1 in")
	tb.Beat(tb.Ben, tb.Ana)
	Want(tb.Table, "games of tic-tac-toe", tb.metric(`recess_finished_games_total{kind="tictactoe"}`), 1)
	Want(tb.Table, "races", tb.metric(`recess_finished_games_total{kind="race"}`), 0)
	tb.stop(bot)

	Want(tb.Table, "losing the database", os.Remove(tb.Settings["DATABASE_URL"]), nil)
	tb.exits(tb.launch(), 1, "missing or empty", "start afresh")
	given := regexp.MustCompile(`run: recess restore (\S+)`).FindStringSubmatch(tb.Log.String())[1]
	tb.exits(tb.launch("check"), 1, "PROBLEM Database", given)
	tb.exits(tb.launch("restore"), 0, "\n  recess restore "+given)
	tb.exits(tb.launch("restore", "backups"), 1, "it is a folder")
	tb.exits(tb.launch("restore", given), 0, "closed with no result: 1", "No file was replaced", "missing or unreadable")
	tb.exits(tb.launch("check"), 0)

	tb.spawn()
	tb.Says(tb.Edited(tb.Tap(tb.Ana, left, 3)), "restored from a backup")
	tb.Beat(tb.Ana, tb.Ben)
	tb.Says(tb.Slash(tb.Ana, "stats").Message, "2 wins, 0 draws, 0 losses")
	tb.Recount()
}

func TestADamagedFileFailsHealthAndTheCheck(t *testing.T) {
	tb := bareHost(t, "METRICS_ADDR=127.0.0.1:0")
	tb.stop(tb.spawn())
	root := Query[int](tb.Table, `SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'matches'`)
	content, _ := os.ReadFile(tb.Settings["DATABASE_URL"])
	clear(content[root:][:2048])
	tb.write("recess.db", content)
	tb.exits(tb.launch("check"), 1, "PROBLEM Database", "recess restore")
	bot := tb.spawn()
	status, body := tb.probe("/healthz")
	Want(tb.Table, "/healthz", fmt.Sprint(status, " ", body), "503 the database file is damaged; stop the bot and run recess restore\n")
	tb.logs(`ERROR msg="the database file is damaged; stop the bot and run recess restore`)

	bot.kill()
	tb.Execute(`DELETE FROM goose_db_version WHERE version_id > 8`) // so it is one that a start would upgrade
	tb.exits(tb.launch("check"), 1, "PROBLEM Database", "recess restore")
}

func TestABackupThatFailsIsReportedAndStopsNoGame(t *testing.T) {
	tb := bareHost(t, "BACKUP_DIR=a file", "METRICS_ADDR=127.0.0.1:0")
	tb.write("a file", nil)
	tb.spawn()
	tb.logs("the daily backup failed")
	Want(tb.Table, "failures", tb.metric("recess_backup_failures_total"), 1)
	tb.Says(tb.Beat(tb.Ana, tb.Ben), "🏆")
	tb.exits(tb.launch("check"), 1, "PROBLEM Backups", "BACKUP_DIR")
}
