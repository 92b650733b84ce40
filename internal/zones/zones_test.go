package zones

import (
	"strings"
	"testing"
	"time"
)

func TestAZoneIsReadAsPeopleTypeIt(t *testing.T) {
	winter := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	for typed, want := range map[string]string{
		"Asia/Seoul": "Asia/Seoul +09:00", " seoul ": "Asia/Seoul +09:00", "ASIA / SEOUL": "Asia/Seoul +09:00", "서울": "Asia/Seoul +09:00", "KST": "Asia/Seoul +09:00",
		"new york": "America/New_York -05:00", "São Paulo": "America/Sao_Paulo -03:00", "port au prince": "America/Port-au-Prince -05:00",
		"buenos aires": "America/Argentina/Buenos_Aires -03:00", "US/Pacific": "US/Pacific -08:00",
		"UTC+9": "UTC+9 +09:00", "gmt +09:00": "UTC+9 +09:00", "+0530": "UTC+5:30 +05:30", "UTC−3:30": "UTC-3:30 -03:30", "ＵＴＣ＋９": "UTC+9 +09:00",
		"utc": "UTC +00:00", "UTC-0": "UTC +00:00", "Etc/UTC": "UTC +00:00",
		"South Korea": "Asia/Seoul +09:00", "india": "Asia/Kolkata +05:30", "Japan": "Asia/Tokyo +09:00",
		"Petersburg": "America/Indiana/Petersburg -05:00", "Samoa": "Pacific/Samoa -11:00",
	} {
		zone, err := Parse(typed)
		if err == nil {
			zone, err = Load(zone.String())
		}
		if err != nil {
			t.Errorf("%q: %v", typed, err)
		} else if got := zone.String() + winter.In(zone).Format(" -07:00"); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestWhatIsNoOneZoneIsRefused(t *testing.T) {
	for _, typed := range []string{
		"CST", "est", "IST", "west", "USA", "14:30",
		"", "9", "Local", "Atlantis", "UTC+15", "UTC+9:07", "Etc/GMT+9", "../../etc/passwd", "Asia",
	} {
		if zone, err := Parse(typed); err == nil {
			t.Errorf("%q: got %v", typed, zone)
		}
	}
}

// A menu sends back a zone's name, so each name must lead straight to its zone.
func TestEveryListedZoneIsFoundByItsName(t *testing.T) {
	for _, name := range append(strings.Fields(names), zonesOf(func(country) bool { return true })...) {
		if zone, _ := inJune.Find(name); zone == nil || zone.String() != name {
			t.Errorf("%s: got %v", name, zone)
		}
	}
}
