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
var handlers = []string{"bot", "games", "render", "internal/store", "internal/locale", "commands/play"}

// screens is what any package of screens may import.
var screens = []string{"games", "render", "internal/locale"}

// mayImport says which of the project's packages each may import. It covers all but test files.
var mayImport = map[string][]string{
	"commands": append(handlers, "commands/sweep", "commands/seats", "commands/tictactoe", "commands/baseball",
		"commands/player", "commands/admin"),
	"commands/tictactoe": append(handlers, "commands/seats", "games/tictactoe", "render/tictactoe"),
	"commands/baseball":  append(handlers, "commands/seats", "games/baseball", "render/baseball"),
	"commands/player":    append(handlers, "render/player"),
	"commands/admin": append(handlers, "render/admin", "render/player", "games/baseball",
		"internal/board", "internal/zones", "internal/retry"),
	"commands/seats": handlers,
	"commands/play": append(handlers, "commands/sweep", "internal/board", "internal/fifo", "internal/panics",
		"internal/retry", "internal/zones"),
	"commands/sweep": {"bot", "games", "render", "internal/board", "internal/locale", "internal/store", "internal/panics"},

	"render":           screens,
	"render/tictactoe": append(screens, "games/tictactoe"),
	"render/baseball":  append(screens, "games/baseball"),
	"render/player":    append(screens, "render/tictactoe"),
	"render/admin":     append(screens, "games/baseball", "render/baseball"),

	"games":           nil,
	"games/tictactoe": {"games"},
	"games/baseball":  {"games"},

	"bot":           {"bot/gateway", "bot/rest", "bot/signature", "internal/fifo", "internal/panics", "internal/retry"},
	"bot/gateway":   {"bot/rest", "internal/panics", "internal/retry"},
	"bot/rest":      {"internal/fifo", "internal/retry"},
	"bot/signature": nil,

	"internal/store":                 {"games", "internal/board", "internal/database", "internal/fifo"},
	"internal/database":              {"internal/panics", "internal/retry"},
	"internal/board":                 nil,
	"internal/database/databasetest": nil,
	"internal/locale":                nil,
	"internal/config":                {"internal/zones"},
	"internal/zones":                 nil,
	"internal/fifo":                  nil,
	"internal/panics":                nil,
	"internal/retry":                 nil,
	"internal/fakediscord":           nil,
	"internal/playground":            {"internal/fakediscord"},
	"internal/tabletest": {
		"bot", "commands", "games", "games/baseball", "internal/board", "internal/config", "internal/database",
		"internal/database/databasetest", "internal/fakediscord", "internal/store",
	},
	"internal/simulationtest": nil,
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
