package bot

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot/gateway"
	"recess/bot/rest"
)

// callbackTimeout is how long after an interaction's arrival the bot waits for Discord to confirm the first response.
// It is longer than the window, because the confirmation of a response that was in time may come after the window.
const callbackTimeout = ResponseWindow + time.Second

// ListenGateway answers interactions from the gateway, on as many shards as Discord advises. It reconnects until
// Discord says that this is no use, and then returns the reason. When ctx ends, it finishes the answers in flight and
// returns nil.
func (b *Bot) ListenGateway(ctx context.Context, h *Handler) error {
	g, err := gateway.Discover(ctx, gateway.Options{
		Token:         b.token,
		REST:          b.rest,
		Dial:          b.dial,
		Log:           b.log,
		OnInteraction: func(raw []byte, ages *gateway.AgeEstimator) { b.receive(h, raw, ages) },
		OnUp:          b.health.markUp,
		OnDown:        b.health.markDown,
		OnReconnect:   b.metrics.reconnects.Inc,
	})
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer b.drain()

	b.health.start(g.Shards(), repliesByREST)
	ctx, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	go b.watchREST(ctx)
	return g.Run(ctx)
}

// receive dispatches an interaction that has come from the gateway.
func (b *Bot) receive(h *Handler, raw []byte, ages *gateway.AgeEstimator) {
	in, err := b.decode(raw)
	if err != nil {
		return
	}
	if in.Kind == ping {
		return // only an HTTP endpoint is tested in that way
	}
	b.dispatch(h, in, ages, b.sendCallback)
}

// A callbackResult is what Discord returns for a first response, if it is asked to return anything.
type callbackResult struct {
	Interaction struct {
		MessageID integer `json:"response_message_id"`
		Private   bool    `json:"response_message_ephemeral"`
	} `json:"interaction"`
}

// sendCallback is the responder for the gateway. The gateway carries no responses, so each is a REST call.
func (b *Bot) sendCallback(in *Interaction, r response) (ack, error) {
	ctx, cancel := context.WithDeadline(context.Background(), in.received.Add(callbackTimeout))
	defer cancel()
	endpoint := discordgo.EndpointInteractionResponse(formatID(in.ID), in.Token)
	if r.needsID {
		endpoint += "?with_response=true"
	}
	var result callbackResult
	request := rest.Request{Action: "responding", Tries: 3}
	err := b.rest.Do(ctx, request, rest.Send(http.MethodPost, endpoint, &r, &result))

	apiErr, ok := errors.AsType[*rest.Error](err)
	if ok && apiErr.Code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		if apiErr.Retried {
			return ack{}, nil // most likely our own earlier try had arrived after all
		}
		return ack{}, errPreempted
	}
	if result.Interaction.Private {
		return ack{confirmed: true}, errPrivate
	}
	return ack{confirmed: err == nil, postedID: int64(result.Interaction.MessageID)}, err
}

// ScarceIdentifies is the number of gateway sessions left for the day below which the bot spreads the rest over the
// time until they are renewed. So few are left only after something like a crash loop.
const ScarceIdentifies = gateway.ScarceIdentifies

// Identifies returns how many gateway sessions the bot may still start today, and how long until they are renewed.
func (b *Bot) Identifies(ctx context.Context) (left int, renewal time.Duration, err error) {
	info, err := gateway.FetchInfo(ctx, b.rest)
	return info.IdentifiesLeft, info.IdentifiesReset, err
}

// AwaitHello reports whether the gateway can be reached, by the route that [Bot.ListenGateway] would take.
// It goes as far as the gateway's greeting, and starts no session.
func (b *Bot) AwaitHello(ctx context.Context) error { return gateway.AwaitHello(ctx, b.rest, b.dial) }
