package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"

	"recess/bot"
	"recess/commands"
	"recess/internal/config"
)

// maxClockError is how wrong the host's clock may be before the deadlines on the boards mislead.
const maxClockError = 30 * time.Second

var errProblems = errors.New("the check found a problem; each is marked above, with its cure")

// A checkup is `recess check`. It changes nothing and prints no secret.
type checkup struct {
	ctx      context.Context
	out      io.Writer
	cfg      config.Config
	bot      *bot.Bot
	commands []bot.Command
	problems int
}

// A finding describes one subject, or fails with its problem and the cure.
type finding func() (string, error)

// A warning is a finding's error for something that is worth mending, though the bot works. The check still passes.
type warning string

func (w warning) Error() string { return string(w) }

func check(ctx context.Context, in invocation) error {
	c, settings := &checkup{ctx: ctx, out: in.stdout}, in.settings
	fmt.Fprintln(c.out, "Recess", buildVersion())
	cfg, wrong := config.Parse(settings.Get)
	wrong = errors.Join(settings.Unreadable, wrong)
	c.cfg = cfg
	c.reportSettings(settings, wrong)
	c.reportDatabase(wrong == nil)
	c.reportIf(wrong == nil && cfg.Token != "", "Application", c.application)
	for _, subject := range []struct {
		name string
		find finding
	}{
		{"Transport", c.transport}, {"Gateway", c.gateway}, {"Global commands", c.globalCommands}, {"Server commands", c.serverCommands},
		{"Servers", c.servers}, {"Default install", c.defaultInstall}, {"User install", c.userInstall},
		{"Privacy link", c.privacyLink}, {"Identifies", c.identifies}, {"Clock", c.clock}, {"Invite links", c.inviteLinks},
	} {
		c.reportIf(c.bot != nil, subject.name, subject.find)
	}
	if c.problems > 0 {
		return errProblems
	}
	return nil
}

// reportSettings says what is wrong with the settings, and where they came from. Each warning has a line of its own.
func (c *checkup) reportSettings(settings config.Settings, wrong error) {
	warnings := settings.Warnings()
	// A file that could not be read may well hold the token, so that error is left to speak for itself.
	if c.cfg.Token == "" && settings.Unreadable == nil {
		wrong = errors.Join(wrong, settings.NoToken())
		warnings = nil // NoToken has given them
	}
	c.report("Settings", func() (string, error) {
		if wrong != nil {
			return "", fmt.Errorf("%w; %s", wrong, settings.Describe())
		}
		return settings.Describe(), nil
	})
	for _, text := range warnings {
		c.print("WARNING", "Settings", text)
	}
}

func (c *checkup) report(subject string, find finding) {
	mark := "ok"
	text, problem := find()
	if advice, isWarning := errors.AsType[warning](problem); isWarning {
		mark, text = "WARNING", strings.TrimPrefix(text+"; "+string(advice), "; ")
	} else if problem != nil {
		c.problems++
		mark, text = "PROBLEM", strings.TrimPrefix(text+"; "+withTokenAdvice(problem).Error(), "; ")
	}
	c.print(mark, subject, text)
}

func (c *checkup) reportIf(possible bool, subject string, find finding) {
	if possible {
		c.report(subject, find)
	} else {
		c.print("skipped", subject, "mend the problem above first")
	}
}

func (c *checkup) print(mark, subject, text string) {
	fmt.Fprintf(c.out, "%-8s%s: %s\n", mark, subject, strings.ReplaceAll(text, "\n", "; "))
}

func (c *checkup) application() (_ string, err error) {
	if c.bot, err = connectOnce(c.ctx, c.cfg, slog.New(slog.DiscardHandler), nil); err != nil {
		if wait := bot.RetryAfter(err); wait > 0 {
			err = fmt.Errorf("%w; try again in %v", err, wait.Round(time.Second))
		}
		return "", err
	}
	c.commands = (&commands.Commands{Bot: c.bot}).Handler().Commands
	return fmt.Sprintf("the token is accepted, and is that of %q", c.bot.Name), nil
}

func (c *checkup) transport() (string, error) {
	if err := checkTransport(c.bot, c.cfg); err != nil {
		return "", err
	}
	if c.cfg.InteractionsAddr != "" {
		return "HTTP, and the application has an Interactions Endpoint URL", nil
	}
	return "the gateway, and the application has no Interactions Endpoint URL", nil
}

func (c *checkup) gateway() (string, error) {
	if c.cfg.InteractionsAddr != "" {
		return "not used", nil
	}
	if err := c.bot.AwaitHello(c.ctx); err != nil {
		return "", fmt.Errorf("%w; no click would arrive, so see that the firewall and any proxy let WebSockets through", err)
	}
	return "it says Hello; no session was started", nil
}

