package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport is the table in docs/architecture.md. It covers all but test files.
var mayImport = map[string][]string{
	"bot":                  nil,
	"commands":             {"bot", "games", "games/tictactoe", "games/baseball", "render", "internal/store", "internal/locale"},
	"render":               {"games", "games/tictactoe", "games/baseball", "internal/locale"},
	"games":                nil,
	"games/tictactoe":      {"games"},
	"games/baseball":       {"games"},
	"internal/store":       {"games"},
	"internal/locale":      nil,
	"internal/config":      nil,
	"internal/fakediscord": nil,
	"internal/playground":  {"internal/fakediscord"},
}

func TestImportsFollowTheTable(t *testing.T) {
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "recess/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		imports := strings.Fields(line)
		name := strings.TrimPrefix(imports[0], "recess/")
		allowed, known := mayImport[name]
		if name == "cmd/recess" {
			continue
		}
		if !known {
			t.Errorf("%s is not in the table", name)
		}
		for _, path := range imports[1:] {
			own, isOwn := strings.CutPrefix(path, "recess/")
			impure := strings.Contains(path, "discord") || slices.Contains([]string{"database/sql", "net/http", "os"}, path)
			if isOwn && !slices.Contains(allowed, own) || strings.HasPrefix(name, "games") && impure {
				t.Errorf("%s may not import %s", name, path)
			}
		}
	}
}
