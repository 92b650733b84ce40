package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	. "recess/internal/tabletest"
)

func TestARestoreKeepsWhatItReplacesAndReversesNoResult(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	tb.Beat(tb.Ana, tb.Ben)
	won, left := tb.Play(tb.Challenge(), 1, 4, 2, 5), tb.Challenge()
	tb.awaitReceipts()
	tb.exits(tb.launch("backup", "monday.db"), 0)
	won = tb.Play(won, 3)
	tb.exits(tb.launch("restore", "monday.db"), 1, "in use; stop the bot")
	bot.kill()
	tb.ForgetGateway()

	tb.write("notes.txt", []byte("not a database, though it is long enough to be taken for one"))
	tb.write("empty.db", nil)
	tb.exits(tb.launch("restore", "missing.db"), 1, "nothing was restored: missing.db")
	tb.exits(tb.launch("restore", "notes.txt"), 1, "nothing was restored: notes.txt")
	tb.exits(tb.launch("restore", "empty.db"), 1, "not a database of Recess")
	tb.exits(tb.launch("restore", "monday.db"), 0, "closed with no result: 2", "kept for a week as")
	due := Query[int](tb.Table, `SELECT count(deadline) + count(due_at) FROM matches`)
	Want(tb.Table, "matches that could time out or be redrawn", due, 0)

	bot = tb.spawn()
	Want(tb.Table, "the board of the game that was won since", tb.Message(won.ID).Content, won.Content)
	tb.Says(tb.Edited(tb.Tap(tb.Ana, left, 1)), "restored from a backup. No result")
	tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win, 0 draws, 0 losses")
	bot.kill()
	tb.ForgetGateway()

	kept, _ := filepath.Glob(filepath.Join(tb.Dir, "backups", "*-replaced.db"))
	Want(tb.Table, "databases kept", len(kept), 1)
	tb.write("recess.db", []byte("damaged, and long enough to be read as a header by SQLite"))
	tb.exits(tb.launch("restore", kept[0]), 0)
	tb.spawn()
	tb.Says(tb.Slash(tb.Ana, "stats").Message, "2 wins")
}

func TestADatabaseThatIsDeletedUnderTheBotIsNoticed(t *testing.T) {
	tb := newHost(t, ByHTTP)
	tb.Settings["INTERACTIONS_ADDR"] = endpointHost.FindStringSubmatch(tb.Log.String())[1]
	m := tb.Play(tb.Challenge(), 1)
	tb.awaitHealth(0, "ok\n")
	if err := os.Remove(tb.Settings["DATABASE_URL"]); err != nil {
		t.Fatal(err)
	}
	tb.Whispered(tb.Tap(tb.Ben, m, 2), "Sorry")
	tb.awaitHealth(1, "unhealthy: the database file was deleted")
	tb.logs("recess restore")
}

var endpointHost = regexp.MustCompile(`url=http://(\S+)/interactions`)

func TestARestoreUndoesNoDeletionAndLiftsNoBlock(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	dan, eve, fay, other := tb.NewUser("dan"), tb.NewUser("eve"), tb.NewUser("fay"), tb.In(tb.NewID())
	forgetMe := func(u User) { tb.Press(u, tb.Slash(u, "forget-me").Message, "Yes") }
	forgetMe(tb.Ana) // who then plays again, so the backup is newer than this
	tb.Beat(tb.Ana, tb.Ben)
	tb.Beat(dan, eve)
	other.Beat(tb.Ana, fay)
	tb.exits(tb.launch("backup", "monday.db"), 0)
	forgetMe(tb.Ben)
	tb.exits(tb.launch("forget", "user", dan.ID, "--yes"), 0)
	tb.exits(tb.launch("forget", "server", other.Here.Server, "--yes"), 0)
	tb.Press(tb.Cho, tb.Press(tb.Cho, tb.Moderation(eve), "Erase").Message, "Yes")
	tb.Press(tb.Cho, tb.Moderation(fay), "Block")
	tb.stop(bot)

	for range 2 { // the second restore has only the first one's file to go by
		tb.exits(tb.launch("restore", "monday.db"), 0, "made again: 4")
	}
	if err := os.Remove(tb.Settings["DATABASE_URL"]); err != nil {
		t.Fatal(err)
	}
	tb.exits(tb.launch("restore", "monday.db"), 0, "missing or unreadable") // so it goes by a replaced file
	tb.Lacks(Message{Content: tb.Dump("")}, tb.Ben.ID, dan.ID, other.Here.Server)
	tb.spawn()
	tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win")
	tb.Lacks(tb.Slash(eve, "stats").Message, "1 loss")
	tb.Whispered(tb.Slash(fay, "stats"), "blocked you")
}

func TestARestoreRepeatsADeletionThatOnlyACopyKnowsOf(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	tb.Beat(tb.Ana, tb.Ben)
	tb.exits(tb.launch("backup", "monday.db"), 0)
	tb.Press(tb.Ben, tb.Slash(tb.Ben, "forget-me").Message, "Yes")
	tb.stop(bot)
	tb.exits(tb.launch("restore", "monday.db"), 0, "made again: 1") // which puts the file that knows among the copies

	monday, _ := os.ReadFile(filepath.Join(tb.Dir, "monday.db"))
	tb.write("recess.db", monday) // by hand
	tb.exits(tb.launch("restore", "monday.db"), 0, "made again: 1")
	tb.Lacks(Message{Content: tb.Dump("")}, tb.Ben.ID)
}
