package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"recess/bot"
)

const (
	// registerWait is how long a start waits for the commands before it lets play begin with the ones that Discord has.
	registerWait = 3 * time.Second
	// searchedServers is how many servers are searched for a second list of commands. It costs a call each.
	searchedServers = 10

	twiceCure = "unset DISCORD_GUILD_ID and start the bot, which removes that server's own list; " +
		"to develop beside a live bot, use a second application"
)

// A registrar keeps Discord's list of commands the same as ours.
type registrar struct {
	bot      *bot.Bot
	commands []bot.Command
	server   int64 // or 0 for everywhere
	log      *slog.Logger
}

// run registers the commands, however long that takes. It fails only if the bot would be of no use.
func (r registrar) run(ctx context.Context) error {
	const waitingFor = "Discord to take the commands; meanwhile play goes on with those that it has"
	err := waitFor(waitingFor, isTemporaryDiscordError, r.log).Do(ctx, func() error {
		return r.bot.Register(ctx, r.commands, r.server)
	})
	switch {
	case errors.Is(err, bot.ErrNotInServer):
		return notInServer(r.bot, err)
	case errors.Is(err, bot.ErrCommandsRefused):
		err = fmt.Errorf("%w; this is a fault in Recess, so please report it", err)
		if had, lookupErr := r.bot.Registered(ctx, r.commands, r.server); lookupErr == nil && had.Ours == 0 {
			return err
		}
		r.log.Error("play goes on with the commands that Discord has", "error", err)
		return nil
	case err != nil:
		return err
	}
	if err := r.avoidTwins(ctx); err != nil && ctx.Err() == nil {
		r.log.Warn("could not see whether any server lists the commands twice", "error", err)
	}
	return nil
}

func notInServer(b *bot.Bot, err error) error {
	return fmt.Errorf("DISCORD_GUILD_ID: %w; check the ID, and invite the bot to that server first: %s", err, b.InviteURL())
}

// avoidTwins deals with a server that has a list of its own beside the global
// one, and so shows every command twice. The global list may be serving other
// servers, so it is never the one to go.
func (r registrar) avoidTwins(ctx context.Context) error {
	if r.server != 0 {
		global, err := r.bot.Registered(ctx, r.commands, 0)
		if global.Ours > 0 {
			r.log.Warn("the commands are also registered everywhere, so this server lists each twice; " + twiceCure)
		}
		return err
	}
	servers, err := serversWithOwnList(ctx, r.bot, r.commands)
	for _, server := range servers {
		if err := r.bot.Register(ctx, nil, server); err != nil {
			return err
		}
		r.log.Info("removed the commands that a run with DISCORD_GUILD_ID left in one server, which listed each twice", "server", server)
	}
	return err
}

// serversWithOwnList searches the bot's first few servers for commands that are registered there alone.
func serversWithOwnList(ctx context.Context, b *bot.Bot, commands []bot.Command) (found []int64, err error) {
	servers, err := b.Servers(ctx)
	if err != nil {
		return nil, err
	}
	for _, server := range servers[:min(len(servers), searchedServers)] {
		own, err := b.Registered(ctx, commands, server)
		if err != nil && !errors.Is(err, bot.ErrNotInServer) { // a server may have invited the bot without its commands
			return found, err
		}
		if own.Ours > 0 {
			found = append(found, server)
		}
	}
	return found, nil
}
