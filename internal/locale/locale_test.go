package locale

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// discordLocales is from Discord's reference.
const discordLocales = "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW"

func parseGo(t *testing.T, pattern string, visit func(where token.Position, node ast.Node)) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if !strings.HasSuffix(path, "_test.go") {
				visit(positions.Position(node.Pos()), node)
			}
		}
	}
}

// declared returns the arguments of each text, by its ID. It reads the source, so that none can be left off a list.
func declared(t *testing.T) (arguments map[string][]string, counts map[string]bool) {
	arguments, counts = map[string][]string{}, map[string]bool{}
	parseGo(t, "*.go", func(where token.Position, node ast.Node) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || len(spec.Values) != 1 {
			return
		}
		var words []string
		for node := range ast.Preorder(spec.Values[0]) {
			if literal, ok := node.(*ast.BasicLit); ok {
				word, _ := strconv.Unquote(literal.Value)
				words = append(words, word)
			}
		}
		switch name, value := spec.Names[0].Name, types.ExprString(spec.Values[0]); {
		case strings.HasPrefix(value, "Term{"):
			words = words[2:]
		case strings.HasPrefix(value, "Count{"):
			words, counts[name] = append(words, "n"), true
		case !strings.HasPrefix(value, "text("):
			return
		}
		if arguments[words[0]] = words[1:]; words[0] != spec.Names[0].Name {
			t.Errorf("%s: %s has the ID %s", where, spec.Names[0], words[0])
		}
	})
	return arguments, counts
}

func entriesOf(t *testing.T, l Language) entries {
	t.Helper()
	found, err := catalogues[l].read("")
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func forms(entry *i18n.Message) []string {
	return slices.DeleteFunc([]string{entry.Zero, entry.One, entry.Two, entry.Few, entry.Many, entry.Other}, func(form string) bool { return form == "" })
}

func all(pattern, text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(pattern).FindAllString(text, -1))))
}

const placeholder = `\{\{.*?\}\}`

func TestTheEnglishHasEveryTextWithItsArgumentsAndItsContext(t *testing.T) {
	arguments, _ := declared(t)
	english := entriesOf(t, English)
	if got, want := slices.Sorted(maps.Keys(english)), slices.Sorted(maps.Keys(arguments)); !slices.Equal(got, want) {
		t.Fatalf("the catalogue has %d entries, and the code declares %d", len(got), len(want))
	}
	for id, entry := range english {
		var want []string
		for _, name := range slices.Sorted(slices.Values(arguments[id])) {
			want = append(want, "{{."+name+"}}")
		}
		slices.Sort(want)
		if got := all(placeholder, entry.Other); !slices.Equal(got, want) || entry.Description == "" {
			t.Errorf("%s has the arguments %v, where the code gives %v, or no description", id, got, want)
		}
	}
}

func TestEveryTextIsUsedAndIsGivenAllItsArguments(t *testing.T) {
	arguments, _ := declared(t)
	used := map[string]bool{"LanguageName": true, "Months": true, "Date": true, "ListNext": true, "ListOr": true}
	for _, pattern := range []string{"../../render/*.go", "../../render/*/*.go", "../../commands/*.go", "../../commands/*/*.go"} {
		parseGo(t, pattern, func(where token.Position, node ast.Node) {
			switch node := node.(type) {
			case *ast.SelectorExpr:
				used[strings.TrimPrefix(types.ExprString(node), "locale.")] = true
			case *ast.CallExpr:
				if !strings.HasSuffix(types.ExprString(node.Fun), ".Say") {
					return
				}
				if id, direct := strings.CutPrefix(types.ExprString(node.Args[0]), "locale."); direct && len(node.Args)-1 != len(arguments[id]) {
					t.Errorf("%s: %s takes %v", where, id, arguments[id])
				}
			}
		})
	}
	for id := range arguments {
		if !used[id] {
			t.Errorf("%s is not used", id)
		}
	}
}

func TestThereIsACatalogueForEachOfDiscordsLocales(t *testing.T) {
	for locale := range strings.FieldsSeq(discordLocales) {
		if Of(locale) != Language(locale) {
			t.Errorf("%s has none", locale)
		}
	}
}

// A missing entry is no failure, so that a new text need not wait for its translations. Run with -v to list them.
func TestEveryCatalogue(t *testing.T) {
	arguments, counts := declared(t)
	english := entriesOf(t, English)
	for _, l := range Languages() {
		t.Run(string(l), func(t *testing.T) {
			entries, c := entriesOf(t, l), catalogues[l]
			bundle := i18n.NewBundle(c.tag)
			bundle.MustAddMessages(c.tag, slices.Collect(maps.Values(entries))...)
			localizer := i18n.NewLocalizer(bundle)
			for id, entry := range entries {
				if source := english[id]; source != nil {
					checkEntry(t, c, entry, source)
					checkAgainstGoI18n(t, c, localizer, entry, arguments[id], counts[id])
				} else if id != extends || catalogues[Language(entry.Other)] == nil || c.fallback().head()[extends] != nil {
					t.Errorf("%s is unknown", id)
				}
			}
			for id := range english {
				_, inHead := c.head()[id]
				if _, belongs := catalogues[English].head()[id]; entries[id] != nil && inHead != belongs {
					t.Errorf("%s is on the wrong side of the line %q", id, endOfHead)
				}
				if entries[id] == nil && entries[extends] == nil && l != "en-GB" {
					t.Logf("%s is missing", id)
				}
			}
			if months := strings.Split(Months.In(l), ","); len(months) != 12 || entries[LanguageName.id] == nil {
				t.Errorf("it has %d months, or no name", len(months))
			}
		})
	}
}

