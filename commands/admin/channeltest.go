package admin

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"recess/bot"
	"recess/commands/play"
	"recess/internal/board"
	"recess/internal/retry"
	"recess/internal/store"
	screens "recess/render/admin"
)

// The time limits of Test. Its report comes within 10 s of the click, however many steps get no answer.
const (
	stepLimit = 2 * time.Second
	// stepsLimit counts from the click, and covers every step but the deleting, which must always have its turn.
	stepsLimit = 5500 * time.Millisecond
	// rereadAfter is the wait between tries to read a reply that Discord may not have taken yet.
	rereadAfter = 500 * time.Millisecond
)

var (
	errNotTried = errors.New("not tried, since an earlier step failed")
	errAltered  = errors.New("the message does not read as it was sent")
)

// A channelTest is one press of Test. It does in one channel what a game depends on, by the calls that games make.
type channelTest struct {
	r *play.Request

	post     bot.Location   // of the test's message; its token is empty if that never appeared
	ping     int64          // the follow-up's ID, once it is posted
	outcomes map[step]error // nil for a step that has passed
}

// startTest replies with the test's public message, as a new game would. The other steps follow that reply.
func startTest(r *play.Request) (bot.Reply, error) {
	deadline := time.Now().Add(stepsLimit)
	if _, err := r.ReadSettings(); err != nil {
		return bot.Reply{}, err
	}
	err := r.Store.Write(r.Ctx, func(tx store.Tx) error {
		if err := r.WithinPosts(tx); err != nil {
			return err
		}
		return tx.Once(r.In.ID, 0, nil, r.Now)
	})
	t := &channelTest{r: r, outcomes: map[step]error{}}
	reply := bot.Reply{As: bot.Post, Message: t.draw(0)}
	if errors.Is(err, store.ErrDuplicate) {
		return reply, nil // Discord shows either delivery's reply, and the first delivery takes the steps
	}
	reply.Delivered = func(receipt bot.Receipt) {
		r.InBackground("could not send an admin the report of their Test", func(ctx context.Context) error {
			t.takeSteps(ctx, deadline, receipt)
			t.tidy(ctx)
			t.log()
			return t.report(ctx)
		})
	}
	return reply, err
}

func (t *channelTest) draw(edits int) *bot.Message {
	return screens.On(t.r.Public()).TestPost(t.r.User, edits, t.r.Now)
}

func (t *channelTest) takeSteps(ctx context.Context, deadline time.Time, receipt bot.Receipt) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	t.notePost(receipt)
	t.take(ctx, stepRead, t.read)
	if bot.OutcomeOf(t.outcomes[stepRead]) == bot.Private { // by HTTP, this is how a hidden post comes to light
		t.outcomes[stepPost], t.outcomes[stepRead] = t.outcomes[stepRead], errNotTried
	}
	t.take(ctx, stepEditByToken, t.editByToken)
	t.take(ctx, stepEditByChannel, t.editByChannel)
	t.take(ctx, stepPing, t.sendPing)
	t.take(ctx, stepName, t.lookUpName)
}

// take runs one step, and notes how it ended.
func (t *channelTest) take(ctx context.Context, s step, run func(context.Context) error) {
	needsPost := s != stepName
	if needsPost && t.outcomes[stepPost] != nil {
		t.outcomes[s] = errNotTried
		return
	}
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	t.outcomes[s] = run(ctx)
}

func (t *channelTest) notePost(receipt bot.Receipt) {
	t.outcomes[stepPost] = receipt.Err
	if receipt.Outcome.IsLost() {
		return
	}
	// After a deferral the message is a follow-up, and its receipt has an ID but no token.
	isFollowUp := receipt.At.Message != 0 && receipt.At.Token == ""
	t.post = bot.Location{Token: t.r.In.Token, Message: receipt.At.Message, FollowUp: isFollowUp}
}

// read also learns the message's ID. A reply by HTTP has none until then, and may take a moment to appear.
func (t *channelTest) read(ctx context.Context) error {
	mayStillAppear := func(err error) bool { return t.post.Message == 0 && bot.OutcomeOf(err) == bot.Gone }
	return retry.Policy{While: mayStillAppear, First: rereadAfter}.Do(ctx, func() error {
		at := t.post
		shown, err := t.r.Bot().Read(ctx, &at)
		t.post.Message = at.Message
		if err == nil && !board.ReadsAs(shown.Text, t.draw(0).Content) {
			return errAltered
		}
		return err
	})
}

func (t *channelTest) editByToken(ctx context.Context) error {
	at := t.post
	err := t.r.Bot().Edit(ctx, &at, t.draw(1))
	t.post.Message = at.Message
	return err
}

func (t *channelTest) editByChannel(ctx context.Context) error {
	if t.post.Message == 0 {
		return errNotTried
	}
	return t.r.Bot().Edit(ctx, &bot.Location{Channel: t.r.In.Channel, Message: t.post.Message}, t.draw(2))
}

// sendPing gives up unless it has most of a step's time. A ping that is cut off may
// still appear, and could not be deleted, since its ID would be unknown.
func (t *channelTest) sendPing(ctx context.Context) (err error) {
	if deadline, _ := ctx.Deadline(); time.Until(deadline) < stepLimit*3/4 {
		return context.DeadlineExceeded
	}
	t.ping, err = t.r.Bot().FollowUp(ctx, t.r.In.Token, screens.On(t.r.Public()).TestPing(t.r.User))
	return err
}

// lookUpName asks Discord itself, since the cache of names knows the admin from their click.
func (t *channelTest) lookUpName(ctx context.Context) error {
	_, err := t.r.Bot().Member(ctx, t.r.In.Server, t.r.In.User)
	return err
}

// tidy deletes whichever of the two messages were posted. It does both at once,
// so that a request with no answer does not use up the other's time.
func (t *channelTest) tidy(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	if t.post.Token == "" {
		t.outcomes[stepDelete] = errNotTried
		return
	}
	var removals errgroup.Group
	removals.Go(func() error { return t.remove(ctx, t.post) })
	if t.ping != 0 {
		ping := bot.Location{Token: t.r.In.Token, Message: t.ping, FollowUp: true}
		removals.Go(func() error { return t.remove(ctx, ping) })
	}
	t.outcomes[stepDelete] = removals.Wait()
}

// remove deletes a message by its token. If that fails it tries the channel, so that nothing is left behind,
// but still returns the token's error.
func (t *channelTest) remove(ctx context.Context, at bot.Location) error {
	err := t.r.Bot().Delete(ctx, &at)
	if err != nil && at.Message != 0 {
		_ = t.r.Bot().Delete(ctx, &bot.Location{Channel: t.r.In.Channel, Message: at.Message}) // the bot logs a refusal
	}
	return err
}

// report sends the report as a private follow-up. That may be the very thing that Discord
// refuses, and the report then takes the place of the settings card.
func (t *channelTest) report(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	report := screens.On(t.r.Reader).TestReport(t.lines())
	private := *report
	private.Flags = discordgo.MessageFlagsEphemeral
	_, err := t.r.Bot().FollowUp(ctx, t.r.In.Token, &private)
	if err != nil {
		t.r.RedrawCard(report)
	}
	return err
}
