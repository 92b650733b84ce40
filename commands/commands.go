// Package commands defines the slash commands, and turns each interaction into
// load, change, save, render. It also runs the sweep, which does what nobody
// clicks for.
package commands

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Commands holds what the handlers and the sweep need. It holds no game: any
// number of processes can serve one database.
type Commands struct {
	Store       *store.Store
	Bot         *bot.Bot
	Log         *slog.Logger
	Now         func() time.Time
	TurnTimeout time.Duration
	DailyZone   *time.Location

	faulted atomic.Bool // a player got an apology since the sweep last looked
	doubts  doubts
}

// A handler is straight-line code for one command or control. It is run again
// from the start if its save meets a conflict.
type handler func(*request) (bot.Reply, error)

type slashCommand struct {
	locale.Term
	// At most one: with several optional ones, Discord's client is reported to
	// drop the text of "/tictactoe @friend".
	option  *discordgo.ApplicationCommandOption
	private bool
	handle  handler
}

var (
	opponentOption = option(locale.OpponentOption, discordgo.ApplicationCommandOptionUser, 0)
	playerOption   = option(locale.PlayerOption, discordgo.ApplicationCommandOptionUser, 0)
	guessOption    = option(locale.GuessOption, discordgo.ApplicationCommandOptionString, baseball.MaxTyped)

	slashCommands = []slashCommand{
		{Term: locale.TicTacToeCommand, option: opponentOption, handle: (*request).ticTacToe},
		{Term: locale.BaseballCommand, option: guessOption, handle: (*request).baseball},
		{Term: locale.DuelCommand, option: opponentOption, handle: (*request).duel},
		{Term: locale.DailyCommand, option: guessOption, private: true, handle: (*request).daily},
		{Term: locale.StatsCommand, option: playerOption, handle: (*request).stats},
		{Term: locale.LeaderboardCommand, handle: (*request).leaderboard},
		{Term: locale.HelpCommand, private: true, handle: (*request).help},
		{Term: locale.ForgetCommand, private: true, handle: (*request).askToForget},
	}

	controls = map[render.Action]handler{
		render.Cancel:   (*request).cancel,
		render.Resign:   (*request).resign,
		render.Rematch:  (*request).rematch,
		render.Computer: (*request).seatComputer,
		render.Level:    (*request).setLevel,

		render.Cell:     (*request).markCell,
		render.Mode:     (*request).setMode,
		render.History:  (*request).openHistory,
		render.Back:     (*request).closeHistory,
		render.RollBack: (*request).rollBack,
		render.Allow:    (*request).allow,
		render.Decline:  (*request).decline,
		render.Replay:   (*request).replay,
		render.Start:    (*request).replay,
		render.Previous: (*request).replay,
		render.Next:     (*request).replay,
		render.End:      (*request).replay,
		render.Jump:     (*request).replay,

		render.NewGame: (*request).newGame,
		render.Length:  (*request).setLength,
		render.Guess:   (*request).guess,
		render.GiveUp:  (*request).giveUp,
		render.Review:  (*request).review,

		render.Digits:    (*request).setDigits,
		render.Secret:    (*request).secret,
		render.OwnSecret: (*request).ownSecret,
		render.Throw:     (*request).throw,

		render.DailyGuess: (*request).dailyGuess,
		render.DailyShow:  (*request).dailyShow,
		render.Share:      (*request).share,

		render.Rank:   (*request).leaderboard,
		render.Forget: (*request).forget,
		render.Keep:   (*request).keep,
	}
)

// Handler returns the commands to register, and the way to answer them.
func (c *Commands) Handler() *bot.Handler {
	notice := func(text locale.Text) func(*bot.Interaction) *bot.Message {
		return func(in *bot.Interaction) *bot.Message { return c.screen(in.Locale).Notice(text) }
	}
	h := &bot.Handler{Answer: c.answer, Apology: notice(locale.Apology), Busy: notice(locale.Busy)}
	for _, command := range slashCommands {
		definition := discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand,
			Name: command.Name.In(locale.English), NameLocalizations: new(inKorean(command.Name)),
			Description: command.About.In(locale.English), DescriptionLocalizations: new(inKorean(command.About)),
			Options: []*discordgo.ApplicationCommandOption{},
		}
		if command.option != nil {
			definition.Options = append(definition.Options, command.option)
		}
		h.Commands = append(h.Commands, bot.Command{Definition: definition, Private: command.private})
	}
	return h
}

func option(term locale.Term, kind discordgo.ApplicationCommandOptionType, maxLength int) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{
		Type: kind, MaxLength: maxLength,
		Name: term.Name.In(locale.English), NameLocalizations: inKorean(term.Name),
		Description: term.About.In(locale.English), DescriptionLocalizations: inKorean(term.About),
	}
}

func inKorean(text locale.Text) map[discordgo.Locale]string {
	return map[discordgo.Locale]string{discordgo.Korean: text.In(locale.Korean)}
}

// screen draws in the language of a Discord locale, or in a match's stored one.
func (c *Commands) screen(language string) render.Screen {
	return render.Screen{Language: locale.Of(language), Bot: c.Bot.UserID}
}
