package commands

import (
	"cmp"

	"recess/bot"
	"recess/games"
	"recess/internal/locale"
)

// All direct messages share the server ID 0, so there a user sees only their own record.

func (r *request) stats() (bot.Reply, error) {
	player := cmp.Or(r.named(), r.user)
	switch {
	case r.in.ValueIsBot:
		return bot.Reply{}, errBotsNoRecord
	case r.server == 0 && player != r.user:
		return bot.Reply{}, errServerOnly
	}
	stats, err := r.Store.Stats(r.ctx, r.server, player, r.user, r.today())
	if err != nil {
		return bot.Reply{}, err
	}
	return post(r.reader.Stats(stats))
}

func (r *request) leaderboard() (bot.Reply, error) {
	if r.server == 0 {
		return bot.Reply{}, errServerOnly
	}
	game := games.Game(r.in.Value)
	if game != games.Duel && game != games.Baseball {
		game = games.TicTacToe
	}
	board, err := r.Store.Leaderboard(r.ctx, r.server, game, r.user)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.in.Kind == bot.Slash:
		return post(r.reader.Leaderboard(board))
	}
	return update(r.reader.Leaderboard(board))
}

func (r *request) help() (bot.Reply, error) { return whisper(r.reader.Notice(locale.Help)) }

func (r *request) askToForget() (bot.Reply, error) { return whisper(r.reader.ForgetPrompt()) }

func (r *request) keep() (bot.Reply, error) { return update(r.reader.Notice(locale.ForgetUndone)) }

func (r *request) forget() (bot.Reply, error) {
	if err := r.Store.Forget(r.ctx, r.user, r.in.ID, r.now); err != nil {
		return bot.Reply{}, err
	}
	return update(r.reader.Notice(locale.ForgetDone))
}
