package commands

import (
	"go/ast"
	"go/format"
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

	"recess/commands/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/panics"
	"recess/render"
)

// These check that the routes, taken together, miss nothing.

// constants returns the values of the string constants of a type, in the source files that match patterns.
func constants(t *testing.T, typeName string, patterns ...string) []string {
	t.Helper()
	var values []string
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				spec, ok := node.(*ast.ValueSpec)
				if ok && spec.Type != nil && filepath.Ext("."+types.ExprString(spec.Type)) == "."+typeName {
					value, _ := strconv.Unquote(types.ExprString(spec.Values[0]))
					values = append(values, value)
				}
			}
		}
	}
	return values
}

func TestEveryRefusalHasAReasonOfItsOwn(t *testing.T) {
	refusals := constants(t, "Refusal", "*/*.go", "../games/*.go", "../games/*/*.go")
	reasons := map[games.Refusal]locale.Text{}
	for _, routes := range allRoutes() {
		maps.Copy(reasons, routes.Reasons)
	}
	texts := map[locale.Text]bool{}
	for _, refusal := range refusals {
		text, found := reasons[games.Refusal(refusal)]
		if !found || texts[text] {
			t.Errorf("%q has no text, or another's", refusal)
		}
		texts[text] = true
	}
	if len(refusals) != len(reasons) {
		t.Errorf("found %d refusals for %d reasons", len(refusals), len(reasons))
	}
}

func TestEveryActionHasAHandler(t *testing.T) {
	actions := constants(t, "Action", "../render/*.go", "../render/*/*.go")
	controls := play.Controls{}
	for _, routes := range allRoutes() {
		maps.Copy(controls, routes.Controls)
		for action, form := range routes.Forms {
			controls[action] = form.Submit
		}
	}
	for _, action := range actions {
		if controls[render.Action(action)] == nil {
			t.Errorf("%q has none", action)
		}
	}
	if len(actions) != len(controls) {
		t.Errorf("found %d actions for %d handlers", len(actions), len(controls))
	}
}

// These are the lists without what other tests add to them.
var released, releasedRoutes = slices.Clone(allGames), otherRoutes()

func allRoutes() []play.Routes {
	all := slices.Clone(releasedRoutes)
	for _, game := range released {
		all = append(all, game.Routes())
	}
	return all
}

func TestRoutesThatCouldNotWorkStopTheStart(t *testing.T) {
	panicked := func(build func()) bool { return panics.Catch(func() error { build(); return nil }) != nil }
	for i, routes := range allRoutes() {
		if panicked(func() { play.NewRouter(play.Config{}, routes) }) {
			t.Errorf("routes %d are refused", i)
		}
		if !panicked(func() { play.NewRouter(play.Config{}, routes, routes) }) {
			t.Errorf("routes %d were added twice", i)
		}
	}
	if !panicked(func() { play.WithView(nil, nil) }) {
		t.Error("a view that nothing draws was accepted")
	}
}

// The packages that every game shares must not know one from another.
func TestSharedCodeNamesNoGame(t *testing.T) {
	named := regexp.MustCompile(`(?i)tic-?tac-?toe|baseball|duel|games\.Daily`)
	for _, folder := range []string{"play", "sweep", "seats", "player", "../internal/board", "../bot"} {
		paths, _ := filepath.Glob(folder + "/*.go")
		if len(paths) == 0 {
			t.Errorf("%s has no code", folder)
		}
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			var code strings.Builder
			if err := format.Node(&code, token.NewFileSet(), file); err != nil {
				t.Fatal(err)
			}
			if found := named.FindString(code.String()); found != "" && !strings.HasSuffix(path, "_test.go") {
				t.Errorf("%s names %s", path, found)
			}
		}
	}
}
