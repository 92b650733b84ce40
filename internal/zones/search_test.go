package zones

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
)

// inJune searches when it is 14:30 in Seoul.
var inJune = Search{Language: language.English, Now: time.Date(2026, time.June, 1, 5, 30, 40, 0, time.UTC)}

// found spells out what a search gives: "=" and the sure zone, or the lists with "|" between them.
func found(s Search, typed string) string {
	sure, lists := s.Find(typed)
	if sure != nil {
		return "= " + sure.String()
	}
	var spelt []string
	for _, list := range lists {
		var cities []string
		for _, choice := range list {
			cities = append(cities, choice.Zone.String()[strings.LastIndex(choice.Zone.String(), "/")+1:])
		}
		spelt = append(spelt, strings.Join(cities, " "))
	}
	return strings.Join(spelt, " | ")
}

func wantFound(t *testing.T, s Search, cases map[string]string) {
	t.Helper()
	for typed, want := range cases {
		if got := found(s, typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestACountryWithOneTimeIsTakenAtOnce(t *testing.T) {
	wantFound(t, inJune, map[string]string{
		"South Korea": "= Asia/Seoul", "대한민국": "= Asia/Seoul", "germany": "= Europe/Berlin", "Deutschland": "= Europe/Berlin",
		"U.K.": "= Europe/London", "Czechia": "= Europe/Prague", "Czech Republic": "= Europe/Prague", "Türkiye": "= Europe/Istanbul",
		"Argentina": "= America/Argentina/Buenos_Aires", "cote d’ivoire": "= Africa/Abidjan", "Singapore": "= Asia/Singapore",
		"독일": "",
	})
	wantFound(t, Search{Language: language.Korean, Now: inJune.Now}, map[string]string{"독일": "= Europe/Berlin"})
	wantFound(t, Search{Language: language.Russian, Now: inJune.Now}, map[string]string{"США": ""})
}

func TestACountryWithSeveralTimesOffersOneZoneForEach(t *testing.T) {
	const states = "New_York Chicago Denver Phoenix Los_Angeles Anchorage Adak Honolulu"
	wantFound(t, inJune, map[string]string{
		"United States": states, "USA": states, "us": states,
		"Australia": "Sydney Adelaide Lord_Howe Brisbane Darwin Perth Eucla",
		"Brasil":    "Sao_Paulo Manaus Noronha Eirunepe",
		"Spain":     "Madrid Canary",
	})
}

func TestANameThatCouldMisleadIsNeverTakenAtOnce(t *testing.T) {
	wantFound(t, inJune, map[string]string{
		"Petersburg": "Petersburg", "San Juan": "San_Juan", "Córdoba": "Cordoba", "Victoria": "Victoria",
		"Samoa": "Samoa Apia", "Davis": "Davis", "Center": "Center", "east": "East", "Eastern": "Eastern",
		"Melbourne": "= Australia/Melbourne",
	})
}

func TestATimeIsReadAsPeopleTypeIt(t *testing.T) {
	const afternoon = "Jayapura Tokyo Pyongyang Palau Chita Seoul Dili"
	for _, typed := range []string{
		"14:30", "14.30", "1430", "14h30", "14 30", "１４：３０", "14:30:40", "14:30 Uhr", "kl. 14.30", "14시 30분",
		"2:30 pm", "2:30PM", "02:30 p.m.", "2.30 p. m.", "230pm", "오후 2:30", "午後2時30分", "14:33", "14:31 Amsterdam",
	} {
		wantFound(t, inJune, map[string]string{typed: afternoon})
	}
	night := found(inJune, "02:30")
	if !strings.Contains(night, "Sao_Paulo") {
		t.Errorf("at night: %s", night)
	}
	wantFound(t, inJune, map[string]string{
		"2:30 am": night, "2:30": night + " | " + afternoon, "2:30 Amsterdam": night + " | " + afternoon,
		"11:00": "Kolkata Colombo", "11:00 am": "Kolkata Colombo", "11 AM": "Kolkata Colombo", "11:15 am": "Kathmandu",
		"11:08 am": "Kolkata Kathmandu Colombo", "12:30 am": found(inJune, "00:30"), "24:30": found(inJune, "00:30"),
		"12:30 pm": strings.Split(found(inJune, "12:30"), " | ")[0],
	})
}

func TestWhatIsNeitherAPlaceNorATimeFindsNothing(t *testing.T) {
	for _, typed := range []string{
		"", " ", "?", "Mumbai", "Seattle", "9", "09", "25:00", "14:60", "UTC+15", "UTC+9:07", "Etc/GMT+9", "12/25", "Local",
		"PDT", "ET", "Paris, Texas", strings.Repeat("Seoul ", 10_000),
	} {
		wantFound(t, inJune, map[string]string{typed: ""})
	}
}

func TestAClockThatIsAFewMinutesOffStillLeadsToItsZone(t *testing.T) {
	for _, name := range []string{"America/Los_Angeles", "Asia/Kolkata", "Asia/Kathmandu", "Pacific/Kiritimati", "Europe/London"} {
		zone, _ := Load(name)
		midnight := Search{Language: language.English, Now: time.Date(2026, time.March, 20, 0, 0, 0, 0, zone)}
		for _, off := range []time.Duration{-10 * time.Minute, 0, 10 * time.Minute} {
			typed := midnight.Now.Add(off).Format("15:04")
			_, lists := midnight.Find(typed)
			if !slices.ContainsFunc(lists[0], func(c Choice) bool { return c.Zone == zone }) {
				t.Errorf("%s is not offered for %s", name, typed)
			}
		}
	}
}

func TestAnyTimeLeadsToSomeZone(t *testing.T) {
	for after := time.Duration(0); after < day; after += 10 * time.Minute {
		if typed := inJune.Now.Add(after).Format("15:04"); found(inJune, typed) == "" {
			t.Errorf("%s finds nothing", typed)
		}
	}
}

func BenchmarkFindATime(b *testing.B) {
	for b.Loop() {
		inJune.Find("7:30")
	}
}
