package locale

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// sourcesFile has a line for each entry that is translated: its ID, and a digest of the English that it was made from.
const sourcesFile = "testdata/sources.txt"

func sourceLine(english *i18n.Message) string {
	digest := sha256.Sum256([]byte(strings.Join(forms(english), "\n")))
	return fmt.Sprintf("%s %x", english.ID, digest[:4])
}

// A translation of an earlier English is worse than none, since a missing one falls back on today's.
func TestNoTranslationIsOfAnEarlierEnglish(t *testing.T) {
	recorded, err := os.ReadFile(sourcesFile)
	if err != nil {
		t.Fatal(err)
	}
	sources := map[string]string{} // lines, by ID
	for line := range strings.Lines(string(recorded)) {
		id, _, _ := strings.Cut(line, " ")
		sources[id] = strings.TrimSpace(line)
	}
	translatedIn := map[string][]Language{}
	for _, l := range Languages() {
		for id := range entriesOf(t, l) {
			if l != English {
				translatedIn[id] = append(translatedIn[id], l)
			}
		}
	}

	english := entriesOf(t, English)
	for _, id := range slices.Sorted(maps.Keys(english)) {
		switch want := sourceLine(english[id]); {
		case translatedIn[id] == nil, sources[id] == want:
		case sources[id] == "":
			t.Errorf("%s has its first translation, so add this line to %s:\n%s", id, sourcesFile, want)
		default:
			t.Errorf("the English of %s has changed. Rewrite or delete its entry in %v, and then change its line in %s to:\n%s",
				id, translatedIn[id], sourcesFile, want)
		}
		delete(sources, id)
	}
	for id := range sources {
		t.Errorf("%s is no longer a text, so delete its line in %s", id, sourcesFile)
	}
}
