package play

import (
	"cmp"
	"context"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/panics"
	"recess/render"
)

// deferredWait is how long a reply that may be deferred waits for names. Any other waits for quickLimit.
const deferredWait = 4 * time.Second

// FindNames returns the names of as many of users as can be found in time, and the user's own.
// It also returns those who have left the server. It stops looking once enough are still there.
func (r *Request) FindNames(users []games.UserID, enough int) (found render.Names, left []games.UserID) {
	ctx, cancel := context.WithTimeout(r.Ctx, cmp.Or(r.namesWait, quickLimit))
	defer cancel()
	found = render.Names{r.User: r.In.UserName}
	for user, member := range r.shared.Members.Find(ctx, r.In, users, enough) {
		found[user] = member.Name
		if member.Left {
			left = append(left, user)
		}
	}
	return found, left
}

// AwaitNames is FindNames for every one of users. It waits for a few seconds, so the reply may be deferred.
func (r *Request) AwaitNames(users []games.UserID) (found render.Names, left []games.UserID) {
	patient := *r
	patient.namesWait = deferredWait
	return patient.FindNames(users, len(users))
}

// A listKey names the lists that one user has asked for in one channel.
type listKey struct {
	channel int64
	user    games.UserID
}

// A DrawList draws a list of members, and reports whether it had the name of each.
type DrawList func(*Request) (list *bot.Message, complete bool, err error)

// ShowList replies with a list of members at once, and edits in the names that come later.
// It leaves the message alone if the user has turned to another list by then, on this instance.
func (r *Request) ShowList(as bot.Delivery, draw DrawList) (bot.Reply, error) {
	key := listKey{r.In.Channel, r.User}
	r.shared.lists.Add(key, r.In.ID)
	list, complete, err := draw(r)
	reply := bot.Reply{As: as, Message: list}
	if err != nil || complete || r.In.Outside {
		return reply, err
	}
	reply.Delivered = func(receipt bot.Receipt) {
		if receipt.Outcome != bot.Done {
			return
		}
		go func() { // and not InBackground, since names are not worth holding up a stop for
			if err := panics.Catch(func() error { return r.completeList(key, list, receipt.At, draw) }); err != nil {
				r.Log.Warn("could not add the late names to a list", "error", err)
			}
		}()
	}
	return reply, nil
}

func (r *Request) completeList(key listKey, shown *bot.Message, at bot.Location, draw DrawList) error {
	ctx, cancel := context.WithTimeout(context.Background(), searchLimit+backgroundLimit)
	defer cancel()
	patient := *r
	patient.Ctx, patient.namesWait = ctx, searchLimit
	list, _, err := draw(&patient)
	if err != nil {
		return err
	}
	if latest, _ := r.shared.lists.Get(key); latest != r.In.ID || list.Content == shown.Content {
		return nil
	}
	return r.editIfThere(ctx, at, list)
}
