package play

import (
	"context"
	"slices"

	"recess/bot"
	"recess/games"
	"recess/render"
)

// patientTries is how many times a search for names is waited on, a second each, by work that can take its time.
const patientTries = 4

// FindNames returns the names of as many of users as can be found in a second, and the user's own.
// It also returns those who have left the server. It stops looking once enough are still there.
func (r *Request) FindNames(users []games.UserID, enough int) (found render.Names, left []games.UserID) {
	found = render.Names{r.User: r.In.UserName}
	for user, member := range r.shared.Members.Find(r.Ctx, r.In, users, enough) {
		found[user] = member.Name
		if member.Left {
			left = append(left, user)
		}
	}
	return found, left
}

// AwaitNames is FindNames for every one of users. It waits for a few seconds, so the reply may be deferred.
func (r *Request) AwaitNames(users []games.UserID) (found render.Names, left []games.UserID) {
	isUnknown := func(user games.UserID) bool { return found[user] == "" && !slices.Contains(left, user) }
	for try := 0; try < patientTries && slices.ContainsFunc(users, isUnknown); try++ {
		found, left = r.FindNames(users, len(users))
	}
	return found, left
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
		r.InBackground("could not add the late names to a list", func(ctx context.Context) error {
			later := *r
			later.Ctx = ctx
			return later.completeList(key, list, receipt.At, draw)
		})
	}
	return reply, nil
}

func (r *Request) completeList(key listKey, shown *bot.Message, at bot.Location, draw DrawList) (err error) {
	list, complete := shown, false
	for try := 0; try < patientTries && !complete; try++ {
		list, complete, err = draw(r)
		if err != nil {
			return err
		}
	}
	if latest, _ := r.shared.lists.Get(key); latest != r.In.ID || list.Content == shown.Content {
		return nil
	}
	return r.editIfThere(r.Ctx, at, list)
}
