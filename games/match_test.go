package games

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestADayStartsAtItsFirstMomentInEveryZone(t *testing.T) {
	// Havana and Santiago skip midnight once a year, and Havana has it twice.
	for _, name := range []string{"UTC", "Asia/Seoul", "America/Havana", "America/Santiago", "Pacific/Kiritimati"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for day := Day(20_454); day < 20_454+365; day++ {
			if start := day.Start(zone); DayOf(start) != day || DayOf(start.Add(-time.Second)) != day-1 {
				t.Errorf("%s: day %d starts at %v", name, day, start)
			}
		}
	}
}

func TestDailyStreak(t *testing.T) {
	played := []DayPlayed{{1, true}, {2, true}, {3, true}, {4, false}, {5, true}, {7, true}, {8, true}}
	for today, want := range map[Day]Streak{8: {2, 3}, 9: {2, 3}, 10: {0, 3}} {
		if got := DailyStreak(played, today); got != want {
			t.Errorf("on day %d: got %+v, want %+v", today, got, want)
		}
	}
}