func checkEntry(t *testing.T, c *catalogue, entry, source *i18n.Message) {
	t.Helper()
	kept := map[string]string{"arguments": placeholder, "commands to click": `\{[a-z-]+\}`, "results' marks": `^[🏆🤝]|🏆|🤝`}
	if c.language != Korean {
		kept["commands"] = "`/[^`]*`"
	}
	for _, form := range forms(entry) {
		for what, pattern := range kept {
			if got, want := all(pattern, form), all(pattern, source.Other); !slices.Equal(got, want) {
				t.Errorf("%s has the %s %q, and the English %q", entry.ID, what, got, want)
			}
		}
		if strings.Count(form, "**")%2 != 0 || strings.Count(form, "`")%2 != 0 {
			t.Errorf("%s leaves its markdown open", entry.ID)
		}
		if mark := all(`^[🏆🤝]`, source.Other); mark != nil && !strings.HasPrefix(form, mark[0]) {
			t.Errorf("%s must start with %s", entry.ID, mark[0])
		}
		if first := regexp.MustCompile(placeholder).FindString(form); strings.HasPrefix(form, "🏆") && first != "{{.winner}}" {
			t.Errorf("%s must name the winner first", entry.ID)
		}
	}
	if _, inHead := c.head()[entry.ID]; inHead && utf8.RuneCountInString(entry.Other) > 100 {
		t.Errorf("%s is over 100 characters", entry.ID)
	}
}

// checkAgainstGoI18n has its Localizer word an entry too. That also fails if a plural form is missing.
func checkAgainstGoI18n(t *testing.T, c *catalogue, localizer *i18n.Localizer, entry *i18n.Message, arguments []string, isCount bool) {
	t.Helper()
	named, values := map[string]any{}, []any{}
	for _, name := range arguments {
		named[name], values = "{{.n}} "+name, append(values, "{{.n}} "+name)
	}
	if want, err := localizer.Localize(&i18n.LocalizeConfig{MessageID: entry.ID, TemplateData: named}); err != nil || text(entry.ID, arguments...).In(c.language, values...) != want {
		t.Errorf("%s is not worded as %q: %v", entry.ID, want, err)
	}
	if !isCount && len(forms(entry)) > 1 {
		t.Errorf("%s has a plural form that is never used", entry.ID)
	}
	for n := 0; n < 130 && isCount; n++ {
		want, err := localizer.Localize(&i18n.LocalizeConfig{MessageID: entry.ID, TemplateData: map[string]int{"n": n}, PluralCount: n})
		if got := (Count{entry.ID}).In(c.language, n); err != nil || got != want {
			t.Errorf("%s for %d is %q, and should be %q: %v", entry.ID, n, got, want, err)
			break
		}
	}
}

func TestALocaleOrAStoredLanguageFindsItsCatalogue(t *testing.T) {
	for locale, want := range map[string]Language{"ko": Korean, "ko-KR": Korean, "en": English, "en-GB": "en-GB", "zh-TW": "zh-TW", "kok": English, "": English} {
		if got := Of(locale); got != want {
			t.Errorf("%q: got %s, want %s", locale, got, want)
		}
	}
}

func TestWhatACatalogueLacksComesFromTheOneThatItExtends(t *testing.T) {
	for got, want := range map[string]string{
		Wins.In("en-GB", 2):                      "2 wins",
		Months.In("es-419"):                      Months.In("es-ES"),
		HelpCommand.About.Everywhere()["es-419"]: HelpCommand.About.In("es-419"),
	} {
		if got != want || got == Months.In(English) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyTheLanguagesThatHaveADecimalPointAreGivenOne(t *testing.T) {
	pointed := slices.DeleteFunc(Languages(), func(l Language) bool { return catalogues[l].format(1.5) != "1.5" })
	if got := fmt.Sprint(pointed); got != "[en-GB en-US es-419 hi ja ko th zh-CN zh-TW]" {
		t.Errorf("got %s", got)
	}
}

func TestDatesNumbersAndListsFollowTheLanguage(t *testing.T) {
	day := time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{English.Date(day), "March 2"}, {Language("en-GB").Date(day), "2 March"}, {Korean.Date(day), "3월 2일"}, {Language("de").Date(day), "2. März"},
		{English.Seconds(5250 * time.Millisecond), "05.250"}, {Language("de").Seconds(time.Minute - 1), "59,999"},
		{English.Seconds(0), "00.000"},
		{English.Number(4536), "4,536"}, {Language("de").Number(4536), "4.536"}, {catalogueOf("fr").format(5.0), "5,0"},
		{English.AnyOf([]string{"1"}), "1"}, {English.AnyOf([]string{"1", "3", "7"}), "1, 3 or 7"},
		{Wins.In("ru", 21), "21 победа"}, {Wins.In("ru", 3), "3 победы"}, {Wins.In("ru", 11), "11 побед"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestALanguageIsLoadedOnlyWhenItIsUsed(t *testing.T) {
	original, loads := catalogues["fi"].whole, 0
	catalogues["fi"].whole = func() entries {
		loads++
		return original()
	}
	defer func() { catalogues["fi"].whole = original }()
	if HelpCommand.About.Everywhere()["fi"] == "" || Language("fi").Name() != "Suomi" || loads > 0 {
		t.Errorf("its name and descriptions took %d loads", loads)
	}
	if Apology.In("fi"); loads == 0 {
		t.Error("a text needed no load")
	}
}