// scope describes the list that a start registers.
func (c *checkup) scope(server int64) (string, error) {
	switch found, err := c.bot.Registered(c.ctx, c.commands, server); {
	case errors.Is(err, bot.ErrNotInServer):
		return "", notInServer(c.bot, err)
	case err != nil:
		return "", tryAgain(err)
	case found.Current:
		return fmt.Sprintf("all %d are up to date", found.Ours), nil
	case found.Ours == 0:
		return "none yet; the first start registers them", nil
	default:
		return fmt.Sprintf("%d of %d are there, but the list is out of date; the next start updates it", found.Ours, len(c.commands)), nil
	}
}

func (c *checkup) globalCommands() (string, error) {
	if c.cfg.GuildID == 0 {
		return c.scope(0)
	}
	global, err := c.bot.Registered(c.ctx, c.commands, 0)
	if global.Ours > 0 {
		return "", fmt.Errorf("%d, so the server of DISCORD_GUILD_ID lists each twice; %s", global.Ours, twiceCure)
	}
	return "none, since DISCORD_GUILD_ID is set", tryAgain(err)
}

func (c *checkup) serverCommands() (string, error) {
	if c.cfg.GuildID != 0 {
		return c.scope(c.cfg.GuildID)
	}
	servers, err := serversWithOwnList(c.ctx, c.bot, c.commands)
	if len(servers) > 0 {
		return "", fmt.Errorf("the servers %v have a list of their own, and so show each command twice; start the bot, which removes it", servers)
	}
	return fmt.Sprintf("none of their own, in the first %d servers", searchedServers), tryAgain(err)
}

func (c *checkup) servers() (string, error) {
	switch servers, err := c.bot.Servers(c.ctx); {
	case err != nil:
		return "", tryAgain(err)
	case len(servers) == bot.MaxServers:
		return fmt.Sprintf("the bot is in %d or more", len(servers)), nil
	case c.cfg.GuildID != 0 && !slices.Contains(servers, c.cfg.GuildID):
		return "", notInServer(c.bot, bot.ErrNotInServer)
	case len(servers) == 0:
		return "the bot is in none yet; open the invite link below", nil
	default:
		return fmt.Sprintf("the bot is in %d", len(servers)), nil
	}
}

func (c *checkup) defaultInstall() (string, error) {
	if c.bot.InstallLacksBot {
		return "Add App on the bot's profile adds its commands without the bot", warning(
			"in such a server, idle boards do not close and leaderboards lack names; in the Developer Portal, under " +
				"Installation, Default Install Settings, add the bot scope and View Channels to Guild Install")
	}
	return "it has the bot scope, or is not in use", nil
}

func (c *checkup) userInstall() (string, error) {
	switch {
	case !c.bot.UserInstall:
		return "off; to let friends play in their own DMs, tick User Install under Installation in the Developer Portal", nil
	case c.cfg.GuildID != 0:
		return "on, but DISCORD_GUILD_ID keeps the commands to one server", nil
	}
	return "on", nil
}

func (c *checkup) privacyLink() (string, error) {
	if c.bot.PrivacyURL == "" {
		return "none, so /help has none; Discord's terms ask for one: publish docs/privacy.md, " +
			"and save its address as the Privacy Policy URL in the Developer Portal, under General Information", nil
	}
	return c.bot.PrivacyURL, nil
}

func (c *checkup) identifies() (string, error) {
	left, renewal, err := c.bot.Identifies(c.ctx)
	if err != nil {
		return "", tryAgain(err)
	}
	found := fmt.Sprintf("%d gateway sessions are left today", left)
	if left < bot.ScarceIdentifies && c.cfg.InteractionsAddr == "" {
		return found, fmt.Errorf("at none Discord resets the token, so stop whatever keeps restarting the bot; they are renewed in %v", renewal.Round(time.Minute))
	}
	return found, nil
}

func (c *checkup) clock() (string, error) {
	if c.bot.ClockAhead == nil {
		return "Discord did not give its time", nil
	}
	found := fmt.Sprintf("the host's is %v ahead of Discord's", *c.bot.ClockAhead)
	if *c.bot.ClockAhead < 0 {
		found = fmt.Sprintf("the host's is %v behind Discord's", -*c.bot.ClockAhead)
	}
	if c.bot.ClockAhead.Abs() > maxClockError {
		return found, errors.New("boards would show wrong deadlines, and at 5 minutes HTTP interactions are refused; " +
			"turn on time synchronisation, as with: timedatectl set-ntp true")
	}
	return found, nil
}

func (c *checkup) inviteLinks() (string, error) {
	links := "for a server, " + c.bot.InviteURL()
	if c.bot.UserInstall {
		links += " ; for your own account, " + c.bot.UserInstallURL()
	}
	return links, nil
}

func tryAgain(err error) error {
	if err == nil || errors.Is(err, bot.ErrTokenRefused) {
		return err
	}
	return fmt.Errorf("%w; Discord may be having trouble, so check again in a while", err)
}
