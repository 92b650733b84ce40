package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// handlers is what any package of handlers may import.
var handlers = []string{"bot", "games", "render", "internal/store", "internal/locale", "commands/internal/play"}

// mayImport is the table in docs/architecture.md. It covers all but test files.
var mayImport = map[string][]string{
	"bot": {
		"bot/internal/gateway", "bot/internal/rest", "bot/internal/signature", "bot/internal/fifo", "internal/panics",
	},
	"bot/internal/gateway":   {"bot/internal/rest", "internal/panics"},
	"bot/internal/rest":      {"bot/internal/fifo"},
	"bot/internal/signature": nil,
	"bot/internal/fifo":      nil,
	"commands": append(handlers, "commands/internal/sweep", "commands/internal/seats", "commands/internal/tictactoe",
		"commands/internal/baseball", "commands/internal/records", "commands/internal/running", "commands/internal/help",
		"commands/internal/admin", "commands/internal/names"),
	"commands/internal/tictactoe": append(handlers, "commands/internal/seats", "games/tictactoe"),
	"commands/internal/baseball":  append(handlers, "commands/internal/seats", "games/baseball"),
	"commands/internal/records":   handlers,
	"commands/internal/running":   handlers,
	"commands/internal/help":      handlers,
	"commands/internal/seats":     handlers,
	"commands/internal/play":      append(handlers, "commands/internal/sweep", "commands/internal/names", "internal/board", "internal/panics", "internal/zones"),
	"commands/internal/admin":     append(handlers, "internal/board", "games/baseball", "internal/zones"),
	"commands/internal/names":     {"bot", "games"},
	"internal/zones":              nil,
	"commands/internal/sweep":     {"bot", "games", "render", "internal/board", "internal/locale", "internal/store", "internal/panics"},
	"internal/panics":             nil,
	"internal/table":              {"bot", "commands", "games", "internal/board", "internal/config", "internal/fakediscord", "internal/store"},
	"render":                      {"games", "games/tictactoe", "games/baseball", "internal/locale"},
	"games":                       nil,
	"games/tictactoe":             {"games"},
	"games/baseball":              {"games"},
	"internal/store":              {"games", "internal/board", "internal/panics"},
	"internal/backups":            nil,
	"internal/board":              nil,
	"internal/locale":             nil,
	"internal/config":             {"internal/zones"},
	"internal/fakediscord":        nil,
	"internal/playground":         {"internal/fakediscord"},
	"internal/simulation":         nil,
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
			mustBePure := strings.HasPrefix(name, "games") || name == "internal/board"
			if isOwn && !slices.Contains(allowed, own) || mustBePure && impure {
				t.Errorf("%s may not import %s", name, path)
			}
		}
	}
}

func TestThereIsOneWayToRecoverFromAPanic(t *testing.T) {
	var places []string
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		code, err := os.ReadFile(path)
		if strings.Contains(string(code), "recover()") {
			places = append(places, filepath.ToSlash(path))
		}
		return err
	})
	if err != nil || !slices.Equal(places, []string{"../../internal/panics/panics.go"}) {
		t.Errorf("recover is called in %v (%v)", places, err)
	}
}
