package commands

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"testing"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Play is tested in cmd/recess. These check that the tables here miss nothing.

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
	refusals := constants(t, "Refusal", "*.go", "../games/*.go", "../games/*/*.go", "../internal/store/*.go")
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
	for _, action := range actions {
		if controls[render.Action(action)] == nil {
			t.Errorf("%q has none", action)
		}
	}
	if len(actions) != len(controls) {
		t.Errorf("found %d actions for %d handlers", len(actions), len(controls))
	}
}
