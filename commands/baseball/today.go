package baseball

import (
	"context"
	"errors"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

// How many of those who shared are named on the Today card, and in a recap.
const (
	namedToday   = 10
	namedInRecap = 3
)

// showToday shows how a server has done at a day's number.
func showToday(r *play.Request) (bot.Reply, error) {
	if r.Server == 0 {
		return bot.Reply{}, play.ErrUnknownGame // all direct messages share that ID, and are nobody else's business
	}
	day := games.Day(r.Control.Arg)
	turnout, names, err := turnoutOf(r, day, namedToday)
	if err != nil {
		return bot.Reply{}, err
	}
	own, err := r.Store.DailyMatch(r.Ctx, r.Server, r.User, day)
	if errors.Is(err, store.ErrNotFound) {
		own = new(store.Match)
	} else if err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(reader(r).Today(turnout, names, &own.Match))
}

func turnoutOf(r *play.Request, day games.Day, named int) (games.Turnout, render.Names, error) {
	turnout, err := r.Store.Turnout(r.Ctx, r.Server, day, r.Today(), named)
	if err != nil {
		return turnout, nil, err
	}
	var users []games.UserID
	for _, share := range turnout.Best {
		users = append(users, share.User)
	}
	names, left := r.FindNames(users, named)
	turnout.LeaveOut(left)
	return turnout, names, nil
}

// withRecap has yesterday's recap follow the reply to whoever first opens the day's game, where
// the server has asked for one. A follow-up needs no permission. The reply stands whatever goes wrong with it.
func withRecap(open play.Handler) play.Handler {
	return func(r *play.Request) (bot.Reply, error) {
		reply, err := open(r)
		if err != nil || !r.Settings.Recap || !r.In.MayPost() {
			return reply, err
		}
		today := r.Today()
		first, err := r.Store.ClaimRecap(r.Ctx, r.Server, today)
		if first {
			reply.Then, err = recap(r, today-1)
			failed := err != nil
			reply.Delivered = func(receipt bot.Receipt) {
				if failed || receipt.Outcome.IsLost() || receipt.Outcome == bot.Preempted {
					releaseRecap(r, today)
				}
			}
		}
		if err != nil {
			r.Log.Warn("could not make yesterday's recap", "error", err)
		}
		return reply, nil
	}
}

// recap returns nil for a day on which nobody played.
func recap(r *play.Request, day games.Day) (*bot.Message, error) {
	turnout, names, err := turnoutOf(r, day, namedInRecap)
	if err != nil || turnout.Players() == 0 {
		return nil, err
	}
	return screens.On(r.Public()).Recap(turnout, names), nil
}

// releaseRecap leaves a recap that was never sent to the next player.
func releaseRecap(r *play.Request, day games.Day) {
	r.InBackground("yesterday's recap was lost", func(ctx context.Context) error {
		return r.Store.ReleaseRecap(ctx, r.Server, day)
	})
}
