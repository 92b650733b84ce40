package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "recess/internal/tabletest"
)

func TestPlayGoesOnAfterARestoreFromADailyBackup(t *testing.T) {
	tb := bareHost(t)
	stop := func(bot *process) {
		Want(tb.Table, "signalling", bot.Process.Signal(syscall.SIGTERM), nil)
		tb.exits(bot, 0)
		tb.ForgetGateway()
	}
	bot := tb.spawn()
	tb.Beat(tb.Ana, tb.Ben)
	left := tb.Play(tb.Challenge(), 1, 2)
	tb.exits(tb.launch("check"), 0, "Backups: off; set BACKUP_DIR", "Last 30 days: 1 server, 2 players, 1 game\n")
	stop(bot)

	tb.Settings["BACKUP_DIR"], tb.Settings["METRICS_ADDR"] = "daily backups", "127.0.0.1:0"
	tb.exits(tb.launch("check"), 0, "Backups: none yet")
	bot = tb.spawn()
	tb.Eventually("the backup is made", func() bool { return tb.metric("recess_last_backup_timestamp_seconds") > 0 })
	tb.exits(tb.launch("check"), 0, "Backups: 1 in")
	tb.Beat(tb.Ben, tb.Ana)
	Want(tb.Table, "games of tic-tac-toe", tb.metric(`recess_finished_games_total{kind="tictactoe"}`), 1)
	Want(tb.Table, "races", tb.metric(`recess_finished_games_total{kind="race"}`), 0)
	stop(bot)

	Want(tb.Table, "losing the database", os.Remove(tb.Settings["DATABASE_URL"]), nil)
	copies, _ := filepath.Glob(filepath.Join(tb.Dir, "daily backups", "*"))
	Want(tb.Table, "copies", len(copies), 1)
	tb.exits(tb.launch("check"), 0, "WARNING Database", `recess restore "daily backups/`+filepath.Base(copies[0])+`"`)
	bot = tb.spawn()
	tb.logs(`WARN msg="the database file is missing`)
	stop(bot)
	Want(tb.Table, "removing the empty one", os.Remove(tb.Settings["DATABASE_URL"]), nil)
	tb.exits(tb.launch("restore", "daily backups"), 1, "it is a folder")
	tb.exits(tb.launch("restore", copies[0]), 0, "closed with no result: 1", "no database at that path", "forgotten")
	tb.exits(tb.launch("check"), 0)
	tb.Lacks(Message{Content: tb.Log.String()}, "not as Recess wrote it")
	tb.spawn()
	tb.Says(tb.Edited(tb.Tap(tb.Ana, left, 3)), "restored from a backup")
	tb.Beat(tb.Ana, tb.Ben)
	tb.Says(tb.Slash(tb.Ana, "stats").Message, "2 wins, 0 draws, 0 losses")
	tb.Recount()
}

func TestABackupThatFailsIsReportedAndStopsNoGame(t *testing.T) {
	tb := bareHost(t, "BACKUP_DIR=a file", "METRICS_ADDR=127.0.0.1:0")
	tb.write("a file", nil)
	tb.spawn()
	tb.logs("the daily backup failed")
	Want(tb.Table, "failures", tb.metric("recess_backup_failures_total"), 1)
	tb.Says(tb.Beat(tb.Ana, tb.Ben), "🏆")
	tb.exits(tb.launch("check"), 1, "PROBLEM Backups", "must be able to write to BACKUP_DIR")
}
