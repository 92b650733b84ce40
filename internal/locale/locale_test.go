package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

var verb = regexp.MustCompile(`%(?:\[(\d)\])?[.\d]*([a-z])`)

// verbs gives the verb that each argument of a format meets.
func verbs(format string) map[int]string {
	found, argument := map[int]string{}, 0
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if argument++; match[1] != "" {
			argument, _ = strconv.Atoi(match[1])
		}
		found[argument] = match[2]
	}
	return found
}

// spelt joins the string literals in an expression.
func spelt(expression ast.Expr) (text string) {
	for node := range ast.Preorder(expression) {
		if literal, ok := node.(*ast.BasicLit); ok {
			part, _ := strconv.Unquote(literal.Value)
			text += part
		}
	}
	return text
}

func hasHangul(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
}

// The test reads the source, so that no text can be left off a list.
func TestEveryTextIsInBothLanguagesWithTheSameArguments(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	files, texts := token.NewFileSet(), 0
	for _, path := range paths {
		if strings.HasPrefix(path, "locale") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			text, ok := node.(*ast.CompositeLit)
			if !ok || text.Type.(*ast.Ident).Name == "Term" {
				continue
			}
			texts++
			where := files.Position(text.Pos())
			if len(text.Elts) < 2 {
				t.Errorf("%s: a language is missing", where)
				continue
			}
			korean := spelt(text.Elts[len(text.Elts)-1])
			for _, form := range text.Elts[:len(text.Elts)-1] {
				english := spelt(form)
				worded := strings.ContainsFunc(verb.ReplaceAllString(english, ""), unicode.IsLetter)
				if english == "" || hasHangul(english) || korean == "" || worded && !hasHangul(korean) || !maps.Equal(verbs(english), verbs(korean)) {
					t.Errorf("%s: %q and %q do not match", where, english, korean)
				}
			}
		}
	}
	if texts < 100 {
		t.Errorf("only %d texts were found", texts)
	}
}

func TestOtherLocalesGetEnglish(t *testing.T) {
	for locale, want := range map[string]Language{"ko": Korean, "en-GB": English, "ja": English, "kok": English, "": English} {
		if got := Of(locale); got != want {
			t.Errorf("%q: got %s, want %s", locale, got, want)
		}
	}
}
