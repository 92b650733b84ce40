package main

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// A limit on the size of the process's files makes the kernel refuse its
// writes: all of them as on a read-only disk, or those that grow a file as on a
// full one. Unlike file modes, that works on root too.
func TestAnUnwritableDatabaseEndsInAnApologyAndRecovers(t *testing.T) {
	for name, limit := range map[string]func(logSize int64) uint64{
		"read-only": func(int64) uint64 { return 0 },
		"full":      func(logSize int64) uint64 { return uint64(logSize) + 5000 },
	} {
		t.Run(name, func(t *testing.T) {
			tb := bareTable(t, "METRICS_ADDR=127.0.0.1:0")
			bot := tb.spawn()
			m := tb.play(tb.challenge(), 1, 4, 2, 5)
			log, err := os.Stat(filepath.Join(tb.dir, "recess.db-wal"))
			if err != nil {
				t.Fatal(err)
			}
			setLimit := func(size uint64) {
				if err := unix.Prlimit(bot.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
					t.Fatal(err)
				}
			}

			setLimit(limit(log.Size()))
			tb.whispered(tb.tap(tb.ana, m, 3), "Sorry")
			tb.whispered(tb.slash(tb.ana, "baseball", guess("172")), "Sorry")
			tb.says(tb.slash(tb.ana, "stats").Message, "No finished games")
			tb.eventually("the bot reports it", func() bool { return !tb.healthy() })

			setLimit(unix.RLIM_INFINITY)
			tb.says(tb.play(tb.Message(m.ID), 3), "🏆")
			want(tb, "healthy", tb.healthy(), true)
			tb.recount()
		})
	}
}
