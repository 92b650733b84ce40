package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"recess/games"
	"recess/internal/database"
	"recess/internal/store"
)

const (
	errForgetUsage usageError = "write recess forget user ID or recess forget server ID, and add --yes to delete"
	errNotAnID     usageError = "that is not the ID of a user or of a server, whichever you named; " +
		"an ID is a long number: in Discord, turn on Developer Mode, right-click the user or the server and copy it"
)

// These match an ID as people paste it: alone, in a mention or in a link. The one group that matches is the ID.
var (
	pastedUser   = regexp.MustCompile(`^(?:<?@!?|https://[a-z.]*discord(?:app)?\.com/users/|<)?(\d+)[>/]?$`)
	pastedServer = regexp.MustCompile(`^(?:https://[a-z.]*discord(?:app)?\.com/channels/(\d+)(?:/\d*)*|<?(\d+)>?)$`)
)

// A forgetCommand is `recess forget`, as its command line gives it.
type forgetCommand struct {
	erasure   store.Erasure
	subject   string // such as "user 123"
	confirmed bool
}

func parseForget(args []string) (forgetCommand, error) {
	operands := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--yes" || arg == "-yes" })
	if len(operands) != 2 {
		return forgetCommand{}, errForgetUsage
	}
	f := forgetCommand{confirmed: len(operands) < len(args)}
	var id int64
	switch operands[0] {
	case "user":
		id = parseID(operands[1], pastedUser)
		f.erasure = store.Erasure{User: games.UserID(id), Server: store.Everywhere}
	case "server":
		id = parseID(operands[1], pastedServer)
		f.erasure = store.Erasure{User: store.Everyone, Server: store.ServerID(id)}
	default:
		return forgetCommand{}, errForgetUsage
	}
	if id == 0 { // which, as a server, would stand for every direct message
		return forgetCommand{}, errNotAnID
	}
	f.subject = fmt.Sprint(operands[0], " ", id)
	return f, nil
}

// parseID returns the ID that form finds in text, or 0. It ignores the spaces,
// quotes, punctuation and invisible characters that come along from an email.
func parseID(text string, form *regexp.Regexp) int64 {
	text = strings.TrimFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) || strings.ContainsRune("`.,", r)
	})
	groups := form.FindStringSubmatch(text)
	if groups == nil {
		return 0
	}
	id, err := strconv.ParseInt(strings.Join(groups[1:], ""), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

// forget says what is stored about a user or a server, and deletes it if it is given --yes.
func forget(ctx context.Context, in invocation) error {
	f, err := parseForget(in.operands)
	if err != nil {
		return err
	}
	cfg, err := in.config()
	if err != nil {
		return err
	}
	db, err := database.OpenExisting(ctx, locationOf(cfg))
	if err != nil {
		return fmt.Errorf("DATABASE_URL: %w", err)
	}
	defer db.Close()

	stored := store.New(db)
	held, err := f.describe(ctx, stored, in.stdout)
	if err != nil {
		return err
	}
	if !f.confirmed {
		_, err := fmt.Fprintln(in.stdout, "Nothing was deleted. To delete, which cannot be undone, add --yes.")
		return err
	}
	// Erase even if nothing was counted, since a run that was killed may have left its last step.
	if err := stored.Forget(ctx, f.erasure, time.Now()); err != nil {
		return fmt.Errorf("the deletion is not finished, so run this again: %w", err)
	}
	if held == (store.Holdings{}) {
		_, err := fmt.Fprintln(in.stdout, "There was nothing to delete.")
		return err
	}
	if held.Running > 0 {
		fmt.Fprintln(in.stdout, "The bot closes the boards of the running games: now if it runs, or else when it starts.")
	}
	afterRestore := "A restore repeats that, if this database or a later copy can be read."
	if !db.IsSQLite() {
		afterRestore = "Repeat that after a pg_restore."
	}
	_, err = fmt.Fprintf(in.stdout, "Forgot %s. %s Messages in Discord are not changed.\n", f.subject, afterRestore)
	return err
}

// describe prints what is stored about the subject, and returns it.
func (f forgetCommand) describe(ctx context.Context, db *store.Store, stdout io.Writer) (held store.Holdings, err error) {
	isServer := f.erasure.User == store.Everyone
	if isServer {
		held, err = db.HoldingsOfServer(ctx, f.erasure.Server)
	} else {
		held, err = db.HoldingsOfUser(ctx, f.erasure.User)
	}
	if err != nil {
		return held, err
	}
	if held == (store.Holdings{}) {
		fmt.Fprintf(stdout, "Recess has no game, record or setting of %s. Check the ID, if you expected some.\n", f.subject)
		return held, nil
	}

	fmt.Fprintf(stdout, "To forget %s:\n", f.subject)
	line := func(n int, format, noun string) {
		if n > 0 {
			fmt.Fprintf(stdout, "  "+format+"\n", counted(n, noun))
		}
	}
	if isServer {
		line(held.Running, "close and delete %s", "running game")
		line(held.Finished, "delete %s", "finished game")
		line(held.Settings, "delete %s of settings", "set")
		line(held.Blocks, "delete %s", "block")
	} else {
		line(held.Running, "take them out of %s; a game that needs them closes with no result", "running game")
		line(held.Finished, "take their ID out of %s", "finished game")
		line(held.Settings, "delete %s about reminders", "choice")
		line(held.Blocks, "keep %s, which only a server's moderators can lift", "block")
	}
	line(held.Results, "delete %s", "result")
	line(held.Totals, "delete %s", "total")
	line(held.Seasons, "delete %s", "past season")
	line(held.Days, "delete %s of the daily number", "day")
	return held, nil
}
