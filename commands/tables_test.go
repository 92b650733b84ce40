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

	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/panics"
	"recess/render"
)

// These check that the rooms, taken together, miss nothing.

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
	refusals := constants(t, "Refusal", "internal/*/*.go", "../games/*.go", "../games/*/*.go")
	reasons := map[games.Refusal]locale.Text{}
	for _, room := range rooms() {
		maps.Copy(reasons, room.Reasons())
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
	actions := constants(t, "Action", "../render/control.go")
	controls := play.Controls{}
	for _, room := range rooms() {
		maps.Copy(controls, room.Controls())
	}
	for _, game := range released {
		for action, form := range game.Forms() {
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

// released is the list of games without the toy that a test adds.
var released = slices.Clone(allGames)

func rooms() []play.Room {
	all := slices.Concat(otherRooms, openRooms)
	for _, game := range released {
		all = append(all, game)
	}
	return all
}

func TestTwoRoomsCannotShareAName(t *testing.T) {
	for _, room := range rooms() {
		var hall play.Hall
		hall.Add(room)
		if panics.Catch(func() error { hall.Add(room); return nil }) == nil {
			t.Errorf("%T was added twice", room)
		}
	}
}

// The packages that every game shares must not know one from another.
func TestSharedCodeNamesNoGame(t *testing.T) {
	named := regexp.MustCompile(`(?i)tic-?tac-?toe|baseball|duel|games\.Daily`)
	for _, folder := range []string{"internal/play", "internal/sweep", "../internal/board", "internal/seats", "internal/records", "../bot"} {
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
